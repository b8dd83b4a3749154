"""What the tests share: a fake clock, lines in memory, real processes, and models of rules and machines."""
