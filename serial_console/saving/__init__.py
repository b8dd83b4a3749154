"""What is kept on disk: saved games, filed orders, and the machine players' books."""
