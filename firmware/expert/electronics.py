"""The radio war: warning, jamming, Window, Lichtenstein, and radars that break down."""

from firmware import core_map as at
from firmware.codes import BOMBERS, CLIMB, DIVE, FIGHTERS, GRIDS, IN_PLAY
from firmware.core_map import MOST_STEPS, Words
from firmware.expert import core_map as ex
from firmware.expert.dice import FOR_ECHOES, FOR_GARBLE, FOR_JAM, FOR_RADAR, one_in, roll, shake, two_dice
from firmware.reports import say
from firmware.space import BASE, CEILING, column_of, cube_at, grid_covers, grids_over, range_between

JAMS = 3
JAM_THROW = 8  # Jamming succeeds if two dice total this or less.
BUNDLES = 3
FOIL_TURNS = 3
LICHTENSTEIN_RANGE = 2
RADAR_ODDS = 8
ONE_SQUARE_NORTH_WEST = cube_at(1, 1, 0)


def can_jam(core: Words, bomber: int) -> bool:
    return core[ex.JAMS_LEFT] > 0 and core[ex.HELD] >> bomber & 1 == 1


def can_drop(core: Words, bomber: int) -> bool:
    airborne = core[at.BOMBER_FATE + bomber] == IN_PLAY and column_of(core[at.BOMBER_CUBE + bomber]) != BASE
    return core[ex.BUNDLES_LEFT] > 0 and airborne


def jam(core: Words, bomber: int) -> None:
    core[ex.JAMS_LEFT] -= 1
    shake(core, FOR_JAM)
    if two_dice(core) <= JAM_THROW:
        core[ex.JAMMED + (0 if core[at.FIGHTER_SEES] >> bomber & 1 else 1)] = 1


def garble(core: Words, fighter: int, order: Words) -> None:
    """Replace a jammed fighter's steps with random ones. None is a dive, so that jamming cannot make it crash."""
    shake(core, FOR_GARBLE + fighter)
    for place in range(MOST_STEPS):
        if order[fighter * MOST_STEPS + place]:
            step = DIVE + roll(core, 5)
            order[fighter * MOST_STEPS + place] = CLIMB if step == DIVE else step


def drop_foil(core: Words, bomber: int) -> None:
    """Blind each grid that is under the bomber or one square away, so that foil can be dropped on the way in."""
    core[ex.BUNDLES_LEFT] -= 1
    for grid in range(GRIDS):
        wider = core[at.GRID + grid] - ONE_SQUARE_NORTH_WEST
        if grid_covers(wider, core[at.GRID_SIZE] + 2, core[at.BOMBER_CUBE + bomber]):
            core[ex.FOIL + grid] = FOIL_TURNS


def disturb_radar(core: Words, to_fighter: Words) -> None:
    """Change what the grids have just found into what the Fighter is really shown."""
    core[ex.BLIND_GRIDS] = 0
    for grid in range(GRIDS):
        failed = core[ex.MALFUNCTION] and one_in(core, FOR_RADAR + grid, RADAR_ODDS)
        if failed or core[ex.FOIL + grid]:
            core[ex.BLIND_GRIDS] |= 1 << grid
            say(to_fighter, ex.SAY_RADAR_FAILED if failed else ex.SAY_FOIL, grid, 0, 0)
        if core[ex.FOIL + grid] and not failed:
            show_echoes(core, grid, to_fighter)
        core[ex.FOIL + grid] = max(0, core[ex.FOIL + grid] - 1)

    for fighter in range(FIGHTERS):
        cube = core[at.FIGHTER_CUBE + fighter]
        if grids_over(core, cube) & core[ex.BLIND_GRIDS]:
            core[at.FIGHTER_SEES + fighter] = 0
        if core[ex.LICHTENSTEIN] and core[at.FIGHTER_FATE + fighter] == IN_PLAY:
            for bomber in range(BOMBERS):
                near = range_between(cube, core[at.BOMBER_CUBE + bomber]) <= LICHTENSTEIN_RANGE
                if near and core[at.BOMBER_FATE + bomber] == IN_PLAY:
                    core[at.FIGHTER_SEES + fighter] |= 1 << bomber
    if core[ex.WARNING] or core[ex.JAMMING]:
        core[ex.HELD] = core[at.FIGHTER_SEES] | core[at.FIGHTER_SEES + 1]


def show_echoes(core: Words, grid: int, to_fighter: Words) -> None:
    """Report three false echoes, if a fighter is in the grid to see them."""
    for fighter in range(FIGHTERS):
        if core[at.FIGHTER_FATE + fighter] == IN_PLAY and grids_over(core, core[at.FIGHTER_CUBE + fighter]) >> grid & 1:
            shake(core, FOR_ECHOES + grid)
            say(to_fighter, ex.SAY_ECHOES, false_echo(core, grid), false_echo(core, grid), false_echo(core, grid))
            return


def false_echo(core: Words, grid: int) -> int:
    corner = core[at.GRID + grid] - ONE_SQUARE_NORTH_WEST
    size = core[at.GRID_SIZE]
    return corner + cube_at(roll(core, size), roll(core, size), 1 + roll(core, CEILING))
