"""The outside world: lines, the event loop, saved games, the kiosk and the command line."""
