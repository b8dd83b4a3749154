"""What a plan consists of. A plan is a row of small integers, so that the analysis can breed them."""

from typing import NamedTuple

from firmware.codes import BOMBER, FIGHTER
from tactics.players.mind import PLAN


class Gene(NamedTuple):
    name: str
    lowest: int
    highest: int
    usual: int


GENES: dict[int, list[Gene]] = {BOMBER: [], FIGHTER: []}


def _gene(side: int, name: str, lowest: int, highest: int, usual: int) -> int:
    """Add a gene to a side's plan, and return its address in `mind`."""
    GENES[side].append(Gene(name, lowest, highest, usual))
    return PLAN + len(GENES[side]) - 1


# The Bomber's plan. Shares are in percent.
AIM_SHIFT = _gene(BOMBER, "aim_shift", -4, 4, 0)  # Rows between its target and the one nearest to all the bombers.
LAUNCH_JITTER = _gene(BOMBER, "launch_jitter", 0, 14, 0)  # The later flights all wait up to so many more turns.
RUSH = _gene(BOMBER, "rush", 0, 1, 0)  # Everyone takes off once the fighters have made a kill.
VERTICAL = _gene(BOMBER, "vertical", 0, 100, 60)  # How a jink is chosen: the weights of each kind.
SIDEWAYS = _gene(BOMBER, "sideways", 0, 100, 30)
HOLDING = _gene(BOMBER, "holding", 0, 100, 10)
SHYNESS = _gene(BOMBER, "shyness", 0, 100, 50)  # How strongly it prefers the side away from a fighter.
ALARM = _gene(BOMBER, "alarm", 0, 100, 30)  # How strongly eastward orders suggest that a fighter is chasing.
SUSPICION = _gene(BOMBER, "suspicion", 0, 100, 40)  # How readily it assumes that fighters are near its bombers.
BY_EAR = _gene(BOMBER, "by_ear", 0, 1, 1)  # After a kill, swerve round the column where fighters seem to be.
# The chance of swerving to the side that a fighter has just swept.
AFTER_LOOK = _gene(BOMBER, "after_look", 0, 100, 50)
LISTENS = _gene(BOMBER, "listens", 0, 1, 1)

FLIGHTS = 3
FLIGHT = PLAN + len(GENES[BOMBER])
FLIGHT_GENES = (
    Gene("size", 0, 9, 3),  # The last flight has whoever is left.
    Gene("row", 0, 9, 0),  # 0 is any.
    Gene("row_scatter", 0, 4, 0),
    Gene("altitude", 0, 9, 0),  # 0 is any.
    Gene("altitude_step", 0, 4, 0),  # The difference in altitude between its members. 0 makes a stack.
    Gene("launch", 0, 16, 0),
    Gene("stagger", 0, 4, 0),  # Turns between its members.
    Gene("loiter", 0, 16, 0),  # Moves spent as a decoy...
    Gene("loiter_column", 0, 6, 0),  # ...in this column, where 0 is the Channel.
    Gene("weave", 0, 80, 10),  # The chance of a jink at any time...
    Gene("weave_from", 0, 9, 0),  # ...from this column on.
    Gene("dodge", 0, 100, 50),  # The further chance when a fighter is thought near.
    Gene("together", 0, 1, 0),  # Its members jink alike.
    Gene("close_up", 0, 10, 8),  # The column from which it turns towards the target's row.
    Gene("swerve", 0, 100, 0),  # The chance that it steps out of its row to pass a patrol...
    Gene("swerve_column", 1, 9, 3),  # ...in this column...
    Gene("swerve_spread", 0, 4, 1),  # ...or up to so many more...
    Gene("swerve_length", 1, 4, 1),  # ...for so many columns.
)
SIZE, ROW, ROW_SCATTER, ALTITUDE, ALTITUDE_STEP, LAUNCH, STAGGER = range(7)
LOITER, LOITER_COLUMN, WEAVE, WEAVE_FROM, DODGE, TOGETHER, CLOSE_UP = range(7, 14)
SWERVE, SWERVE_COLUMN, SWERVE_SPREAD, SWERVE_LENGTH = range(14, len(FLIGHT_GENES))
FLIGHT_WORDS = len(FLIGHT_GENES)
GENES[BOMBER] += [gene._replace(name=f"{flight}_{gene.name}") for flight in "abc" for gene in FLIGHT_GENES]

