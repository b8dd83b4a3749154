"""A folder for each package, one for secrecy, and one for whole programs. `support` holds what they share."""
