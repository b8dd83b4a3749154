"""Start-up, echo, memory and idleness, beside the least that a Python program can do."""

import os
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing

from tests.bench.harness import Pty, play, print_table, started, usage

STARTS = 9
KEYS = 200
IDLE_SECONDS = 3
BARE_ECHO = """
import os, sys
line = os.open(sys.argv[1], os.O_RDWR)
os.write(line, b"(1) ")
while True:
    os.write(line, os.read(line, 1))
"""
Command = Callable[[str], Sequence[str]]


def start_up_seconds(command: Command) -> float:
    with closing(Pty()) as pty:
        start = time.perf_counter()
        with started(command(pty.path)):
            return pty.arrivals(1)[0] - start


def echo_ms(pty: Pty) -> str:
    delays = []
    for _ in range(KEYS):
        time.sleep(0.005)
        start = time.perf_counter()
        os.write(pty.master, b"E")
        delays.append(1000 * (pty.arrivals(1)[0] - start))
    return f"{statistics.median(delays):.2f} ms, {statistics.quantiles(delays, n=100)[-1]:.2f} ms"


def measure(command: Command) -> list[str]:
    start_up = statistics.median(start_up_seconds(command) for _ in range(STARTS))
    with closing(Pty()) as pty, started(command(pty.path)) as process:
        pty.read_until(b"(1) ")
        echo = echo_ms(pty)
        time.sleep(0.5)
        before = usage(process)
        time.sleep(IDLE_SECONDS)
        after = usage(process)
    return [f"{start_up:.3f} s", echo, f"{after.megabytes:.1f} MB", str(after.wakings - before.wakings)]


def echo_beside(nuisance: str) -> str:
    """While the other player's line is quiet, or is flooded with noise and never read."""
    with (
        closing(Pty()) as pty,
        closing(Pty()) as other,
        started(play(f"{pty.path},glass,baud=0", f"{other.path},glass,baud=0")) as process,
    ):
        pty.read_until(b"(1) ")
        with started(nuisance.split(), stdout=other.master):
            time.sleep(IDLE_SECONDS)
            return f"{echo_ms(pty)}; {usage(process).megabytes:.1f} MB"


def main() -> None:
    names = ["first character", "echo: median, 99th percentile", "memory", f"wakings in {IDLE_SECONDS} idle seconds"]
    ours = measure(lambda path: play(f"{path},glass,baud=0"))
    bare = measure(lambda path: [sys.executable, "-c", BARE_ECHO, path])
    rows = zip(names, ["0.3 s", "2 ms", "30 MB", "0"], ours, bare, strict=True)
    print_table("Response", ("", "target", "Himmelbett", "bare Python echo"), *rows)
    print_table(
        "Echo (median, 99th percentile) and memory, by the state of the other line",
        ("quiet", echo_beside("true")),
        ("flooded and unread", echo_beside("cat /dev/urandom")),
    )
