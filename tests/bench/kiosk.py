"""Sixty-four tables in one process, with visitors who play as fast as the paper lets them."""

import asyncio
import os
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from serial_console.event_loop import run

from tests.bench.harness import HIMMELBETT, Pty, Usage, gap_errors_ms, print_table, rate_error_percent, started, usage

TABLES = 64
SECONDS = 90
IDLE_SECONDS = 20
GAMES = 1000
RATE = 10
PAUSE_SECONDS = 0.15  # A longer gap is the visitor's, or the machine's turn.
BARE_LOOP = """
import asyncio, os, sys, time
async def type_on(line, due):
    while True:
        await asyncio.sleep((due := due + 0.1) - time.monotonic())
        os.write(line, b"E")
async def main():
    lines = [os.open(path, os.O_RDWR) for path in sys.argv[1:]]
    await asyncio.gather(*(type_on(line, time.monotonic() + n * 0.1 / len(lines)) for n, line in enumerate(lines)))
asyncio.run(main())
"""


class Visitor:
    def __init__(self, pty: Pty, side: bytes) -> None:
        self.pty, self.side = pty, side
        self.games = 0
        self.most_games = GAMES
        self.print_outs: list[list[float]] = [[]]
        self.stalls = 0
        self._paper = b""

    def read(self) -> None:
        now, data = time.perf_counter(), os.read(self.pty.master, 4096)
        run = self.print_outs[-1]
        if run and now - run[-1] > PAUSE_SECONDS:
            self.stalls += not self._paper.endswith((b"\0", b") "))
            self.print_outs.append([])
        self.print_outs[-1] += [now] * len(data)
        self._paper += data
        self.respond()

    def respond(self) -> None:
        if answer := self._answer():
            os.write(self.pty.master, answer + b"\r")
            self.print_outs.append([])

    def _answer(self) -> bytes:
        ending = self._paper[-60:].rstrip(b"\r\n\0")
        if ending.endswith(b"TO PLAY)") and self._paper.endswith(b"\n\0\0"):
            return b"GO" if self.games < self.most_games else b""
        if ending.endswith(b"DUEL?) "):
            return self.side
        if ending.endswith(b"YES OR NO) "):
            self.games += 1
            self._paper = b""
            return b"NO"
        if ending.endswith(b"X       Y)") and self._paper.endswith(b"\n\0\0"):
            return b"AUTO"
        if re.search(rb"\0\(\d\) $", ending):
            return b"AUTO" if self._paper.count(b"AUTO") < 2 else b"ALL E" if self.side == b"B" else b"NEWS"
        return b""


@contextmanager
def lines(count: int) -> Iterator[list[Pty]]:
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Pty())) for _ in range(count)]


@contextmanager
def kiosk(ptys: list[Pty], baud: int) -> Iterator[int]:
    pairs = zip(ptys[::2], ptys[1::2], strict=True)
    tables = "".join(f'[[table]]\nbomber="{b.path}"\nfighter="{f.path}"\nbaud={baud}\n' for b, f in pairs)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kiosk.toml").write_text(f'state_dir="."\nkeep_megabytes=1\n{tables}')
        with started([*HIMMELBETT, "kiosk", f"{folder}/kiosk.toml"]) as process:
            yield process


def visitors_at(ptys: list[Pty]) -> list[Visitor]:
    return [Visitor(pty, b"F" if number % 2 else b"B") for number, pty in enumerate(ptys)]


async def attend(visitors: list[Visitor], seconds: float = 0, games: int = 0) -> None:
    for visitor in visitors:
        visitor.most_games = games // len(visitors) or GAMES
        visitor.respond()
        asyncio.get_running_loop().add_reader(visitor.pty.master, visitor.read)
    while sum(visitor.games for visitor in visitors) < games:
        await asyncio.sleep(0.05)
    await asyncio.sleep(seconds)


def share_of_core(before: Usage, after: Usage, seconds: float) -> str:
    return f"{100 * (after.processor_seconds - before.processor_seconds) / seconds:.3f}%"


def under_load(process: int, ptys: list[Pty]) -> list[str]:
    visitors, before = visitors_at(ptys), usage(process)
    run(attend(visitors, seconds=SECONDS))
    after = usage(process)
    longest = [max(visitor.print_outs, key=len) for visitor in visitors]
    gaps = [gap for one in visitors for times in one.print_outs for gap in gap_errors_ms(times[2:], RATE)]
    return [
        f"{max(abs(rate_error_percent(times, RATE)) for times in longest):.4f}%",
        f"{statistics.median(gaps):.2f}, {statistics.quantiles(gaps, n=1000)[-1]:.1f} ms",
        str(sum(visitor.stalls for visitor in visitors)),
        f"{after.megabytes:.1f} MB",
        share_of_core(before, after, SECONDS),
    ]


def idle() -> str:
    with lines(2 * TABLES) as ptys, kiosk(ptys, 0) as process:
        for pty in ptys:
            pty.read_until(b"TO PLAY)\r\n\0\0")
        before = usage(process)
        time.sleep(IDLE_SECONDS)
        return share_of_core(before, usage(process), IDLE_SECONDS)


def endurance() -> None:
    rows = [("games", "memory", "descriptors")]
    with lines(20) as ptys, kiosk(ptys, 0) as process:
        visitors = visitors_at(ptys)
        for games in range(GAMES // 10, 3 * GAMES, GAMES):
            run(attend(visitors, seconds=1, games=games))
            now = usage(process)
            rows.append((str(games), f"{now.megabytes:.2f} MB", str(now.descriptors)))
    print_table("Growth (target none)", *rows)


def main() -> None:
    with lines(2 * TABLES) as ptys, kiosk(ptys, 110) as process:
        ours = under_load(process, ptys)
    with lines(2 * TABLES) as ptys, started([sys.executable, "-c", BARE_LOOP, *(pty.path for pty in ptys)]) as process:
        bare = under_load(process, ptys)
    names = ["worst line's rate error", "gap error: median, 99.9th", "stalls over 50 ms", "memory", "share of a core"]
    print_table(
        f"{TABLES} tables at 110 baud, all playing the machine",
        ("", "target", "Himmelbett", "bare asyncio"),
        *zip(names, ["0.1%", "", "0", "60 MB", "15%"], ours, bare, strict=True),
        ("the same, idle", "0.1%", idle(), ""),
    )
    endurance()
