"""Where the expert rules join a turn of Bell's game, in the order that they come."""

from firmware import core_map as at
from firmware.codes import ACCEPTED, BOMBERS, FIGHTERS, IN_PLAY, LOST, SAY_FIGHTER_LOST
from firmware.core_map import MOST_STEPS, Words
from firmware.expert import core_map as ex
from firmware.expert.dice import FOR_FIGHTER_DRIFT, stir
from firmware.expert.electronics import BUNDLES, JAMS, can_drop, can_jam, drop_foil, garble, jam
from firmware.expert.elements import blown, forecast, heading
from firmware.fighters import fly_fighter
from firmware.radio import transmit
from firmware.reports import say
from firmware.space import ROWS


def begin_night(core: Words) -> None:
    core[ex.JAMS_LEFT] = JAMS * core[ex.JAMMING]
    core[ex.BUNDLES_LEFT] = BUNDLES * core[ex.WINDOW]
    forecast(core)


def seal_target(core: Words, order: Words) -> bool:
    """False if one is needed and none is given."""
    if core[ex.SEALED] and 1 <= order[ex.TARGET_ROW] <= ROWS:
        core[at.SEALED_ROW] = order[ex.TARGET_ROW]
    return core[ex.SEALED] == 0 or core[at.SEALED_ROW] != 0


def before_bombers(core: Words, order: Words) -> int:
    """The last check of the Bomber's order, and the first thing that it does."""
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


def after_bombers(core: Words, to_bomber: Words, to_fighter: Words) -> None:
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


def fly_by_expert_rules(core: Words, fighter: int, order: Words, to_fighter: Words) -> int:
    if core[ex.JAMMED + fighter]:
        garble(core, fighter, order)
    transmit(core, fighter, order)
    for place in range(MOST_STEPS):
        order[fighter * MOST_STEPS + place] = heading(core, order[fighter * MOST_STEPS + place])
    if fly_fighter(core, fighter, order) != IN_PLAY:
        return LOST
    steered = core[at.FIGHTER_CUBE + fighter]
    if core[ex.JAMMED + fighter]:
        core[ex.JAMMED + fighter] = 0
        say(to_fighter, ex.SAY_JAMMED, fighter, steered, 0)
    core[at.FIGHTER_CUBE + fighter] = blown(core, steered, FOR_FIGHTER_DRIFT + fighter)
    if core[at.FIGHTER_CUBE + fighter] != steered:
        say(to_fighter, ex.SAY_FIGHTER_DRIFTED, fighter, core[at.FIGHTER_CUBE + fighter], 0)
    return IN_PLAY


def open_seal(core: Words, to_bomber: Words, to_fighter: Words) -> None:
    if core[at.SEALED_ROW]:
        say(to_bomber, ex.SAY_TARGET_WAS, core[at.SEALED_ROW], 0, 0)
        say(to_fighter, ex.SAY_TARGET_WAS, core[at.SEALED_ROW], 0, 0)
