"""The sky. A cube is one word of three hexadecimal digits: column, row, altitude."""

from firmware import core_map as at
from firmware.codes import CLIMB, DIVE, EAST, NORTH, SOUTH, WEST
from firmware.core_map import Words

# Columns, west to east. The one that Bell labels X is column X + 1.
BASE = 0
CHANNEL = 1
COAST = 2
TARGET = 11
ROWS = 9
CEILING = 9
GROUND = 0  # A dive from altitude 1 leads here. It is not a cube in the sky.


def cube_at(column: int, row: int, altitude: int) -> int:
    return column << 8 | row << 4 | altitude


def column_of(cube: int) -> int:
    return cube >> 8


def row_of(cube: int) -> int:
    return cube >> 4 & 15


def altitude_of(cube: int) -> int:
    return cube & 15


def in_sky(cube: int) -> bool:
    return BASE <= column_of(cube) <= TARGET and 1 <= row_of(cube) <= ROWS and 1 <= altitude_of(cube) <= CEILING


def after_step(cube: int, step: int) -> int:
    """Where a step leads. A step off the edge of the sky is ignored, but a dive from altitude 1 hits the ground."""
    if step == DIVE:
        return cube - 0x001 if altitude_of(cube) > 1 else GROUND
    if step == CLIMB and altitude_of(cube) < CEILING:
        return cube + 0x001
    if step == NORTH and row_of(cube) > 1:
        return cube - 0x010
    if step == SOUTH and row_of(cube) < ROWS:
        return cube + 0x010
    if step == WEST and column_of(cube) > BASE:
        return cube - 0x100
    if step == EAST and column_of(cube) < TARGET:
        return cube + 0x100
    return cube


def apart(one: int, other: int) -> int:
    return one - other if one > other else other - one


def range_between(one: int, other: int) -> int:
    """Range is counted in steps, as Bell's figures require."""
    across = apart(column_of(one), column_of(other)) + apart(row_of(one), row_of(other))
    return across + apart(altitude_of(one), altitude_of(other))


def grid_covers(grid: int, size: int, cube: int) -> bool:
    """A grid begins one square north-west of its X Y: no other anchor fits Bell's 2 2 2 7 on the board."""
    column = column_of(grid)
    row = row_of(grid)
    return column <= column_of(cube) + 1 < column + size and row <= row_of(cube) + 1 < row + size


def grid_fits(grid: int, size: int) -> bool:
    """A grid lies wholly on the board, east of the Channel."""
    return COAST < column_of(grid) <= TARGET + 2 - size and 1 < row_of(grid) <= ROWS + 2 - size


def grids_over(core: Words, cube: int) -> int:
    """Bit g is set if grid g covers the cube."""
    first = 1 if grid_covers(core[at.GRID], core[at.GRID_SIZE], cube) else 0
    second = 2 if grid_covers(core[at.GRID + 1], core[at.GRID_SIZE], cube) else 0
    return first | second
