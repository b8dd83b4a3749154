"""The learned Fighter's three jobs: he sets up, reads a report, and moves."""

from firmware import core_map as at
from firmware.codes import BOMBERS, CLIMB, EAST, FIGHTERS, GRIDS, IN_PLAY, WEST
from firmware.core_map import MOST_STEPS, Words
from firmware.space import CEILING, COAST, column_of, cube_at
from himmelbett.players.learned import belief, clouds, looks, memory, paths, situation
from himmelbett.players.learned.cells import MIDDLE, SHIFTS, cell_of, clear, is_armed, survey
from himmelbett.players.learned.memory import COLUMN, GRID_SIZE, MAP, PATH_END, PATH_PARENT, PLACE, TRACKS
from himmelbett.players.learned.network import (
    MOVING,
    SETTING_UP,
    begin_note,
    choose,
    end_note,
    evaluate,
    one_of,
)
from himmelbett.players.mind import OWN, Chances, planned_altitude, planned_row, planned_step, roll

BELLS_NUMBERS = (16, 5, 4, 4, 2, 4, 0, 0)  # The words of core from FUEL to EXPERT.
# The choices of a set-up, and how many options each has: whether the gap is at an edge, each grid's column, and then
# each fighter's column, row and altitude in its grid.
OPTIONS = (2, 7, 7, GRID_SIZE, GRID_SIZE, CEILING, GRID_SIZE, GRID_SIZE, CEILING)
CHOSEN = PATH_END  # No path is listed until the set-up is over.
WHOLE_MOVE, BONUS_STEPS, AFTER_BONUS, STAGES = range(4)


def knows_rules(report: Words) -> bool:
    """He was trained for Bell's game alone."""
    for offset, number in enumerate(BELLS_NUMBERS):
        if report[at.FUEL + offset] != number:
            return False
    return True


def place_fighters(network: Chances, mind: Words, odds: Chances, order: Words) -> None:
    """Make each choice in turn. The network is told of those already made."""
    first_output = 0
    for choice, options in enumerate(OPTIONS):
        begin_note(mind, odds, SETTING_UP)
        one_of(mind, odds, len(OPTIONS), choice)
        for earlier in range(choice):
            one_of(mind, odds, OPTIONS[earlier], mind[CHOSEN + earlier])
        evaluate(network, mind, odds)
        mind[CHOSEN + choice] = choose(mind, odds, first_output, options)
        first_output += options
    for grid in range(GRIDS):
        west, start = COAST + mind[CHOSEN + 1 + grid], CHOSEN + 3 + 3 * grid
        top = 1 if grid == 0 else MIDDLE + 1 - mind[CHOSEN]
        north = min(planned_row(mind, top), planned_row(mind, top + GRID_SIZE - 1))
        order[grid] = cube_at(west + 1, north + 1, 0)
        row, altitude = planned_row(mind, top + mind[start + 1]), planned_altitude(mind, 1 + mind[start + 2])
        order[GRIDS + grid] = cube_at(west + mind[start], row, altitude)


def begin_watch(report: Words, mind: Words, odds: Chances) -> None:
    for address in range(OWN, PATH_END):
        mind[address] = 0
    for address in range(memory.PATH_ODDS):
        odds[address] = 0.0
    for bomber in range(BOMBERS):
        mind[memory.TRACK_OF + bomber] = memory.NO_TRACK
    survey(report, mind, odds)


def observe(report: Words, mind: Words, odds: Chances) -> None:
    if not report[at.TURN]:
        begin_watch(report, mind, odds)
    warning = report[at.CHANNEL_WARNING]
    sighting = report[at.FIGHTER_SEES] or report[at.FIGHTER_SEES + 1]  # A noisy line may have lost the warning.
    if not warning and not sighting and not mind[memory.RAID_TURNS]:
        return
    mind[memory.RAID_TURNS] += 1
    mind[memory.WARNED_TURNS] = mind[memory.WARNED_TURNS] + 1 if warning else 0
    mind[memory.QUIET_TURNS] = 0 if warning else mind[memory.QUIET_TURNS] + 1
    belief.update(report, mind, odds)
    clouds.update(mind, odds)
    looks.update(mind, odds)


