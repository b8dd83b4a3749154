"""The cadet: its bombers straggle towards one square, and its fighters chase whatever they are shown."""

from firmware import core_map as at
from firmware.codes import BOMBERS, CLIMB, DIVE, EAST, FIGHTERS, GRIDS, HOLD, IN_PLAY, NORTH, SOUTH, WEST
from firmware.core_map import MOST_STEPS, Words
from firmware.space import BASE, CEILING, ROWS, TARGET, after_step, altitude_of, column_of, cube_at, row_of
from tactics.players.mind import AIM, between, clamp, roll
from tactics.players.navigation import (
    FIRST_GRID_COLUMN,
    FIRST_GRID_ROW,
    best_aim,
    has_bombed,
    last_grid_column,
    last_grid_row,
    spare_moves,
    step_towards,
)

FLIGHT_SIZE = 3
TAKE_OFF_TURNS = 3


def place_bombers(mind: Words, order: Words) -> None:
    """Place three flights in one row, at different heights. A beginner who is given this opening need only fly east."""
    row = between(mind, 1, ROWS)
    for flight in range(BOMBERS // FLIGHT_SIZE):
        cube = cube_at(BASE, row, 3 * flight + between(mind, 1, 3))
        for member in range(FLIGHT_SIZE):
            order[flight * FLIGHT_SIZE + member] = cube


def move_bombers(report: Words, mind: Words, order: Words) -> None:
    mind[AIM] = best_aim(report, 0)
    whim = 0
    for bomber in range(BOMBERS):
        cube = report[at.BOMBER_CUBE + bomber]
        if bomber % FLIGHT_SIZE == 0:
            whim = roll(mind, 12)
        if report[at.BOMBER_FATE + bomber] != IN_PLAY or has_bombed(report, bomber, mind[AIM]):
            order[bomber] = HOLD
        elif column_of(cube) == BASE:
            order[bomber] = HOLD if bomber >= FLIGHT_SIZE and whim < 6 and report[at.TURN] < TAKE_OFF_TURNS else EAST
        elif whim < 2 and spare_moves(report, bomber, cube, mind[AIM]) > 1:
            order[bomber] = DIVE if whim and altitude_of(cube) > 1 else CLIMB
        elif column_of(cube) < TARGET:
            order[bomber] = EAST
        else:
            order[bomber] = NORTH if row_of(cube) > mind[AIM] else SOUTH


def place_fighters(report: Words, mind: Words, order: Words) -> None:
    """One grid in the north and one in the south, each some way back from the coast."""
    for grid in range(GRIDS):
        column = between(mind, FIRST_GRID_COLUMN, min(FIRST_GRID_COLUMN + 3, last_grid_column(report)))
        inset = roll(mind, 2)
        row = clamp(
            last_grid_row(report) - inset if grid else FIRST_GRID_ROW + inset, FIRST_GRID_ROW, last_grid_row(report)
        )
        order[grid] = cube_at(column, row, 0)
        order[GRIDS + grid] = cube_at(column, row, between(mind, 3, 7))


def move_fighters(report: Words, mind: Words, order: Words) -> None:
    for fighter in range(FIGHTERS):
        if report[at.FIGHTER_FATE + fighter] != IN_PLAY:
            continue
        cube = report[at.FIGHTER_CUBE + fighter]
        goal = quarry(report, mind, fighter)
        for place in range(report[at.STEPS] + report[at.FIGHTER_BONUS + fighter]):
            # Once there it weaves along the bomber's likely course.
            step = step_towards(mind, cube, goal) or (EAST if column_of(cube) < TARGET else WEST)
            order[fighter * MOST_STEPS + place] = step
            cube = after_step(cube, step)


def quarry(report: Words, mind: Words, fighter: int) -> int:
    """Choose the cube that a fighter makes for.

    It is the one ahead of a bomber that this fighter sees, or else that the other sees. With no contact, it is over the
    fighter's own grid.
    """
    seen = report[at.FIGHTER_SEES + fighter] or report[at.FIGHTER_SEES + 1 - fighter]
    for bomber in range(BOMBERS):
        if seen >> bomber & 1:
            return after_step(report[at.CONTACT + bomber], EAST)
    return report[at.GRID + fighter] + between(mind, 3, CEILING - 2)
