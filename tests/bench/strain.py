"""A full archive and a flooded line, each beside the same program without that strain."""

import os
import statistics
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from tests.bench.harness import HIMMELBETT, Pty, play, print_table, started, usage

SAVED_GAMES = 10_000
STARTS = 60
FLOOD_SECONDS = 10
SAMPLE_GAME = Path(__file__).parent.parent / "data" / "made-by-5676747" / "games" / "dawn-30.game"
FLOODS = {"RULES, Ctrl-C, MAP": b"RULES\r\x03MAP\r", "Return": b"\r", "noise": os.urandom(4096)}


def game_start_ms(saved: int) -> float:
    """From choosing a side to the first prompt of play, which includes making the game's file."""
    with tempfile.TemporaryDirectory() as folder, closing(Pty()) as pty:
        (games := Path(folder, "games")).mkdir()
        for number in range(1, saved + 1):
            (games / f"{number:06}.game").write_bytes(SAMPLE_GAME.read_bytes())
        os.sync()
        config = Path(folder, "kiosk.toml")
        table = f'[[table]]\nbomber="{pty.path},glass"\nfighter="machine:cadet"\nbaud=0\n'
        config.write_text(f'state_dir="."\nkeep_megabytes=50\n{table}')
        with started([*HIMMELBETT, "kiosk", str(config)]):
            pty.read_until(b"TO PLAY)\r\n")
            exchange(pty, b"\r", b"FIGHTER?) ")
            times = []
            for _ in range(STARTS):
                start = time.perf_counter()
                exchange(pty, b"B\r", b"(1) ")
                exchange(pty, b"AUTO\r", b"(1) ")
                times.append(1000 * (time.perf_counter() - start))
                exchange(pty, b"RESIGN\rYES\r", b"AGAIN? YES OR NO) ")
                exchange(pty, b"YES\r", b"FIGHTER?) ")
        assert len(os.listdir(games)) == saved + STARTS
    return statistics.median(times)


def exchange(pty: Pty, keys: bytes, prompt: bytes) -> None:
    os.write(pty.master, keys)
    pty.read_until(prompt)


def share_of_core(flood: bytes) -> str:
    with closing(Pty()) as pty, started(play(f"{pty.path},asr33")) as process:
        pty.read_until(b"(1) ")
        os.set_blocking(pty.master, False)
        before, end = usage(process), time.perf_counter() + FLOOD_SECONDS
        while time.perf_counter() < end:
            with suppress(BlockingIOError):
                os.write(pty.master, flood * (1 + 1024 // max(1, len(flood))))
            time.sleep(0.01)
        return f"{100 * (usage(process).processor_seconds - before.processor_seconds) / FLOOD_SECONDS:.1f}%"


def main() -> None:
    empty, full = game_start_ms(0), game_start_ms(SAVED_GAMES)
    print_table(
        f"Starting a kiosk game, median of {STARTS} (target: at most 1.5 times as long)",
        ("no games saved", f"{empty:.2f} ms", ""),
        (f"{SAVED_GAMES:,} saved", f"{full:.2f} ms", f"{full / empty:.2f} times"),
    )
    print_table(
        "Share of a core for a 110-baud line that is flooded without end (target 10%)",
        ("no flood", share_of_core(b"")),
        *((name, share_of_core(flood)) for name, flood in FLOODS.items()),
    )
