"""Where the Fighter thinks the whole raid is.

Bombers last seen together share a cloud: a list of cubes, each with its chance. All those never seen share one more,
the main force, which may still be at base. The clouds are tied together by the Channel warning, by how this raid has
been seen to fly, and by the one square that it must be making for. A decoy has its own cloud, and leaves the main force
in mind.
"""

from firmware.codes import BOMBERS, FIGHTERS
from firmware.core_map import Words
from tactics.players.mind import OWN, Chances
from tactics.players.tables import CUBES, HORIZON, SQUARES, WINDOW

MAIN = BOMBERS  # The last cloud, which has more room.
CLOUDS = MAIN + 1
ROOM = 200
MAIN_ROOM = 1200
ENTRIES = MAIN * ROOM + MAIN_ROOM
NO_CLOUD = -1

# In the mind.
CLOUD_OF = OWN
LAST_CUBE = CLOUD_OF + BOMBERS  # Where each bomber was last seen, and when.
LAST_TURN = LAST_CUBE + BOMBERS
BOMBER_ENTERED = LAST_TURN + BOMBERS
MEMBERS = BOMBER_ENTERED + BOMBERS
LENGTH = MEMBERS + CLOUDS
ENTERED = LENGTH + CLOUDS  # The latest turn on which it can have been in the Channel.
WARNINGS = ENTERED + CLOUDS  # A bit for each recent turn.
KILLS_KNOWN = WARNINGS + 1
MOVES_SEEN = KILLS_KNOWN + FIGHTERS  # East, vertical, sideways, held.
GRIDS_OVER = MOVES_SEEN + 4  # For each square.
RADAR_AHEAD = GRIDS_OVER + SQUARES
CUBE = RADAR_AHEAD + SQUARES
TOUCHED = CUBE + ENTRIES
PATHS = TOUCHED + MAIN_ROOM
MIND_WORDS = PATHS + 128

# Among the chances.
ELSEWHERE = 0  # For the main force, at base. For the others, past stopping.
LOOK = ELSEWHERE + CLOUDS
CHANCE = LOOK + 4
SUMS = CHANCE + ENTRIES  # A cell for each cube, all zero between uses.
PRIZE = SUMS + CUBES
STANCE = PRIZE + CUBES
HOPE = STANCE + CUBES  # For each number of steps left, a window of cubes around a fighter.
CHANCE_WORDS = HOPE + HORIZON * len(WINDOW)


def add(mind: Words, odds: Chances, cloud: int, cube: int, chance: float) -> None:
    length = mind[LENGTH + cloud]
    if length < (MAIN_ROOM if cloud == MAIN else ROOM):
        mind[CUBE + cloud * ROOM + length] = cube
        odds[CHANCE + cloud * ROOM + length] = chance
        mind[LENGTH + cloud] = length + 1


def total(mind: Words, odds: Chances, cloud: int) -> float:
    whole = odds[ELSEWHERE + cloud]
    for entry in range(cloud * ROOM, cloud * ROOM + mind[LENGTH + cloud]):
        whole += odds[CHANCE + entry]
    return whole


def pin(mind: Words, odds: Chances, cloud: int, cube: int) -> None:
    mind[LENGTH + cloud] = 0
    odds[ELSEWHERE + cloud] = 0.0
    add(mind, odds, cloud, cube, 1.0)
