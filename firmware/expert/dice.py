"""Dice from a generator of three words.

Each throw is shaken afresh from the turn's seed and its own purpose. If all came from one stream, a side could tell
from its own luck how many times the other side had thrown.
"""

from firmware.core_map import LARGEST_WORD, Words
from firmware.expert import core_map as ex

ROUNDS = 7

# What a throw is for. The number of an aircraft or a grid is added, so that each has dice of its own.
FOR_NIGHT = 16
FOR_BOMBER_DRIFT = 32
FOR_FIGHTER_DRIFT = 48
FOR_ENGINE = 64
FOR_RADAR = 80
FOR_ATTACK = 96
FOR_FLAK = 112
FOR_JAM = 128
FOR_GARBLE = 144
FOR_ECHOES = 160


def stir(core: Words, address: int) -> None:
    """A Feistel network on 36 bits: it can be run backwards, so no two states ever merge."""
    for _ in range(ROUNDS):
        product = (core[address + 1] ^ 0o5252) * (core[address + 2] + 0o5253) + core[address + 2]
        newest = core[address] + product + (product >> 7) + (product >> 14) + 1 & LARGEST_WORD
        core[address] = core[address + 1]
        core[address + 1] = core[address + 2]
        core[address + 2] = newest


def seed_dice(core: Words, seed: int) -> None:
    for word in range(ex.DICE_WORDS):
        core[ex.SEED + word] = seed >> 12 * word & LARGEST_WORD


def shake(core: Words, purpose: int) -> None:
    for word in range(ex.DICE_WORDS):
        core[ex.DICE + word] = core[ex.SEED + word]
    core[ex.DICE] ^= purpose


def roll(core: Words, sides: int) -> int:
    """Return a random number from 0 to sides - 1."""
    stir(core, ex.DICE)
    return (core[ex.DICE + 1] << 12 | core[ex.DICE + 2]) % sides


def one_in(core: Words, purpose: int, odds: int) -> bool:
    shake(core, purpose)
    return roll(core, odds) == 0


def two_dice(core: Words) -> int:
    return 2 + roll(core, 6) + roll(core, 6)
