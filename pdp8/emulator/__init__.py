"""A 4K PDP-8/E with two Teletypes. It knows nothing of the game, and has no ports, files or clock."""
