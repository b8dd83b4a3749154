"""One terminal, as bytes: decoder, line editor, paper or screen, encoder and pacer. It knows nothing of the game."""
