"""Who wins: a batch job that play never imports. It needs the `analysis` extra."""
