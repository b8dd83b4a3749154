"""Bell's way of writing cubes and steps, shared by the paper and saved games."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from firmware.codes import BOMBER, BOMBERS, EAST, FIGHTER, NORTH, SOUTH, WEST
from firmware.space import altitude_of, column_of, row_of

COLUMN_LABELS = "B0123456789T"
STEP_LETTERS = "HCDENSW"  # Indexed by the firmware's step codes.
SIDE_NAMES = {BOMBER: "BOMBER", FIGHTER: "FIGHTER"}
SIDE_WORDS = {side: name.lower() for side, name in SIDE_NAMES.items()}
SIDES_BY_NAME = {name: side for side, name in SIDE_NAMES.items()}
SIDES_BY_WORD = {word: side for side, word in SIDE_WORDS.items()}
COMPASS = {NORTH: "NORTH", SOUTH: "SOUTH", EAST: "EAST", WEST: "WEST"}


def square_text(cube: int) -> str:
    return f"{COLUMN_LABELS[column_of(cube)]} {row_of(cube)}"


def cube_text(cube: int) -> str:
    return f"{square_text(cube)} {altitude_of(cube)}"


def steps_text(steps: Iterable[int]) -> str:
    return "".join(STEP_LETTERS[step] for step in steps)


def route_text(steps: Iterable[int]) -> str:
    """A long route in few characters: 3H 11E N."""
    runs = [(len(list(run)), STEP_LETTERS[step]) for step, run in groupby(steps)]
    return " ".join(f"{count}{letter}" if count > 1 else letter for count, letter in runs)


def numbers_text(aircraft: Sequence[int]) -> str:
    """Spell aircraft indexes, which start at 0, as the numbers that players use: 1-5 7 9."""
    words = []
    for _, run in groupby(enumerate(aircraft), lambda pair: pair[1] - pair[0]):
        numbers = [str(number + 1) for _, number in run]
        words += [f"{numbers[0]}-{numbers[-1]}"] if len(numbers) > 2 else numbers
    return " ".join(words)


def members(bombers: int) -> list[int]:
    """List the bombers in a bit set, in which bit b stands for bomber b."""
    return [bomber for bomber in range(BOMBERS) if bombers >> bomber & 1]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 'S'}"


def bombers_named(bombers: Sequence[int]) -> str:
    return f"BOMBER{'S' * (len(bombers) > 1)} {numbers_text(bombers)}"