def move_fighters(report: Words, network: Chances, mind: Words, odds: Chances, order: Words) -> None:
    """One fighter chooses its path, and then the other, who knows it. A bonus is flown first, as a path of its own."""
    if not mind[memory.RAID_TURNS]:
        mark_time(report, order)
        return
    for fighter in range(FIGHTERS):
        clear(odds, memory.ON_PATH + fighter * MAP)
        for track in range(TRACKS):
            odds[memory.COVERED + fighter * TRACKS + track] = 0.0
        mind[PLACE + fighter] = cell_of(mind, report[at.FIGHTER_CUBE + fighter])
        mark_cell(odds, fighter, mind[PLACE + fighter])
    leader = roll(mind, FIGHTERS)
    if not is_armed(report, leader):
        leader = 1 - leader
    for rank, fighter in enumerate((leader, 1 - leader)):
        if report[at.FIGHTER_FATE + fighter] != IN_PLAY:
            continue
        bonus, stage, steps = report[at.FIGHTER_BONUS + fighter], rank * STAGES + WHOLE_MOVE, fighter * MOST_STEPS
        if bonus:
            path = choose_path(report, network, mind, odds, fighter, rank * STAGES + BONUS_STEPS, bonus)
            follow(mind, odds, fighter, path, order, steps + bonus)
            stage = rank * STAGES + AFTER_BONUS
        path = choose_path(report, network, mind, odds, fighter, stage, report[at.STEPS])
        follow(mind, odds, fighter, path, order, steps + bonus + report[at.STEPS])


def mark_time(report: Words, order: Words) -> None:
    """Until the first warning, each fighter flies to and fro. That tells the Bomber nothing."""
    for fighter in range(FIGHTERS):
        if report[at.FIGHTER_FATE + fighter] == IN_PLAY:
            out, back = (WEST, EAST) if column_of(report[at.FIGHTER_CUBE + fighter]) else (EAST, WEST)
            for place in range(report[at.STEPS]):
                order[fighter * MOST_STEPS + place] = back if place % 2 else out


def choose_path(
    report: Words, network: Chances, mind: Words, odds: Chances, fighter: int, stage: int, length: int
) -> int:
    mate_is_armed = is_armed(report, 1 - fighter)
    clouds.share_tracks(mind, odds, fighter, mate_is_armed)
    begin_note(mind, odds, MOVING)
    situation.describe(report, mind, odds, fighter, stage)
    evaluate(network, mind, odds)
    path = paths.draw(mind, odds, fighter, length, is_armed(report, fighter), mate_is_armed)
    end_note(mind, odds)
    return path


def follow(mind: Words, odds: Chances, fighter: int, path: int, order: Words, after: int) -> None:
    """Write a path into the order, backwards from the word before `after`, and move the fighter to its end."""
    mind[PLACE + fighter] = mind[PATH_END + path]
    while path:
        cell, path, after = mind[PATH_END + path], mind[PATH_PARENT + path], after - 1
        mark_cell(odds, fighter, cell)
        for step in range(CLIMB, WEST + 1):
            if mind[PATH_END + path] + SHIFTS[step] == cell:
                order[after] = planned_step(mind, step)


def mark_cell(odds: Chances, fighter: int, cell: int) -> None:
    if not odds[memory.ON_PATH + fighter * MAP + cell]:
        odds[memory.ON_PATH + fighter * MAP + cell] = 1.0
        for track in range(TRACKS):
            odds[memory.COVERED + fighter * TRACKS + track] += odds[memory.TRACK_MAPS + track * MAP + cell - COLUMN]
