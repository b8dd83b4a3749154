"""What each cube is worth to the Fighter this turn: to sweep (its prize), and to stop in (its stance)."""

from firmware import core_map as at
from firmware.codes import FIGHTERS, GRIDS
from firmware.core_map import Words
from firmware.expert import core_map as ex
from firmware.space import CEILING, CHANNEL, ROWS, TARGET, column_of, cube_at
from tactics.players import belief as the
from tactics.players import genes
from tactics.players.belief import CLOUDS, MAIN, ROOM
from tactics.players.mind import Chances, planned_altitude, roll

COLUMN, ROW = cube_at(1, 0, 0), cube_at(0, 1, 0)
FAINT_PULL = 1e-6


def cloud_worth(report: Words, mind: Words, cloud: int) -> float:
    members = mind[the.MEMBERS + cloud]
    if cloud != MAIN:
        return float(min(members, report[at.KILLS] + 1))
    return members * mind[genes.UNSEEN] / 100 * (mind[genes.MAIN_FORCE] / 100 if members >= report[at.NEED] else 1.0)


def appraise(report: Words, mind: Words, odds: Chances) -> None:
    for column in range(TARGET + 1):
        for cube in range(cube_at(column, 1, 0), cube_at(column, ROWS + 1, 0)):
            odds[the.PRIZE + cube] = odds[the.STANCE + cube] = 0.0
    for grids in range(1 << GRIDS):
        odds[the.LOOK + grids] = 0.0
    for cloud in range(CLOUDS):
        if mind[the.MEMBERS + cloud]:
            appraise_cloud(report, mind, odds, cloud)
    for grids in range(1 << GRIDS):
        if grids & report[ex.BLIND_GRIDS] and report[ex.WINDOW]:
            odds[the.LOOK + grids] *= 0.3  # The foil may have settled by the next move.
    waiting = odds[the.ELSEWHERE + MAIN] * cloud_worth(report, mind, MAIN)
    for fighter in range(FIGHTERS):
        pull = FAINT_PULL + waiting * mind[genes.HOMING] * mind[genes.POSITION] / 100_000
        home = report[at.GRID + fighter] + planned_altitude(mind, mind[genes.HOME_ALTITUDE + fighter])
        odds[the.STANCE + home] += pull
    blur(odds, mind[genes.REACH] / 100)


def appraise_cloud(report: Words, mind: Words, odds: Chances, cloud: int) -> None:
    worth, late, position = cloud_worth(report, mind, cloud), mind[genes.LATE] / 100, mind[genes.POSITION] / 100
    looking = mind[genes.LOOK_FOR_UNSEEN if cloud == MAIN else genes.LOOK_AGAIN] / 100
    last_look = looking * (1.0 + mind[genes.LAST_LOOK] / 100)
    covered = mind[genes.COVERED] / 100 if cloud == MAIN else 1.0
    caprice, whim = mind[genes.CAPRICE] / 100 / 256, 2 * roll(mind, 1 << 20) + 1
    for entry in range(cloud * ROOM, cloud * ROOM + mind[the.LENGTH + cloud]):
        cube = mind[the.CUBE + entry]
        prize = worth * odds[the.CHANCE + entry] * (1.0 + late * (column_of(cube) - CHANNEL))
        if column_of(cube) == TARGET:
            odds[the.PRIZE + cube] += prize * mind[genes.OVER_TARGET] / 100
            continue
        grids, ahead = mind[the.GRIDS_OVER + (cube >> 4)], mind[the.RADAR_AHEAD + (cube >> 4)]
        odds[the.LOOK + grids] += prize * (looking if ahead else last_look)
        if ahead:
            prize *= covered
        odds[the.PRIZE + cube] += prize * (1.0 + caprice * ((cube * cube * whim >> 12 & 255) - 128))
        odds[the.STANCE + cube + COLUMN] += prize * position


def blur(odds: Chances, fade: float) -> None:
    """Spread each stance to the cubes around it, fading with each step, by a pass each way along each axis."""
    gain = 1.0 - fade * fade
    for column in range(TARGET + 1):
        for row in range(1, ROWS + 1):
            floor = the.STANCE + cube_at(column, row, 1)
            running = 0.0
            for altitude in range(CEILING):
                running = running * fade + odds[floor + altitude]
                odds[floor + altitude] = running * gain * gain * gain
            running = odds[floor + CEILING - 1] * fade / gain  # What would have come back from above.
            for altitude in range(CEILING):
                running = running * fade + odds[floor + CEILING - 1 - altitude]
                odds[floor + CEILING - 1 - altitude] = running
    for column in range(TARGET + 1):
        blur_along(odds, the.STANCE + cube_at(column, 1, 1), ROW, ROWS, fade)
    for row in range(1, ROWS + 1):
        blur_along(odds, the.STANCE + cube_at(0, row, 1), COLUMN, TARGET + 1, fade)


def blur_along(odds: Chances, start: int, stride: int, count: int, fade: float) -> None:
    end = start + (count - 1) * stride
    for place in range(1, count):
        for altitude in range(CEILING):
            odds[start + place * stride + altitude] += fade * odds[start + (place - 1) * stride + altitude]
    for altitude in range(CEILING):
        odds[end + altitude] /= 1.0 - fade * fade  # For what would have come back from beyond the edge.
    for place in range(1, count):
        for altitude in range(CEILING):
            odds[end - place * stride + altitude] += fade * odds[end - (place - 1) * stride + altitude]
