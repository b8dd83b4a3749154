"""A machine player's memory, which is an array of integers and one of chances, and its private dice."""

from array import array
from typing import TYPE_CHECKING

from firmware.core_map import Words
from firmware.space import CEILING

if TYPE_CHECKING:
    Chances = array[float]
else:
    Chances = array

MODULUS = 2**31 - 1  # Park and Miller's generator.
MULTIPLIER = 48271

SEED = 0
DICE = 1
AIM = 2  # The row of the target that a Bomber is making for, or 0 before it has chosen.
METHOD = 3
MIRRORED = 4  # North and south are alike, so each plan is flown both ways round.
INVERTED = 5  # So are high and low.
TURN_SEEN = 6
WHY = 7  # The chief reason for its last order, and a detail, for a hint.
WHY_DETAIL = 8
PLAN = 9
MOST_GENES = 72
OWN = PLAN + MOST_GENES  # From here on, each method lays out its own.

# Methods.
CADET = 0
PLANNER = 1
STACK = 2
ABREAST = 3
SPREAD = 4

# Reasons.
PRESSING_ON = 0
WAITING_FOR_DECOYS = 1
DODGING = 2  # A bomber.
SHORT_OF_FUEL = 3  # A bomber.
CUTTING_OFF = 4  # A bomber.
SWEEPING_BLIND = 5  # A row.
WATCHING = 6
COUNTERING = 7  # A bomber.


def shake(mind: Words, turn: int) -> None:
    """The dice depend only on the seed and the turn, so a resumed game goes on as the first would have."""
    mixed = (mind[SEED] + 7919 * (turn + 1)) % MODULUS
    for _ in range(3):
        mixed = (mixed ^ mixed >> 15) * 739982445 % MODULUS
    mind[DICE] = max(mixed, 1)


def roll(mind: Words, sides: int) -> int:
    """0 to sides - 1."""
    mind[DICE] = mind[DICE] * MULTIPLIER % MODULUS
    return mind[DICE] * sides // MODULUS


def between(mind: Words, lowest: int, highest: int) -> int:
    return lowest + roll(mind, highest - lowest + 1)


def chance(mind: Words, percent: float) -> bool:
    return roll(mind, 1000) < 10 * percent


def planned_altitude(mind: Words, altitude: int) -> int:
    return CEILING + 1 - altitude if mind[INVERTED] else altitude


def clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))
