"""Games against the solo tape's pilot: its source under CPython, and the same keys at the same moments on the tape."""

import random
from importlib.util import find_spec, module_from_spec
from typing import NamedTuple

from firmware import core_map as at
from firmware.codes import BOMBER, FIGHTER, FIGHTERS
from himmelbett.game import Game
from himmelbett.moves import Move
from himmelbett.notation import SIDE_WORDS
from himmelbett.players.openings import ready_made_opening
from pdp8.source import host
from serial_console.opponent.game import answers_for
from tactics.analysis.batches import Score
from teletype.coaching.tips import CIRCLE, tips_for

from tests.support.compiled import Tape

# Running the source gives its variables values, which the compiler would take for constants. So this is a copy.
_spec = find_spec("pdp8.source.pilot")
_spec.loader.exec_module(pilot := module_from_spec(_spec))

FRESH_SEEDS = 1_000_000  # The pilot was tuned on lower seeds.
TICKS = range(-31 & at.LARGEST_WORD, at.LARGEST_WORD + 1)  # The cycle of the idle loop in one_teletype.pal.
USUAL_SET_UP = Move.of(FIGHTER, [0x520, 0x570, 0x525, 0x575])  # This is what three Returns give.


def coached(views, seed):
    return tips_for(views)[0].move if views[-1].placed else ready_made_opening(views[-1], seed)


def coached_after_returns(views, seed):
    return coached(views, seed) if views[-1].placed else USUAL_SET_UP


def circling(views, seed):
    padding = [0] * (at.MOST_STEPS - len(CIRCLE))
    return Move.of(FIGHTER, [*CIRCLE, *padding] * FIGHTERS) if views[-1].placed else USUAL_SET_UP


class SoloGame(NamedTuple):
    game: Game
    keys: list[tuple[str, int]]  # Each has the count of the idle loop when it was struck.


def source_game(fighter, seed: int, dice: int = 0) -> SoloGame:
    """A tape that has just been loaded has 0 in its dice."""
    game, keys, timing = Game(), [], random.Random(seed)
    views = {side: [view] for side, view in game.first_views.items()}
    pilot.dice = dice
    while not game.winner:
        if game.awaits(FIGHTER):
            move = fighter(views[FIGHTER], seed)
            for key in "".join(f"{line}\r" for line in answers_for(move, views[FIGHTER][-1]).values()):
                keys.append((key, ticks := timing.choice(TICKS)))
                pilot.stir(ticks)
        else:
            pilot.decide(views[BOMBER][-1].words, order := at.new_words(at.ORDER_WORDS))
            move = Move(BOMBER, tuple(order))
        for side, view in game.play(move).items():
            views[side].append(view)
    return SoloGame(game, keys)


def wins(fighter, seeds) -> Score:
    """Here the score is the Fighter's."""
    return Score(sum(source_game(fighter, seed).game.winner == FIGHTER for seed in seeds), len(seeds))


def idle_until(tape: Tape, ticks: int) -> None:
    processor, symbols = tape.processor, tape.program.symbols
    while (processor.pc, processor.core[symbols["TICKS"]]) != (symbols["IDLE"], ticks):
        processor.run(1)


def strike_on_time(tape: Tape, keys):
    for key, ticks in keys:
        idle_until(tape, ticks)
        tape.press("fighter", key.encode())


def play_on_tape(tape: Tape, fighter, seed):
    """Play the tape's next game, check that its core is the source's at every turn, and return the paper."""
    game, keys = source_game(fighter, seed, dice=tape.words("dice", 1)[0])
    frames = game.history().frames
    # The tape stops for the Fighter wherever the next move is his.
    stops = {tuple(frame.board.words[: host.CORE_WORDS]) for frame in frames if frame.board[at.AWAITED] & FIGHTER}
    seen = set()
    for key in keys:
        strike_on_time(tape, [key])
        seen.add(tuple(tape.words("core", host.CORE_WORDS)))
    paper = tape.read("fighter")
    assert stops <= seen and f"({SIDE_WORDS[game.winner].upper()} WINS" in paper and "(?" not in paper
    assert tape.words("dice", 1) == [pilot.dice]
    return paper
