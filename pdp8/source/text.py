"""The words on the paper, packed two characters to a word. `#` stands for a number."""

from firmware import codes

Text = tuple[int, ...]

END = ord(" ") - 1  # Six bits hold the characters from here to the up arrow.
NUMBER = ord("#")


def packed(text: str) -> Text:
    """Start-up only."""
    sixes = [ord(character) - END for character in text] + [0, 0]
    return tuple(high << 6 | low for high, low in zip(sixes[::2], sixes[1::2], strict=False))


def character(text: Text, place: int) -> int:
    word = text[place >> 1]
    return (word & 0o77 if place & 1 else word >> 6) + END


NOTHING = packed("")
BOMBER_NAME = packed("BOMBER")
FIGHTER_NAME = packed("FIGHTER")
GREETING = packed("(HIMMELBETT. ")
YOU_ARE = packed("YOU ARE THE ")
OFFER_OF_HELP = packed(". TYPE ? FOR HELP")
GRIDS_PROMPT = packed("( X       Y       X       Y")
AIRCRAFT_PROMPT = packed("(#) ")
BONUS = packed("(KILL # EXTRA MOVES")
CONFIRM = packed("(RESIGN? YES OR NO) ")
AT_ANY_TIME = packed("(AT ANY TIME: WHERE, RESIGN")
RULE_LINES = (
    "(9 BOMBERS FLY EAST, AND WIN IF 5 REACH ONE SQUARE OF THE TARGET, T",
    "(EACH FIGHTER KILLS UP TO 4 THAT MOVE ONTO THE PATH IT HAS JUST FLOWN",
    "(X RUNS B 0 1..9 T. Y RUNS 1..9 SOUTHWARD. C CLIMBS, D DIVES",
    "(A FIGHTER IN RADAR GRID X Y SEES FROM X-1 Y-1 TO X+2 Y+2",
)
RULES = tuple(map(packed, RULE_LINES))

REFUSAL = packed("? ")
WAIT = packed("WAIT")
GIVE_BOMBER = packed("GIVE ROW AND ALTITUDE")
GIVE_GRIDS = packed("GIVE X Y X Y")
GIVE_FIGHTER = packed("GIVE X Y ALTITUDE")
ROW = packed("ROW")
ALTITUDE = packed("ALTITUDE")
GRID_X = packed("GRID X")
GRID_Y = packed("GRID Y")
TO = packed(" TO #")
OUTSIDE = packed("OUTSIDE YOUR GRIDS")
GIVE_STEP = packed("GIVE ONE OF N S E W C D H")
GIVE_STEPS = packed("GIVE #")
OR = packed(" OR #")
OF_STEPS = packed(" OF N S E W C D")

# How each message begins, by its code. The number is that of the aircraft.
_OPENINGS = {
    codes.SAY_OVER_TARGET: "BOMBER # OVER T",
    codes.SAY_IN_CHANNEL: "BOMBER IN CHANNEL",
    codes.SAY_BOMBER_FELL: "BOMBER # ",
    codes.SAY_OVERHEARD: "",
    codes.SAY_A_FIGHTER_LOST: "FIGHTER LOST",
    codes.SAY_SEES: "# SEES ",
    codes.SAY_FIGHTER_LOST: "FIGHTER # LOST",
    codes.SAY_RESULT: "",
}
OPENINGS = tuple(packed(words) if words else NOTHING for _, words in sorted(_OPENINGS.items()))
DESTROYED = packed("DESTROYED")
LOST = packed("LOST")
WINS = packed(" WINS")
TARGET = packed(". TARGET #")
AT = packed("# AT ")
SPACED = packed(" #")
FUEL = packed(", FUEL #")
KILLS = packed(", KILLS #")

COLUMNS = packed("B0123456789T")
FIGURES = packed("0123456789T")
STEPS = packed("HCDENSW")
TEN = packed("10")
ALL = packed("ALL")
BACK = packed("BACK")
WHERE = packed("WHERE")
RESIGN = packed("RESIGN")
QUERY = packed("?")
HELP = packed("HELP")
YES = packed("Y")
