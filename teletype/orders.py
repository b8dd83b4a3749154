"""A side's finished answer, ready for the referee."""

from collections.abc import Sequence
from dataclasses import dataclass

from firmware.codes import BOMBER, BOMBERS, FIGHTERS
from firmware.layout import MOST_STEPS, ORDER_WORDS
from teletype.notation import steps_text


@dataclass(frozen=True)
class Move:
    side: int
    words: tuple[int, ...] | None  # Laid out as in firmware/layout.py. None is a resignation.

    @classmethod
    def of(cls, side: int, words: Sequence[int]) -> "Move":
        return cls(side, (*words, *[0] * (ORDER_WORDS - len(words))))


def fighter_steps(words: Sequence[int], fighter: int) -> tuple[int, ...]:
    return tuple(filter(None, words[fighter * MOST_STEPS : (fighter + 1) * MOST_STEPS]))


def order_text(move: Move) -> str:
    """A move in play: EEEEHHHHC, or NEWS CCCC with a dash for a fighter that is lost."""
    words = move.words or ()
    if move.side == BOMBER:
        return steps_text(words[:BOMBERS])
    return " ".join(steps_text(fighter_steps(words, fighter)) or "-" for fighter in range(FIGHTERS))
