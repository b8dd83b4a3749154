"""Gunnery, by Jay Richardson's Airpower tables.

Each gun has a number to hit and a number to destroy. A kill needs two throws of two dice, each at or under its number.
"""

from firmware import core_map as at
from firmware.codes import LOST
from firmware.core_map import Words
from firmware.expert import core_map as ex
from firmware.expert.dice import FOR_ATTACK, FOR_FLAK, roll, shake, two_dice
from firmware.expert.elements import in_cloud
from firmware.space import TARGET, altitude_of, column_of, row_of

RIFLE_CALIBRE = (8, 3)  # The .303 and the 7.9 mm.
CANNON = (6, 5)  # 20 mm.
FLAK_HIT = (4, 3, 2)  # 20, 37 and 88 mm.
FLAK_DESTROY = (5, 6, 9)
FLAK_CEILING = (3, 6, 9)
FLAK_GUNS = 3
WHILE_BOMBING = 2  # Added to the number to hit.
TWO_ENGINES = -1  # Added to the number to destroy. Every aircraft here has two or more.

FIGHTER_CANNON = 2  # The fighter has the guns of a Bf 110.
FIGHTER_MACHINE_GUNS = 4
BURSTS = 5  # The ammunition that Richardson suggests.
TURRET_GUNS = 4  # A rear turret.


def fire(core: Words, to_hit: int, to_destroy: int) -> bool:
    return two_dice(core) <= to_hit and two_dice(core) <= to_destroy + TWO_ENGINES


def gunner_kills(core: Words) -> bool:
    for _ in range(TURRET_GUNS):
        if fire(core, RIFLE_CALIBRE[0], RIFLE_CALIBRE[1]):
            return True
    return False


def fighter_kills(core: Words, bombing: bool) -> bool:
    easier = WHILE_BOMBING if bombing else 0
    for _ in range(BURSTS * FIGHTER_CANNON):
        if fire(core, CANNON[0] + easier, CANNON[1]):
            return True
    for _ in range(BURSTS * FIGHTER_MACHINE_GUNS):
        if fire(core, RIFLE_CALIBRE[0] + easier, RIFLE_CALIBRE[1]):
            return True
    return False


def attack_succeeds(core: Words, fighter: int, bomber: int, start: int) -> bool:
    """Decide whether a bomber that has ended its move in a swept cube is shot down. In Bell's game it always is."""
    cube = core[at.BOMBER_CUBE + bomber]
    if core[ex.HOLD_SAFE] and cube == start:
        return False
    shake(core, FOR_ATTACK + bomber)
    if not (in_cloud(core, cube) and roll(core, 2)):
        if core[ex.GUNNERS] and gunner_kills(core):
            core[at.FIGHTER_FATE + fighter] = LOST
        elif not core[ex.DOGFIGHT] or fighter_kills(core, column_of(cube) == TARGET):
            return True
    core[ex.BOMBER_NEWS + ex.ESCAPED] |= 1 << bomber
    core[ex.MISSED + fighter] |= 1 << bomber
    return False


def flak_kills(core: Words, bomber: int) -> bool:
    """The guns fire as a bomber runs in to a new square of the target, before its bombs go."""
    cube = core[at.BOMBER_CUBE + bomber]
    if not core[ex.FLAK] or column_of(cube) != TARGET or core[at.BOMBER_OVER + bomber] >> row_of(cube) & 1:
        return False
    shake(core, FOR_FLAK + bomber)
    for gun in range(FLAK_GUNS):
        if altitude_of(cube) <= FLAK_CEILING[gun] and fire(core, FLAK_HIT[gun] + WHILE_BOMBING, FLAK_DESTROY[gun]):
            core[ex.BOMBER_NEWS + ex.FLAK_VICTIMS] |= 1 << bomber
            return True
    return False
