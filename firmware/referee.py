"""The game from start to finish: once the rules are in core, `begin`, then `submit` each order until nobody is awaited.

A refused order returns a code and changes nothing. An accepted one rewrites the report of each side with news.
"""

from firmware import codes
from firmware import core_map as at
from firmware.bombers import bombers_in_play, check_bomber_steps, fly_bomber, place_bombers
from firmware.codes import ACCEPTED, BOMBER, BOMBERS, BOTH, FIGHTER, FIGHTERS, IN_PLAY, NEITHER
from firmware.core_map import LARGEST_WORD, Words
from firmware.expert.hooks import after_bombers, after_fighter, before_bombers, before_fighter, begin_night, open_seal
from firmware.fighters import check_fighter_steps, fighters_lost, fly_fighter, place_fighters
from firmware.radar import bomber_in_channel, scan
from firmware.radio import overhear, transmit
from firmware.reports import begin_report, finish_report, say
from firmware.verdict import bombed_row, winner


def begin(core: Words, to_bomber: Words, to_fighter: Words) -> None:
    core[at.AWAITED] = BOTH
    begin_night(core)
    begin_report(to_bomber)
    begin_report(to_fighter)
    tell_both(core, to_bomber, to_fighter)


def submit(core: Words, side: int, order: Words, to_bomber: Words, to_fighter: Words) -> int:
    if side == BOTH or not core[at.AWAITED] & side:
        return codes.OUT_OF_TURN
    if not core[at.BOMBER_CUBE] or not core[at.GRID]:
        return set_up(core, side, order, to_bomber if side == BOMBER else to_fighter)
    if side == BOMBER:
        return move_bombers(core, order, to_bomber, to_fighter)
    return move_fighters(core, order, to_fighter)


def resign(core: Words, side: int, to_bomber: Words, to_fighter: Words) -> int:
    if core[at.WINNER]:
        return codes.OUT_OF_TURN
    core[at.WINNER] = BOTH - side
    begin_report(to_bomber)
    begin_report(to_fighter)
    tell_both(core, to_bomber, to_fighter)
    return ACCEPTED


def set_up(core: Words, side: int, order: Words, report: Words) -> int:
    answer = place_bombers(core, order) if side == BOMBER else place_fighters(core, order)
    if answer == ACCEPTED:
        core[at.AWAITED] = core[at.AWAITED] - side or BOMBER
        finish_report(core, side, report)
    return answer


def move_bombers(core: Words, order: Words, to_bomber: Words, to_fighter: Words) -> int:
    answer = check_bomber_steps(order) or before_bombers(core, order)
    if answer != ACCEPTED:
        return answer
    begin_report(to_bomber)
    begin_report(to_fighter)
    if core[at.TURN] < LARGEST_WORD:  # The Bomber may wait at base for ever.
        core[at.TURN] += 1

    flying = bombers_in_play(core)
    for bomber in range(BOMBERS):
        if flying >> bomber & 1:
            core[at.BOMBER_FATE + bomber] = fly_bomber(core, bomber, order[bomber], to_bomber)
    core[at.WINNER] = winner(core)

    core[at.CHANNEL_WARNING] = 1 if not core[at.WINNER] and bomber_in_channel(core) else 0
    if core[at.CHANNEL_WARNING]:
        say(to_fighter, codes.SAY_IN_CHANNEL, 0, 0, 0)
    for bomber in range(BOMBERS):
        if flying >> bomber & 1 and core[at.BOMBER_FATE + bomber] != IN_PLAY:
            say(to_bomber, codes.SAY_BOMBER_FELL, bomber, core[at.BOMBER_FATE + bomber], 0)
            say(to_fighter, codes.SAY_BOMBER_FELL, bomber, core[at.BOMBER_FATE + bomber], 0)
    overhear(core, to_bomber)
    if not core[at.WINNER]:
        scan(core, to_fighter)
    after_bombers(core, to_bomber, to_fighter)

    # With both fighters lost the Bomber still has to get there.
    core[at.AWAITED] = FIGHTER if fighters_lost(core) < FIGHTERS else BOMBER
    tell_both(core, to_bomber, to_fighter)
    return ACCEPTED


def move_fighters(core: Words, order: Words, to_fighter: Words) -> int:
    answer = check_fighter_steps(core, order)
    if answer != ACCEPTED:
        return answer
    begin_report(to_fighter)
    for fighter in range(FIGHTERS):
        if core[at.FIGHTER_FATE + fighter] == IN_PLAY:
            before_fighter(core, fighter, order)
            transmit(core, fighter, order)
            core[at.FIGHTER_FATE + fighter] = fly_fighter(core, fighter, order)
            after_fighter(core, fighter, to_fighter)
            if core[at.FIGHTER_FATE + fighter] != IN_PLAY:
                say(to_fighter, codes.SAY_FIGHTER_LOST, fighter, 0, 0)
    core[at.AWAITED] = BOMBER
    finish_report(core, FIGHTER, to_fighter)
    return ACCEPTED


def tell_both(core: Words, to_bomber: Words, to_fighter: Words) -> None:
    if core[at.WINNER]:
        core[at.AWAITED] = NEITHER
        open_seal(core, to_bomber, to_fighter)
        say(to_bomber, codes.SAY_RESULT, core[at.WINNER], bombed_row(core), 0)
        say(to_fighter, codes.SAY_RESULT, core[at.WINNER], bombed_row(core), 0)
    finish_report(core, BOMBER, to_bomber)
    finish_report(core, FIGHTER, to_fighter)
