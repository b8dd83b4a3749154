"""What helps a player."""
