"""The Bomber overhears the fighters' orders, one move too late and without knowing whose is which."""

from firmware import core_map as at
from firmware.codes import FIGHTERS, SAY_A_FIGHTER_LOST, SAY_OVERHEARD
from firmware.core_map import MOST_STEPS, PACKED_WORDS, Words
from firmware.fighters import fighters_lost
from firmware.reports import say


def packed_step(words: Words, address: int, place: int) -> int:
    """One step of the packed order at an address. The first step is the highest octal digit."""
    return words[address + (place >> 2)] >> 9 - 3 * (place & 3) & 7


def transmit(core: Words, fighter: int, order: Words) -> None:
    for place in range(MOST_STEPS):
        step = order[fighter * MOST_STEPS + place]
        core[at.FIGHTER_ORDER + fighter * PACKED_WORDS + (place >> 2)] |= step << 9 - 3 * (place & 3)


def first_alphabetically(core: Words) -> int:
    for word in range(PACKED_WORDS):
        one = core[at.FIGHTER_ORDER + word]
        other = core[at.FIGHTER_ORDER + PACKED_WORDS + word]
        if one != other:
            return 0 if one < other else 1
    return 0


def overhear(core: Words, to_bomber: Words) -> None:
    first = first_alphabetically(core)
    for place in range(FIGHTERS):
        address = at.FIGHTER_ORDER + (first ^ place) * PACKED_WORDS
        if core[address]:
            say(to_bomber, SAY_OVERHEARD, core[address], core[address + 1], core[address + 2])
        for word in range(PACKED_WORDS):
            core[address + word] = 0
    for _ in range(FIGHTERS):
        if core[at.CRASHES_HEARD] < fighters_lost(core):
            core[at.CRASHES_HEARD] += 1
            say(to_bomber, SAY_A_FIGHTER_LOST, 0, 0, 0)
