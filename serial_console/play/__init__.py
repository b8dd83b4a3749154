"""Playing games: the players, the loop that takes their moves, and a session of several games."""
