"""The planning Fighter: it places its grids by the plan, and chooses the pair of paths that is worth most."""

from firmware import layout as at
from firmware.codes import BOMBERS, CLIMB, FIGHTERS, GRIDS, HOLD, IN_PLAY, WEST
from firmware.layout import MOST_STEPS, Words
from firmware.space import ROWS, cube_at, range_between, row_of
from tactics.players import belief as the
from tactics.players import genes
from tactics.players import mind as of
from tactics.players.belief import CLOUDS, MAIN, ROOM
from tactics.players.mind import Chances, clamp
from tactics.players.navigation import FIRST_GRID_COLUMN, FIRST_GRID_ROW, last_grid_column, last_grid_row
from tactics.players.tables import NEXT, STEP_BITS
from tactics.players.worth import appraise

HORIZON = 4  # Steps searched at once. A longer move keeps the first step of each search, and searches again.
CROWDED_RANGE = 6
BELLS_GRID = 4
NOWHERE = -1e9
TRIAL = the.PATHS  # An order being tried, then the cubes whose prizes it took.
TAKEN = TRIAL + FIGHTERS * MOST_STEPS
BEST_STEPS = TAKEN + FIGHTERS * (MOST_STEPS + 1)


def place_fighters(report: Words, mind: Words, order: Words) -> None:
    """A plan is made for Bell's grids. Others are placed in proportion."""
    slack, bells_slack = last_grid_row(report) - FIRST_GRID_ROW, ROWS - BELLS_GRID
    for grid in range(GRIDS):
        down = (2 * (mind[genes.GRID_Y + grid] - FIRST_GRID_ROW) * slack + bells_slack) // (2 * bells_slack)
        row = FIRST_GRID_ROW + (slack - down if mind[of.MIRRORED] else down)
        order[grid] = cube_at(clamp(mind[genes.GRID_X + grid] + 1, FIRST_GRID_COLUMN, last_grid_column(report)), row, 0)
        order[GRIDS + grid] = order[grid] + mind[genes.HOME_ALTITUDE + grid]


def move_fighters(report: Words, mind: Words, odds: Chances, order: Words) -> None:
    """Each fighter in turn has first choice, and the other covers what it leaves. The better pair is flown."""
    appraise(report, mind, odds)
    best = NOWHERE
    for leader in range(FIGHTERS):
        value, rival, taken = 0.0, 0, 0
        for fighter in range(FIGHTERS):
            flying = fighter ^ leader
            if report[at.FIGHTER_FATE + flying] != IN_PLAY:
                continue
            armed = 1.0 if report[at.FIGHTER_KILLS + flying] < report[at.KILLS] else 0.0
            cube = report[at.FIGHTER_CUBE + flying]
            steps = report[at.STEPS] + report[at.FIGHTER_BONUS + flying]
            for place in range(steps + 1):
                if armed:
                    value += odds[the.PRIZE + cube]
                    taken = take(mind, odds, taken, cube)
                if place == steps:
                    break
                if place <= max(0, steps - HORIZON):
                    search(mind, odds, cube, min(HORIZON, steps - place), armed, rival)
                step = mind[BEST_STEPS + place - min(place, max(0, steps - HORIZON))]
                mind[TRIAL + flying * MOST_STEPS + place] = step
                cube = NEXT[cube << STEP_BITS | step]
            value += stance(mind, odds, cube, armed, rival)
            rival = cube
        give_back(mind, odds, taken)
        if value > best:
            best = value
            for fighter in range(FIGHTERS):
                if report[at.FIGHTER_FATE + fighter] == IN_PLAY:
                    for place in range(report[at.STEPS] + report[at.FIGHTER_BONUS + fighter]):
                        order[fighter * MOST_STEPS + place] = mind[TRIAL + fighter * MOST_STEPS + place]


def take(mind: Words, odds: Chances, taken: int, cube: int) -> int:
    """A cube pays once. Its prize waits in SUMS to be given back."""
    odds[the.SUMS + cube] += odds[the.PRIZE + cube]
    odds[the.PRIZE + cube] = 0.0
    mind[TAKEN + taken] = cube
    return taken + 1


def give_back(mind: Words, odds: Chances, taken: int) -> None:
    for place in range(taken):
        cube = mind[TAKEN + place]
        odds[the.PRIZE + cube] += odds[the.SUMS + cube]
        odds[the.SUMS + cube] = 0.0


