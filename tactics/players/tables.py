"""Read-only tables, worked out once from the firmware's own geometry."""

from firmware.codes import WEST
from firmware.space import TARGET, after_step, in_sky

CUBES = (TARGET + 1) << 8
SQUARES = CUBES >> 4  # A cube without its altitude.
STEP_BITS = 3


def _neighbours() -> tuple[int, ...]:
    table = [0] * (CUBES << STEP_BITS)
    for cube in filter(in_sky, range(CUBES)):
        for step in range(WEST + 1):
            table[cube << STEP_BITS | step] = after_step(cube, step)
    return tuple(table)


NEXT = _neighbours()
