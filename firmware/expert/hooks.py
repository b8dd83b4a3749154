"""Every place where the expert rules join Bell's game, in the order that they come.

Bell's modules call no other expert module. Unless the EXPERT word is set, each hook leaves his game as it is, and reads
nothing from the second page of core.
"""

from firmware import core_map as at
from firmware.codes import ACCEPTED, BOMBERS, FIGHTERS, IN_PLAY, SAY_FIGHTER_LOST
from firmware.core_map import Words
from firmware.expert import core_map as ex
from firmware.expert.dice import FOR_FIGHTER_DRIFT, stir
from firmware.expert.electronics import BUNDLES, JAMS, can_drop, can_jam, disturb_radar, drop_foil, garble, jam
from firmware.expert.elements import blown, forecast, heading, steer_and_drift
from firmware.expert.guns import attack_succeeds, flak_kills
from firmware.reports import say
from firmware.space import ROWS, after_step


def begin_night(core: Words) -> None:
    if core[at.EXPERT]:
        core[ex.JAMS_LEFT] = JAMS * core[ex.JAMMING]
        core[ex.BUNDLES_LEFT] = BUNDLES * core[ex.WINDOW]
        forecast(core)


def seal_target(core: Words, order: Words) -> bool:
    """False if the Bomber must name his square of the target, and has not."""
    if not core[at.EXPERT] or not core[ex.SEALED]:
        return True
    if 1 <= order[ex.TARGET_ROW] <= ROWS:
        core[at.SEALED_ROW] = order[ex.TARGET_ROW]
    return core[at.SEALED_ROW] != 0


def before_bombers(core: Words, order: Words) -> int:
    """Check the Bomber's countermeasures, and use them. Returns the referee's answer to the order."""
    if not core[at.EXPERT]:
        return ACCEPTED
    jammer = order[ex.JAMMER]
    dropper = order[ex.FOIL_DROPPER]
    if jammer and not (1 <= jammer <= BOMBERS and can_jam(core, jammer - 1)):
        return ex.CANNOT_JAM
    if dropper and not (1 <= dropper <= BOMBERS and can_drop(core, dropper - 1)):
        return ex.CANNOT_DROP
    stir(core, ex.SEED)
    if jammer:
        jam(core, jammer - 1)
    if dropper:
        drop_foil(core, dropper - 1)
    core[ex.HELD] = core[ex.MISSED] = core[ex.MISSED + 1] = 0
    for kind in range(ex.BOMBER_NEWS_WORDS):
        core[ex.BOMBER_NEWS + kind] = 0
    return ACCEPTED


def bomber_reaches(core: Words, bomber: int, step: int) -> int:
    """The cube where a bomber's step ends."""
    return steer_and_drift(core, bomber, step) if core[at.EXPERT] else after_step(core[at.BOMBER_CUBE + bomber], step)


def flak_strikes(core: Words, bomber: int) -> bool:
    return core[at.EXPERT] != 0 and flak_kills(core, bomber)


def bomber_escapes(core: Words, fighter: int, bomber: int, start: int) -> bool:
    return core[at.EXPERT] != 0 and not attack_succeeds(core, fighter, bomber, start)


def row_counts(core: Words, row: int) -> bool:
    """Whether bombs on this row of the target can win."""
    return core[at.SEALED_ROW] == 0 or core[at.SEALED_ROW] == row


def after_scan(core: Words, to_fighter: Words) -> None:
    if core[at.EXPERT]:
        disturb_radar(core, to_fighter)


def after_bombers(core: Words, to_bomber: Words, to_fighter: Words) -> None:
    if not core[at.EXPERT]:
        return
    for kind in range(ex.BOMBER_NEWS_WORDS):
        if core[ex.BOMBER_NEWS + kind]:
            say(to_bomber, ex.SAY_BOMBER_NEWS, kind, core[ex.BOMBER_NEWS + kind], 0)
    if core[ex.HELD]:
        say(to_bomber, ex.SAY_HELD, core[ex.HELD], 0, 0)
    for fighter in range(FIGHTERS):
        if core[ex.MISSED + fighter]:
            say(to_fighter, ex.SAY_MISSED, fighter, core[ex.MISSED + fighter], 0)
            if core[at.FIGHTER_FATE + fighter] != IN_PLAY:
                say(to_fighter, SAY_FIGHTER_LOST, fighter, 0, 0)


def before_fighter(core: Words, fighter: int, order: Words) -> None:
    if core[at.EXPERT] and core[ex.JAMMED + fighter]:
        garble(core, fighter, order)


def board_step(core: Words, step: int) -> int:
    """The step on Bell's board that an order means."""
    return heading(core, step) if core[at.EXPERT] else step


def after_fighter(core: Words, fighter: int, to_fighter: Words) -> None:
    if not core[at.EXPERT] or core[at.FIGHTER_FATE + fighter] != IN_PLAY:
        return
    steered = core[at.FIGHTER_CUBE + fighter]
    if core[ex.JAMMED + fighter]:
        core[ex.JAMMED + fighter] = 0
        say(to_fighter, ex.SAY_JAMMED, fighter, steered, 0)
    core[at.FIGHTER_CUBE + fighter] = blown(core, steered, FOR_FIGHTER_DRIFT + fighter)
    if core[at.FIGHTER_CUBE + fighter] != steered:
        say(to_fighter, ex.SAY_FIGHTER_DRIFTED, fighter, core[at.FIGHTER_CUBE + fighter], 0)


def open_seal(core: Words, to_bomber: Words, to_fighter: Words) -> None:
    if core[at.SEALED_ROW]:
        say(to_bomber, ex.SAY_TARGET_WAS, core[at.SEALED_ROW], 0, 0)
        say(to_fighter, ex.SAY_TARGET_WAS, core[at.SEALED_ROW], 0, 0)