def stance(mind: Words, odds: Chances, cube: int, armed: float, rival: int) -> float:
    """The worth of stopping here, if the other fighter stops at `rival`."""
    grids, watched = mind[the.GRIDS_OVER + (cube >> 4)], mind[the.GRIDS_OVER + (rival >> 4)]
    crowding = max(0, CROWDED_RANGE - range_between(cube, rival)) if rival else 0
    value = (
        odds[the.STANCE + cube]
        * (0.2 + 0.8 * armed)
        * (1.0 - crowding * mind[genes.ELBOW_ROOM] * (0.01 / CROWDED_RANGE))
    )
    if grids:
        for part in range(1, 1 << GRIDS):
            if part & grids:
                value += odds[the.LOOK + part] * (mind[genes.SECOND_LOOK] * 0.01 if part & watched else 1.0)
    return value


def search(mind: Words, odds: Chances, start: int, depth: int, armed: float, rival: int) -> None:
    """Try every path of up to four steps, and leave the best in BEST_STEPS. Steps beyond `depth` are holds."""
    best = NOWHERE
    known = the.ENDINGS  # The stance of each cube reached is worked out once.
    mind[the.SEARCH] += 1
    for first in range(CLIMB, WEST + 1):
        one = NEXT[start << STEP_BITS | first]
        if not one:
            continue
        for second in range(CLIMB if depth > 1 else HOLD, WEST + 1 if depth > 1 else HOLD + 1):
            two = NEXT[one << STEP_BITS | second]
            if not two:
                continue
            so_far = odds[the.PRIZE + one] + (odds[the.PRIZE + two] if two != one else 0.0)
            for third in range(CLIMB if depth > 2 else HOLD, WEST + 1 if depth > 2 else HOLD + 1):
                three = NEXT[two << STEP_BITS | third]
                if not three:
                    continue
                swept = so_far + (odds[the.PRIZE + three] if three != two and three != one else 0.0)
                for fourth in range(CLIMB if depth > 3 else HOLD, WEST + 1 if depth > 3 else HOLD + 1):
                    four = NEXT[three << STEP_BITS | fourth]
                    if not four:
                        continue
                    if mind[the.ENDING_SEARCH + four] != mind[the.SEARCH]:
                        mind[the.ENDING_SEARCH + four] = mind[the.SEARCH]
                        odds[known + four] = stance(mind, odds, four, armed, rival)
                    last = odds[the.PRIZE + four] if four != three and four != two and four != one else 0.0
                    value = (swept + last) * armed + odds[known + four]
                    if value > best:
                        best = value
                        mind[BEST_STEPS], mind[BEST_STEPS + 1] = first, second
                        mind[BEST_STEPS + 2], mind[BEST_STEPS + 3] = third, fourth


def explain(report: Words, mind: Words, odds: Chances, order: Words) -> None:
    """Which cloud the order is most likely to hit."""
    for fighter in range(FIGHTERS):
        cube = report[at.FIGHTER_CUBE + fighter]
        for place in range(MOST_STEPS + 1):
            odds[the.SUMS + cube] = 1.0
            cube = NEXT[cube << STEP_BITS | (order[fighter * MOST_STEPS + place] if place < MOST_STEPS else HOLD)]
    mind[of.WHY], best = of.WATCHING, 0.02
    for cloud in range(CLOUDS):
        hit, row = 0.0, 0
        for entry in range(cloud * ROOM, cloud * ROOM + mind[the.LENGTH + cloud]):
            if mind[the.MEMBERS + cloud] and odds[the.SUMS + mind[the.CUBE + entry]]:
                hit, row = hit + odds[the.CHANCE + entry], row_of(mind[the.CUBE + entry])
        if hit > best:
            best, mind[of.WHY], mind[of.WHY_DETAIL] = hit, of.SWEEPING_BLIND, row
            for bomber in range(BOMBERS):
                if cloud != MAIN and mind[the.CLOUD_OF + bomber] == cloud:
                    mind[of.WHY], mind[of.WHY_DETAIL] = of.CUTTING_OFF, bomber
    for cube in range(the.SUMS, the.PRIZE):
        odds[cube] = 0.0
