"""The Fighter's set-up and move, and the paths that his aircraft leave behind them."""

from firmware import codes
from firmware import core_map as at
from firmware.codes import ACCEPTED, FIGHTERS, GRIDS, HOLD, IN_PLAY, LOST, WEST
from firmware.core_map import MOST_STEPS, PATH_WORDS, Words
from firmware.expert.hooks import board_step
from firmware.space import GROUND, after_step, altitude_of, grid_covers, grid_fits, in_sky

NOBODY = FIGHTERS  # The fighters are numbered from 0, so none has this number.


def place_fighters(core: Words, order: Words) -> int:
    size = core[at.GRID_SIZE]
    for grid in range(GRIDS):
        if not grid_fits(order[grid], size) or altitude_of(order[grid]):
            return codes.BAD_GRID
    for fighter in range(FIGHTERS):
        cube = order[GRIDS + fighter]
        if not in_sky(cube):
            return codes.BAD_CUBE
        if not grid_covers(order[0], size, cube) and not grid_covers(order[1], size, cube):
            return codes.OUTSIDE_GRIDS
    for grid in range(GRIDS):
        core[at.GRID + grid] = order[grid]
    for fighter in range(FIGHTERS):
        core[at.FIGHTER_CUBE + fighter] = order[GRIDS + fighter]
    return ACCEPTED


def check_fighter_steps(core: Words, order: Words) -> int:
    """A fighter cannot hover: it takes all its steps, with or without the whole bonus."""
    for fighter in range(FIGHTERS):
        count = 0
        for place in range(MOST_STEPS):
            step = order[fighter * MOST_STEPS + place]
            if step == HOLD:
                continue
            if not HOLD < step <= WEST or place != count:
                return codes.BAD_STEP
            count += 1
        right_count = count == core[at.STEPS] or count == core[at.STEPS] + core[at.FIGHTER_BONUS + fighter]
        if core[at.FIGHTER_FATE + fighter] == IN_PLAY and not right_count:
            return codes.WRONG_STEP_COUNT
    return ACCEPTED


def fly_fighter(core: Words, fighter: int, order: Words) -> int:
    """Fly one fighter's steps and return its fate. Nothing is shot now: kills come on the Bomber's move."""
    path = at.FIGHTER_PATH + fighter * PATH_WORDS
    core[at.FIGHTER_BONUS + fighter] = 0
    cube = core[path] = core[at.FIGHTER_CUBE + fighter]
    for place in range(MOST_STEPS):
        step = order[fighter * MOST_STEPS + place]
        if cube != GROUND:
            cube = after_step(cube, board_step(core, step))
        core[path + place + 1] = cube if step != HOLD else 0
        core[at.FIGHTER_CUBE + fighter] = cube or core[at.FIGHTER_CUBE + fighter]
    return LOST if cube == GROUND else IN_PLAY


def fighters_lost(core: Words) -> int:
    return (core[at.FIGHTER_FATE] != IN_PLAY) + (core[at.FIGHTER_FATE + 1] != IN_PLAY)


def threatens(core: Words, fighter: int, cube: int) -> bool:
    """Whether the cube is on the last path of a fighter that has ammunition left. It need not be in a grid."""
    if core[at.FIGHTER_FATE + fighter] != IN_PLAY or core[at.FIGHTER_KILLS + fighter] >= core[at.KILLS]:
        return False
    for place in range(PATH_WORDS):
        if core[at.FIGHTER_PATH + fighter * PATH_WORDS + place] == cube:
            return True
    return False


def interceptor_at(core: Words, cube: int) -> int:
    """If both fighters could claim a bomber it goes to the one with fewer kills, the first on a tie."""
    first = threatens(core, 0, cube)
    if threatens(core, 1, cube) and (not first or core[at.FIGHTER_KILLS + 1] < core[at.FIGHTER_KILLS]):
        return 1
    return 0 if first else NOBODY


def credit_kill(core: Words, fighter: int) -> None:
    core[at.FIGHTER_KILLS + fighter] += 1
    core[at.FIGHTER_BONUS + fighter] = core[at.BONUS]  # Two kills in a turn earn only one bonus.
