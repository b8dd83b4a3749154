"""What the Fighter is shown: a warning for the Channel, and the nearest bombers in each fighter's grid."""

from firmware import core_map as at
from firmware.bombers import bombers_in_play
from firmware.codes import BOMBERS, FIGHTERS, IN_PLAY, SAY_SEES
from firmware.core_map import Words
from firmware.expert.hooks import after_scan
from firmware.reports import say
from firmware.space import CHANNEL, column_of, grids_over, range_between

OUT_OF_RANGE = 99


def bomber_in_channel(core: Words) -> bool:
    for bomber in range(BOMBERS):
        if core[at.BOMBER_FATE + bomber] == IN_PLAY and column_of(core[at.BOMBER_CUBE + bomber]) == CHANNEL:
            return True
    return False


def range_to(core: Words, fighter: int, bomber: int) -> int:
    return range_between(core[at.FIGHTER_CUBE + fighter], core[at.BOMBER_CUBE + bomber])


def nearest(core: Words, fighter: int, candidates: int) -> int:
    """Of the candidate bombers that share a grid with a fighter, return the nearest, and any that tie with it."""
    if core[at.FIGHTER_FATE + fighter] != IN_PLAY:
        return 0
    grids = grids_over(core, core[at.FIGHTER_CUBE + fighter])
    found = 0
    shortest = OUT_OF_RANGE
    for bomber in range(BOMBERS):
        if candidates >> bomber & 1 and grids & grids_over(core, core[at.BOMBER_CUBE + bomber]):
            distance = range_to(core, fighter, bomber)
            if distance < shortest:
                shortest = distance
                found = 0
            if distance == shortest:
                found |= 1 << bomber
    return found


def scan(core: Words, to_fighter: Words) -> None:
    in_play = bombers_in_play(core)
    for fighter in range(FIGHTERS):
        core[at.FIGHTER_SEES + fighter] = nearest(core, fighter, in_play)

    # Bell's radar pairs fighters with bombers. If both see the same one, the farther is shown another if it can be.
    for bomber in range(BOMBERS):
        core[at.CONTACT + bomber] = 0
        if core[at.FIGHTER_SEES] == 1 << bomber and core[at.FIGHTER_SEES + 1] == 1 << bomber:
            farther = 0 if range_to(core, 0, bomber) > range_to(core, 1, bomber) else 1
            others = nearest(core, farther, in_play ^ 1 << bomber)
            if others:
                core[at.FIGHTER_SEES + farther] = others
    after_scan(core, to_fighter)

    for fighter in range(FIGHTERS):
        for bomber in range(BOMBERS):
            if core[at.FIGHTER_SEES + fighter] >> bomber & 1:
                core[at.CONTACT + bomber] = core[at.BOMBER_CUBE + bomber]
                say(to_fighter, SAY_SEES, fighter, bomber, core[at.CONTACT + bomber])
