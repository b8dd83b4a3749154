"""Running the firmware, and keeping the moves of a game. No line or file is touched here."""
