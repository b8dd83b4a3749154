"""Robert Keith's Battleboard: hexagonal boards that are moved ahead of a fleet."""
