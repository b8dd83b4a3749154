"""The unattended appliance. A table has one or two stations, and a match is a game that visitors come to and leave."""
