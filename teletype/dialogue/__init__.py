"""One player's side of a game, from the greeting to the result. It is given that side's reports and nothing else."""
