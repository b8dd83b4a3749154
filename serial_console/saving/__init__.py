"""Saved games: checked lines, what they mean, the folder that holds them, and keeping one up to date."""
