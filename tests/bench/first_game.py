"""How scripted first-timers fare at a kiosk, and how much paper their visit takes."""

import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tactics.analysis.batches import Score

from tests.bench.harness import print_table
from tests.support.newcomers import NEWCOMERS, first_visit

VISITS = 1000
TARGETS = ("35 to 55%", "clearly more", "seldom", "50 to 70%")


def main() -> None:
    rows = []
    for name, target in zip(NEWCOMERS, TARGETS, strict=True):
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as workers:
            folders = [Path(folder, str(seed)) for seed in range(VISITS)]
            visits = list(workers.map(partial(first_visit, name), folders, range(VISITS), chunksize=20))
        won, characters, codes = zip(*visits, strict=True)
        medians = (f"{statistics.median(counts):.0f}" for counts in (characters, codes))
        rows.append([name, str(Score(sum(won), VISITS)), target, *medians])
    title = f"{VISITS} first visits each, on a Model 33. The median of characters printed has a target of 2500"
    print_table(title, ("", "wins", "target", "printed", "sent, with CR, LF and fill"), *rows)
