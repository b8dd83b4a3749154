"""Yardsticks that fly straight and ignore the fighters: one stack, Bell's line abreast, and a random spread."""

from firmware import core_map as at
from firmware.codes import BOMBERS, EAST, NORTH, SOUTH
from firmware.core_map import Words
from firmware.space import BASE, CEILING, ROWS, TARGET, column_of, cube_at, row_of
from tactics.players.mind import ABREAST, METHOD, SEED, STACK, between
from tactics.players.navigation import best_aim


def place_bombers(mind: Words, order: Words) -> None:
    stack = cube_at(BASE, between(mind, 1, ROWS), between(mind, 1, CEILING))
    for bomber in range(BOMBERS):
        if mind[METHOD] == STACK:
            order[bomber] = stack
        elif mind[METHOD] == ABREAST:
            order[bomber] = cube_at(BASE, bomber + 1, 1 + 4 * (bomber % 3))
        else:
            order[bomber] = cube_at(BASE, between(mind, 1, ROWS), between(mind, 1, CEILING))


def move_bombers(report: Words, mind: Words, order: Words) -> None:
    """Fly east, and close up on one row at a column that differs from game to game."""
    aim, turning_column = best_aim(report, 0), TARGET - mind[SEED] % TARGET
    for bomber in range(BOMBERS):
        cube = report[at.BOMBER_CUBE + bomber]
        if column_of(cube) < turning_column or row_of(cube) == aim:
            order[bomber] = EAST
        else:
            order[bomber] = NORTH if row_of(cube) > aim else SOUTH
