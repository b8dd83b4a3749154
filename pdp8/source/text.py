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
GREETING = packed("HIMMELBETT. YOU ARE THE ")
OFFER_OF_HELP = packed(". TYPE ? FOR HELP")
GRIDS_PROMPT = packed(" X       Y       X       Y")
AIRCRAFT_PROMPT = packed("(#) ")
BONUS = packed("KILL 2 EXTRA MOVES")
CONFIRM = packed("(RESIGN? YES OR NO) ")

WAIT = packed("? WAIT")
BAD_BOMBER = packed("? ROW AND ALTITUDE, EACH 1 TO 9")
BAD_GRIDS = packed("? GRID X 2 TO 8, Y 2 TO 7")
BAD_FIGHTER = packed("? X Y IN A GRID, ALTITUDE 1 TO 9")
BAD_STEP = packed("? ONE OF N S E W C D H")
BAD_STEPS = packed("? GIVE 4 OF N S E W C D")

# How each message begins, by its code. The number is that of the aircraft.
OPENINGS = {
    codes.SAY_OVER_TARGET: "BOMBER # OVER T",
    codes.SAY_IN_CHANNEL: "BOMBER IN CHANNEL",
    codes.SAY_BOMBER_FELL: "BOMBER # ",
    codes.SAY_OVERHEARD: "",
    codes.SAY_A_FIGHTER_LOST: "FIGHTER LOST",
    codes.SAY_SEES: "# SEES ",
    codes.SAY_FIGHTER_LOST: "FIGHTER # LOST",
    codes.SAY_RESULT: "",
}
MESSAGES = tuple(packed(OPENINGS[code]) if OPENINGS[code] else NOTHING for code in sorted(OPENINGS))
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
ALL = packed("ALL")
WHERE = packed("WHERE")
RESIGN = packed("RESIGN")
YES = packed("Y")
