"""Everything that is printed or drawn about a game. Each function turns a report or a history into text."""
