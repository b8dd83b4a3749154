"""A seat is a terminal on a line. It has no side, and runs whatever conversation it is given."""
