"""The rules that neither side controls: the direction of the raid, the wind, the cloud and engine trouble."""

from firmware import core_map as at
from firmware.codes import CLIMB, EAST, WEST
from firmware.core_map import Words
from firmware.expert import core_map as ex
from firmware.expert.dice import FOR_BOMBER_DRIFT, FOR_ENGINE, FOR_NIGHT, one_in, roll, shake
from firmware.space import CEILING, CHANNEL, after_step, altitude_of, column_of

WINDY_ALTITUDE = 6
DRIFT_ODDS = 4
ENGINE_ODDS = 72
CLIMBING_ENGINE_ODDS = 6
ENGINE_FUEL = 2


def forecast(core: Words) -> None:
    shake(core, FOR_NIGHT)
    core[ex.WIND_STEP] = (EAST + roll(core, 4)) * core[ex.WIND]
    core[ex.CLOUD_BASE] = (1 + roll(core, CEILING - 1)) * core[ex.WEATHER]


def heading(core: Words, step: int) -> int:
    """In the Pacific the board is turned round, so that west leads to the target."""
    return EAST + WEST - step if core[ex.PACIFIC] and (step == EAST or step == WEST) else step


def in_cloud(core: Words, cube: int) -> bool:
    return core[ex.CLOUD_BASE] != 0 and 0 <= altitude_of(cube) - core[ex.CLOUD_BASE] <= 1


def blown(core: Words, cube: int, purpose: int) -> int:
    """Return the cube where the wind leaves an aircraft. It can drift only at high altitude, and over land."""
    exposed = altitude_of(cube) >= WINDY_ALTITUDE and column_of(cube) > CHANNEL
    if core[ex.WIND] and exposed and one_in(core, purpose, DRIFT_ODDS):
        return after_step(cube, heading(core, core[ex.WIND_STEP]))
    return cube


def steer_and_drift(core: Words, bomber: int, step: int) -> int:
    flown = core[at.BOMBER_FLOWN + bomber]
    at_risk = core[ex.MALFUNCTION] and flown and not core[ex.ENGINE_FAILED] >> bomber & 1
    if at_risk and one_in(core, FOR_ENGINE + bomber, CLIMBING_ENGINE_ODDS if step == CLIMB else ENGINE_ODDS):
        core[ex.ENGINE_FAILED] |= 1 << bomber
        core[ex.BOMBER_NEWS + ex.TROUBLED] |= 1 << bomber
        core[at.BOMBER_FLOWN + bomber] = min(flown + ENGINE_FUEL, core[at.FUEL])

    steered = after_step(core[at.BOMBER_CUBE + bomber], heading(core, step))
    cube = blown(core, steered, FOR_BOMBER_DRIFT + bomber)
    if cube != steered:
        core[ex.BOMBER_NEWS + ex.DRIFTED] |= 1 << bomber
    return cube
