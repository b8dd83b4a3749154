"""Where the Fighter thinks the bombers are, and the layout of that belief in his memory.

A cloud is a list of cubes, each with the chance that a group of bombers is there. Bombers that were last seen together
share a cloud. The bombers that have never been seen share one further cloud, called the main force, which may still be
at base.

Every cloud is updated from the same evidence: the Channel warning, how this raid has been seen to fly, and the square
that it seems to be making for. A bomber gets its own cloud once it is seen, so a decoy does not make the Fighter forget
the main force.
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

# Addresses in `mind`, the array of integers.
CLOUD_OF = OWN
LAST_CUBE = CLOUD_OF + BOMBERS  # Where each bomber was last seen, and when.
LAST_TURN = LAST_CUBE + BOMBERS
BOMBER_ENTERED = LAST_TURN + BOMBERS
MEMBERS = BOMBER_ENTERED + BOMBERS
LENGTH = MEMBERS + CLOUDS
ENTERED = LENGTH + CLOUDS  # The latest turn on which each cloud's bombers can have been in the Channel.
WARNINGS = ENTERED + CLOUDS  # A bit for each recent turn, set if it had a Channel warning.
KILLS_KNOWN = WARNINGS + 1
MOVES_SEEN = KILLS_KNOWN + FIGHTERS  # Counts of the steps seen: east, vertical, sideways and held.
GRIDS_OVER = MOVES_SEEN + 4  # For each square, the grids that cover it.
RADAR_AHEAD = GRIDS_OVER + SQUARES
CUBE = RADAR_AHEAD + SQUARES
TOUCHED = CUBE + ENTRIES
PATHS = TOUCHED + MAIN_ROOM
MIND_WORDS = PATHS + 128

# Addresses in `odds`, the array of floats.
# Each cloud's chance of being in none of its cubes: still at base for the main force, and past stopping for the others.
ELSEWHERE = 0
LOOK = ELSEWHERE + CLOUDS
CHANCE = LOOK + 4
SUMS = CHANCE + ENTRIES  # Working space with a cell for each cube. It is all zero between uses.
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
