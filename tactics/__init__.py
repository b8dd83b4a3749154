"""What helps a player: the machine players, their analysis, the matrix solver and the umpire's desk."""
