"""The unattended service.

A kiosk has one or more tables. Each table has one or two stations, which are its teletypes, and a lobby, which starts
its games. Each station has one visit after another.
"""
