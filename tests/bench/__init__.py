"""Benchmarks: `make bench`, or `make bench ARGS=pacing` for one. Each figure stands beside a baseline."""
