"""Who has won. In Bell's game the Bomber names no target, so arrivals are counted for all nine squares."""

from firmware import core_map as at
from firmware.codes import BOMBER, BOMBERS, FIGHTER, IN_PLAY, NEITHER
from firmware.core_map import Words
from firmware.expert.hooks import row_counts
from firmware.space import ROWS


def arrivals(core: Words, row: int) -> int:
    count = 0
    for bomber in range(BOMBERS):
        count += core[at.BOMBER_OVER + bomber] >> row & 1
    return count


def possible_arrivals(core: Words, row: int) -> int:
    count = 0
    for bomber in range(BOMBERS):
        if core[at.BOMBER_FATE + bomber] == IN_PLAY or core[at.BOMBER_OVER + bomber] >> row & 1:
            count += 1
    return count


def bombed_row(core: Words) -> int:
    """The lowest row of the target that enough bombers have been over, or 0."""
    for row in range(1, ROWS + 1):
        if row_counts(core, row) and arrivals(core, row) >= core[at.NEED]:
            return row
    return 0


def winner(core: Words) -> int:
    """The Fighter wins once no square can be reached by enough bombers, so there are no draws."""
    if bombed_row(core):
        return BOMBER
    if 0 < core[at.DAWN] <= core[at.TURN]:
        return FIGHTER
    for row in range(1, ROWS + 1):
        if row_counts(core, row) and possible_arrivals(core, row) >= core[at.NEED]:
            return NEITHER
    return FIGHTER