# The Fighter's plan: where he puts things.
GRID_X = _gene(FIGHTER, "north_x", 2, 8, 3)
_gene(FIGHTER, "south_x", 2, 8, 3)
GRID_Y = _gene(FIGHTER, "north_y", 2, 7, 2)
_gene(FIGHTER, "south_y", 2, 7, 7)
HOME_ALTITUDE = _gene(FIGHTER, "north_altitude", 1, 9, 5)
_gene(FIGHTER, "south_altitude", 1, 9, 5)
HOMING = _gene(FIGHTER, "homing", 0, 100, 20)

# What he expects of a raid. Each comment that begins "That" describes a chance, in percent.
ROW_ODDS = _gene(FIGHTER, "edge_rows", 1, 100, 50)
_gene(FIGHTER, "rows_2_and_8", 1, 100, 20)
_gene(FIGHTER, "rows_3_and_7", 1, 100, 20)
_gene(FIGHTER, "rows_4_and_6", 1, 100, 20)
_gene(FIGHTER, "middle_row", 1, 100, 50)
EXTREME_ALTITUDES = _gene(FIGHTER, "extreme_altitudes", 50, 250, 100)
FIRST_LAUNCH = _gene(FIGHTER, "first_launch", 5, 95, 40)  # That a new warning is the main force.
LATER_LAUNCH = _gene(FIGHTER, "later_launch", 2, 60, 15)  # That it slips over while a warning goes on.
LINGERING = _gene(FIGHTER, "lingering", 0, 70, 15)
LURKING = _gene(FIGHTER, "lurking", 0, 50, 10)  # That it is waiting over the coast, after the warning has stopped.
DAWDLING = _gene(FIGHTER, "dawdling", 0, 60, 5)  # That an unseen bomber holds.
STRAYING = _gene(FIGHTER, "straying", 0, 50, 8)  # That an unseen bomber jinks.
COMPANY = _gene(FIGHTER, "company", 0, 100, 30)  # That the unseen are near one that turns up.
JINKING = _gene(FIGHTER, "jinking", 2, 70, 25)  # That one on radar jinks, until he has seen how they fly...
OPEN_MIND = _gene(FIGHTER, "open_mind", 1, 100, 20)  # ...and how fast he learns.
BLIND_JINKING = _gene(FIGHTER, "blind_jinking", 20, 200, 100)  # The same outside the grids, as a share of that.
CONVERGING = _gene(FIGHTER, "converging", 0, 100, 50)

# What he thinks things are worth, on a scale where a sure kill is 100.
UNSEEN = _gene(FIGHTER, "unseen", 5, 200, 70)
MAIN_FORCE = _gene(FIGHTER, "main_force", 50, 400, 150)  # While the unseen are enough to win by themselves.
COVERED = _gene(FIGHTER, "covered", 0, 100, 50)  # An unseen bomber that radar will have a chance at.
LATE = _gene(FIGHTER, "late", 0, 30, 5)  # The extra worth of a bomber for each column that it has come.
OVER_TARGET = _gene(FIGHTER, "over_target", 0, 100, 20)
LOOK_FOR_UNSEEN = _gene(FIGHTER, "look_for_unseen", 0, 150, 30)
# The extra worth of seeing a bomber with no more radar ahead of it.
LAST_LOOK = _gene(FIGHTER, "last_look", 0, 200, 50)
LOOK_AGAIN = _gene(FIGHTER, "look_again", 0, 100, 20)
# The worth of looking into a grid that the other fighter watches.
SECOND_LOOK = _gene(FIGHTER, "second_look", 0, 100, 30)
POSITION = _gene(FIGHTER, "position", 0, 150, 40)  # The worth of ending a move near the bombers...
REACH = _gene(FIGHTER, "reach", 40, 92, 75)  # ...and the share of that which is left for each step away.
ELBOW_ROOM = _gene(FIGHTER, "elbow_room", 0, 100, 40)
CAPRICE = _gene(FIGHTER, "caprice", 0, 100, 20)  # Random variation, so that his sweeps cannot be foretold.
