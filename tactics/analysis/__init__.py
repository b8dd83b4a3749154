"""Training and measuring the machine players: a batch job that play never imports. It needs the `analysis` extra."""
