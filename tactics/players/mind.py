"""A machine player's memory, which is one array of integers, and its private dice."""

from firmware.layout import Words

MODULUS = 2**31 - 1  # Park and Miller's generator.
MULTIPLIER = 48271

SEED = 0
DICE = 1
AIM = 2  # The row of the target that a Bomber is making for, or 0 before it has chosen.
OWN = 3  # From here on, each level lays out its own.
MIND_WORDS = 64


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


def clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))
