"""One terminal, as bytes: decoder, line editor, carriage, encoder and pacer. It knows nothing of the dialogue."""
