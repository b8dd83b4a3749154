"""The core map: the name, address, readers and meaning of every word of state.

Each line reserves words as an assembler would, and MAP lists them for the core dump and the manual.
A side's report is a copy of the words that it may read, at the same addresses, so secrecy is decided here.
"""

from array import array

from firmware.codes import BOMBER, BOMBERS, BOTH, FIGHTER, FIGHTERS, GRIDS, NEITHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    Words = array[int]
else:
    Words = array

LARGEST_WORD = 0o7777
PAGE_WORDS = 128  # One PDP-8 page.
CORE_WORDS = 2 * PAGE_WORDS
MOST_STEPS = 12
PATH_WORDS = MOST_STEPS + 1
PACKED_WORDS = 3  # A step is one octal digit, so a word holds four.

MAP: "list[tuple[str, int, int, int, str]]" = []
READERS = bytearray(CORE_WORDS)


def reserve(name: str, words: int, readers: int, meaning: str, origin: int = 0) -> int:
    """Start-up only: give the next free words a name, and return their address."""
    address = origin or (MAP[-1][1] + MAP[-1][2] if MAP else 0)
    MAP.append((name, address, words, readers, meaning))
    for offset in range(words):
        READERS[address + offset] = readers
    return address


def new_words(count: int) -> Words:
    """Start-up only: make the core, an order or a report."""
    return array("h", [0] * count)


FUEL = reserve("FUEL", 1, BOTH, "moves that a bomber has after entering the Channel")
NEED = reserve("NEED", 1, BOTH, "bombers that must pass over one square of the target")
KILLS = reserve("KILLS", 1, BOTH, "most kills for one fighter")
STEPS = reserve("STEPS", 1, BOTH, "steps in a fighter's move")
BONUS = reserve("BONUS", 1, BOTH, "extra steps after a kill")
GRID_SIZE = reserve("GRID_SIZE", 1, BOTH, "side of a radar grid, in squares")
DAWN = reserve("DAWN", 1, BOTH, "the Bomber's last move, or 0 for an endless night")
EXPERT = reserve("EXPERT", 1, BOTH, "1 if a rule on the second page is on, and the core has that page")

AWAITED = reserve("AWAITED", 1, NEITHER, "the sides that owe an order; neither, once the game is over")
TURN = reserve("TURN", 1, BOTH, "moves that the Bomber has made; stops at 4095")
WINNER = reserve("WINNER", 1, BOTH, "the side that won, or 0")

BOMBER_FATE = reserve("BOMBER_FATE", BOMBERS, BOTH, "in play, destroyed or lost")
BOMBER_CUBE = reserve("BOMBER_CUBE", BOMBERS, BOMBER, "where each bomber is, or fell; 0 before set-up")
BOMBER_STEP = reserve("BOMBER_STEP", BOMBERS, BOMBER, "its last order")
BOMBER_FLOWN = reserve("BOMBER_FLOWN", BOMBERS, BOMBER, "its moves, counting the one into the Channel as the first")
BOMBER_OVER = reserve("BOMBER_OVER", BOMBERS, BOMBER, "bit r is set once it has been over row r of the target")
SEALED_ROW = reserve("SEALED_ROW", 1, BOMBER, "the only row of the target that counts, or 0 if all do")
CRASHES_HEARD = reserve("CRASHES_HEARD", 1, BOMBER, "fighters that the Bomber knows to be lost")

GRID = reserve("GRID", GRIDS, FIGHTER, "each grid's X and Y, as a cube at altitude 0; 0 before set-up")
FIGHTER_FATE = reserve("FIGHTER_FATE", FIGHTERS, FIGHTER, "in play or lost")
FIGHTER_CUBE = reserve("FIGHTER_CUBE", FIGHTERS, FIGHTER, "where each fighter is, or fell")
FIGHTER_KILLS = reserve("FIGHTER_KILLS", FIGHTERS, FIGHTER, "its kills")
FIGHTER_BONUS = reserve("FIGHTER_BONUS", FIGHTERS, FIGHTER, "extra steps that it may take this turn")
FIGHTER_ORDER = reserve("FIGHTER_ORDER", FIGHTERS * PACKED_WORDS, FIGHTER, "its order, packed, until overheard")
FIGHTER_PATH = reserve("FIGHTER_PATH", FIGHTERS * PATH_WORDS, FIGHTER, "the cubes that it last swept, then zeros")
FIGHTER_SEES = reserve("FIGHTER_SEES", FIGHTERS, FIGHTER, "bit b is set while it is shown bomber b")
CONTACT = reserve("CONTACT", BOMBERS, FIGHTER, "where radar shows each bomber, or 0")
CHANNEL_WARNING = reserve("CHANNEL_WARNING", 1, FIGHTER, "1 while a bomber is in the Channel")

# An order, at set-up: the Bomber's nine cubes, or the Fighter's two grids and then two cubes.
# In play: a step for each bomber, or MOST_STEPS words for each fighter, its steps and then zeros.
ORDER_WORDS = FIGHTERS * MOST_STEPS

# A report: an image of core with the other words left zero, then the messages.
FRESH = CORE_WORDS  # The referee sets it and the reader clears it, like a device's done flag.
MESSAGE_COUNT = FRESH + 1
MESSAGES = MESSAGE_COUNT + 1
MESSAGE_WORDS = 4
MOST_MESSAGES = 64
REPORT_WORDS = MESSAGES + MOST_MESSAGES * MESSAGE_WORDS


def load_bells_numbers(core: Words) -> None:
    """Clear the core for a new game. The host may change these numbers before it begins."""
    for address in range(len(core)):
        core[address] = 0
    core[FUEL] = 16
    core[NEED] = 5
    core[KILLS] = 4
    core[STEPS] = 4
    core[BONUS] = 2
    core[GRID_SIZE] = 4
