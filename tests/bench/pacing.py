"""How closely characters keep to the baud rate, as timed at the far end of a pty."""

import os
import shutil
import statistics
import sys
from collections.abc import Sequence
from contextlib import closing

from tests.bench.harness import Pty, gap_errors_ms, play, print_table, rate_error_percent, started

SECONDS = 6
LINES = (("asr33", 110, 10), ("glass", 2400, 240), ("glass", 9600, 960))
DEADLINE_LOOP = """
import itertools, os, time
start = time.monotonic()
for count in itertools.count(1):
    time.sleep(max(0, start + count / {rate} - time.monotonic()))
    os.write(1, b"E")
"""
SLEEP_LOOP = """
import os, time
while True:
    time.sleep(1 / {rate})
    os.write(1, b"E")
"""


def himmelbett(profile: str, baud: int, rate: int) -> list[float]:
    with closing(Pty()) as pty, started(play(f"{pty.path},{profile},baud={baud}")):
        pty.read_until(b"(1) ")
        os.write(pty.master, b"RULES\r" * 8)
        return pty.arrivals(SECONDS * rate + 1)[1:]


def peer(command: Sequence[str], rate: int) -> list[float]:
    with closing(Pty()) as pty, started(command, stdout=pty.slave):
        return pty.arrivals(SECONDS * rate + 1)[1:]


def summary(times: list[float], rate: int) -> str:
    return f"{rate_error_percent(times, rate):+.4f}%, {statistics.median(gap_errors_ms(times, rate)):.3f} ms"


def main() -> None:
    rows = [("baud", "Himmelbett", "deadline loop", "sleep loop", "pv -L")]
    for profile, baud, rate in LINES:
        loops = [peer([sys.executable, "-c", loop.format(rate=rate)], rate) for loop in (DEADLINE_LOOP, SLEEP_LOOP)]
        pv = summary(peer(["pv", "-qL", str(rate), "/dev/zero"], rate), rate) if shutil.which("pv") else "not installed"
        ours = himmelbett(profile, baud, rate)
        rows.append((str(baud), summary(ours, rate), summary(loops[0], rate), summary(loops[1], rate), pv))
    print_table("Rate error (target 0.05%) and median gap error (target 0.1 ms)", *rows)
