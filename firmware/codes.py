"""The meanings of the small numbers kept in core, orders and reports."""

# Sides. They are bits, so that one word can name either, both or neither.
NEITHER = 0
BOMBER = 1
FIGHTER = 2
BOTH = 3

BOMBERS = 9
FIGHTERS = 2
GRIDS = 2

# Steps, numbered as their letters sort, so that comparing two orders puts them in alphabetical order.
HOLD = 0
CLIMB = 1
DIVE = 2
EAST = 3
NORTH = 4
SOUTH = 5
WEST = 6

# Fates.
IN_PLAY = 0
DESTROYED = 1
LOST = 2

# The referee's answers to an order.
ACCEPTED = 0
OUT_OF_TURN = 1
BAD_CUBE = 2
BAD_GRID = 3
OUTSIDE_GRIDS = 4
BAD_STEP = 5
WRONG_STEP_COUNT = 6
BAD_TARGET = 7

# Messages, with the words that follow each. Aircraft are numbered from 0 here and from 1 on paper.
SAY_OVER_TARGET = 1  # bomber, row
SAY_IN_CHANNEL = 2
SAY_BOMBER_FELL = 3  # bomber, fate
SAY_OVERHEARD = 4  # the three words of a packed order
SAY_A_FIGHTER_LOST = 5
SAY_SEES = 6  # fighter, bomber, cube
SAY_FIGHTER_LOST = 7  # fighter
SAY_RESULT = 8  # winner, row of the target or 0
