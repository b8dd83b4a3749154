"""The Bomber's set-up and move."""

from firmware import codes
from firmware import core_map as at
from firmware.codes import ACCEPTED, BOMBERS, DESTROYED, HOLD, IN_PLAY, LOST, WEST
from firmware.core_map import Words
from firmware.expert.hooks import bomber_escapes, bomber_reaches, flak_strikes, seal_target
from firmware.fighters import NOBODY, credit_kill, interceptor_at
from firmware.reports import say
from firmware.space import BASE, CHANNEL, GROUND, TARGET, column_of, in_sky, row_of


def place_bombers(core: Words, order: Words) -> int:
    for bomber in range(BOMBERS):
        if not in_sky(order[bomber]) or column_of(order[bomber]) != BASE:
            return codes.BAD_CUBE
    if not seal_target(core, order):
        return codes.BAD_TARGET
    for bomber in range(BOMBERS):
        core[at.BOMBER_CUBE + bomber] = order[bomber]
    return ACCEPTED


def check_bomber_steps(order: Words) -> int:
    for bomber in range(BOMBERS):
        if not HOLD <= order[bomber] <= WEST:
            return codes.BAD_STEP
    return ACCEPTED


def bombers_in_play(core: Words) -> int:
    """Bit b is set while bomber b is in play."""
    bombers = 0
    for bomber in range(BOMBERS):
        if core[at.BOMBER_FATE + bomber] == IN_PLAY:
            bombers |= 1 << bomber
    return bombers


def fuel_left(words: Words, bomber: int) -> int:
    """How many moves a bomber has left, according to core or to the Bomber's report.

    The move into the Channel starts the count, but uses no fuel itself.
    """
    flown = words[at.BOMBER_FLOWN + bomber]
    return words[at.FUEL] + 1 - flown if flown else words[at.FUEL]


def fly_bomber(core: Words, bomber: int, step: int, to_bomber: Words) -> int:
    """Resolve one bomber's step and return its fate. Each check comes in the order that the rules give."""
    start = core[at.BOMBER_CUBE + bomber]
    cube = bomber_reaches(core, bomber, step)
    core[at.BOMBER_STEP + bomber] = step
    if cube == GROUND:
        return LOST
    core[at.BOMBER_CUBE + bomber] = cube

    # Once it has been in the Channel every move burns fuel: holding does, and flying home does not refuel.
    if core[at.BOMBER_FLOWN + bomber] or column_of(cube) == CHANNEL:
        core[at.BOMBER_FLOWN + bomber] += 1

    if flak_strikes(core, bomber):
        return DESTROYED

    # The bombs go before the fighters strike, so a bomber shot down over the target still counts.
    if column_of(cube) == TARGET and not core[at.BOMBER_OVER + bomber] >> row_of(cube) & 1:
        core[at.BOMBER_OVER + bomber] |= 1 << row_of(cube)
        say(to_bomber, codes.SAY_OVER_TARGET, bomber, row_of(cube), 0)

    on_the_ground = cube == start and column_of(cube) == BASE
    fighter = NOBODY if on_the_ground else interceptor_at(core, cube)
    if fighter != NOBODY and not bomber_escapes(core, fighter, bomber, start):
        credit_kill(core, fighter)
        return DESTROYED

    return IN_PLAY if fuel_left(core, bomber) else LOST
