"""The PDP-8's tapes: their size, their slowest moves, how hard the solo tape is to beat, and the emulator."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from firmware.codes import BOMBER, FIGHTER
from himmelbett.game import Game
from pdp8.bin_tape import punch
from pdp8.emulator.processor import INSTRUCTIONS_A_SECOND, Processor, Stop
from pdp8.program import Program, build, build_solo
from serial_console.opponent.game import answers_for

from tests.bench.harness import HIMMELBETT, Pty, print_table, started, usage
from tests.support import solo
from tests.support.compiled import started as loaded
from tests.support.machine_games import machine_game
from tests.support.processes import find
from tests.support.simh import Simh

GAMES = 5
SLICE = 1000
FREE_WORDS = 3968
FRAMES_A_MINUTE = 600
SIMH_INSTRUCTIONS = 200_000_000
IDLE_SECONDS = 3
SOLO_GAMES, SOLO_GAMES_ON_TAPE = 1000, 10
SOLO_FIGHTERS = {
    "begins with AUTO, and does what the coach says": (solo.coached, "35 to 65%"),
    "begins with three Returns, and does what the coach says": (solo.coached_after_returns, "35 to 65%"),
    "presses only Return": (solo.circling, ""),
}


def answers(game: Game) -> Iterator[tuple[int, str]]:
    """A finished game's moves, as each side would type them."""
    again = Game(game.seed)
    views = dict(again.first_views)
    for move in game.moves:
        yield from ((move.side, line) for line in answers_for(move, views[move.side]).values())
        views |= again.play(move)


class Work(NamedTuple):
    """What one key causes, in seconds of an 8/E's time, if the printers take none."""

    silence: float  # The longest spell with nothing printed on either line, which is the referee's move.
    total: float  # This adds the wording of the news, which a real machine does while it prints.


def run_until_idle(processor: Processor) -> Work:
    start = last_print = processor.instructions
    stop, silence, printed = Stop.LIMIT, 0, 0
    while stop is Stop.LIMIT:
        stop = processor.run(SLICE)
        silence = max(silence, processor.instructions - last_print)
        if printed != (printed := sum(len(teletype.paper) for teletype in processor.teletypes)):
            last_print = processor.instructions
    return Work(silence / INSTRUCTIONS_A_SECOND, (processor.instructions - start) / INSTRUCTIONS_A_SECOND)


def play(words: dict[int, int], game: Game) -> Iterator[Work]:
    processor = Processor(words)
    teletypes = dict(zip((BOMBER, FIGHTER), processor.teletypes, strict=True))
    yield run_until_idle(processor)
    for side, line in answers(game):
        for key in f"{line}\r":
            teletypes[side].strike(ord(key))
            yield run_until_idle(processor)
    assert b" WINS" in teletypes[BOMBER].paper and not any(b"(?" in one.paper for one in teletypes.values())


def simh_speed(tape: bytes) -> str:
    """It has nobody to play with, so this is the speed of the program's polling loop."""
    if not find("pdp8"):
        return "not installed"
    with tempfile.TemporaryDirectory() as folder, Simh() as simh:
        (path := Path(folder, "himmelbett.bin")).write_bytes(tape)
        simh.do(f"load {path}", "deposit pc 200")
        start = time.perf_counter()
        simh.do(f"step {SIMH_INSTRUCTIONS}")
        return speed(SIMH_INSTRUCTIONS / (time.perf_counter() - start))


def speed(instructions_a_second: float) -> str:
    return f"{instructions_a_second / 1e6:.3g} million ({instructions_a_second / INSTRUCTIONS_A_SECOND:.3g} times)"


def idle_percent() -> float:
    with closing(Pty()) as bomber, closing(Pty()) as fighter:
        seats = ["--bomber", bomber.path, "--fighter", fighter.path, "--baud", "0"]
        with started([*HIMMELBETT, "pdp8", *seats]) as process:
            bomber.read_until(b"(1) ")
            os.write(bomber.master, b"5 5\r")
            bomber.read_until(b"(2) ")
            before = usage(process).processor_seconds
            time.sleep(IDLE_SECONDS)
            return 100 * (usage(process).processor_seconds - before) / IDLE_SECONDS


def words_used(program: Program) -> str:
    return f"{sum(part.words for part in program.memory_map if part.name != 'free'):,}"


def play_solo(seed: int) -> Iterator[Work]:
    tape = loaded(solo=True)
    for key, ticks in solo.source_game(solo.coached, seed).keys:
        solo.idle_until(tape, ticks)
        tape.teletypes["fighter"].strike(ord(key))
        yield run_until_idle(tape.processor)


def measure_solo() -> None:
    seeds = range(solo.FRESH_SEEDS, solo.FRESH_SEEDS + SOLO_GAMES)
    print_table(
        f"Wins in {SOLO_GAMES:,} games against the solo tape's source, for a Fighter who...",
        ("", "measured", "target"),
        *((name, str(solo.wins(fighter, seeds)), target) for name, (fighter, target) in SOLO_FIGHTERS.items()),
    )
    tape, program = loaded(solo=True), build_solo()
    for seed in seeds[:SOLO_GAMES_ON_TAPE]:
        solo.play_on_tape(tape, solo.coached, seed)  # It fails at the first difference.
    silence = max(work.silence for seed in seeds[:GAMES] for work in play_solo(seed))
    print_table(
        "The solo tape",
        ("", "measured", "target"),
        ("games in a row with the same core as the source at every turn", f"{SOLO_GAMES_ON_TAPE}", "all"),
        ("words used", words_used(program), f"{FREE_WORDS:,}"),
        (f"longest silence in {GAMES} games on an 8/E", f"{silence:.2f} s", ""),
        ("reading it on a Teletype", f"{len(punch(program.words)) / FRAMES_A_MINUTE:.1f} minutes", "12 minutes"),
    )


def main() -> None:
    program = build()
    words = program.words
    tape = punch(words)
    games = [machine_game("veteran", "veteran", seed) for seed in range(GAMES)]
    start = time.process_time()
    silences, totals = zip(*(work for game in games for work in play(words, game)), strict=True)
    ours = sum(totals) * INSTRUCTIONS_A_SECOND / (time.process_time() - start)
    print_table(
        "The tape for two",
        ("", "measured", "target"),
        ("words used", words_used(program), f"{FREE_WORDS:,}"),
        (f"worst move of {sum(len(game.moves) for game in games)} on an 8/E", f"{max(silences):.2f} s", "1.2 s"),
        ("worst with the wording of its news", f"{max(totals):.2f} s", ""),
        ("reading it on a Teletype", f"{len(tape) / FRAMES_A_MINUTE:.1f} minutes", "12 minutes"),
        ("share of a core when idle", f"{idle_percent():.2f}%", "2%"),
    )
    print_table(
        "Instructions a second (target: no fewer than an 8/E's)",
        ("ours", "SIMH", "PDP-8/E"),
        (speed(ours), simh_speed(tape), f"{INSTRUCTIONS_A_SECOND:,}"),
    )
    measure_solo()
