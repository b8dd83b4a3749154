"""The game as one side may know it: its reports, moves, rules and notation, and the history of a finished game."""
