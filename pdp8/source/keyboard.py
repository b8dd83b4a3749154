"""One side's keys: the ring that they wait in, the line that they make, and reading that line."""

from firmware.core_map import LARGEST_WORD, Words, new_words
from pdp8.source import printer
from pdp8.source.printer import CR, LF, put
from pdp8.source.text import END, Text, character

TAB, BACKSPACE, CTRL_U, RUBOUT, SPACE, COMMA, ARROW, SLASH, LOST_KEYS = b"\t\b\x15\x7f ,_/#"
LOWER_CASE = 0o140
SEVEN_BITS = 0o177

# A side's array begins with the count of keys struck and the ring, which the interpreter fills.
RING_KEYS = 32
STRUCK = 0
RING = STRUCK + 1
TAKEN = RING + RING_KEYS
# Then comes the line, from 1. Spaces mean nothing, so each word only counts those after its character, for RUBOUT.
LINE = TAKEN + 1
LONGEST_LINE = 10  # No answer is so long, so a line that has been cut short is always refused.
GAP = SEVEN_BITS + 1

bomber_keys = new_words(LINE + 1 + LONGEST_LINE)
fighter_keys = new_words(LINE + 1 + LONGEST_LINE)

keys: Words
previous: int
length: int
cursor: int


def attach(words: Words) -> None:
    global keys, previous
    keys = words
    previous = keys[TAKEN] = 0


def keys_waiting() -> int:
    return keys[STRUCK] - keys[TAKEN] & LARGEST_WORD


def take_key() -> int:
    """If the ring has overflowed, all in it is dropped, and a character that spoils the line marks the place."""
    if keys_waiting() > RING_KEYS:
        keys[TAKEN] = keys[STRUCK]
        return LOST_KEYS
    place = keys[TAKEN] = keys[TAKEN] + 1 & LARGEST_WORD
    return keys[RING + (place & RING_KEYS - 1)] & SEVEN_BITS


def begin_line() -> None:
    global length, cursor
    length = cursor = 0
    keys[LINE] = 0


def edit(key: int) -> bool:
    """Take one key, and return whether it ends the line. A cancelled line is left empty."""
    global previous, length
    last = keys[LINE + length]
    after_cr = previous - CR
    previous = key
    if key == CR or (key == LF and after_cr) or key == CTRL_U:
        if key == CTRL_U or last & SEVEN_BITS == SLASH:
            length = 0
        return True
    if key == RUBOUT or key == BACKSPACE or key == ARROW:
        if last >= GAP:
            keys[LINE + length] -= GAP
        elif length:
            length -= 1
        else:
            return False
        put(ARROW)
    elif key == SPACE or key == COMMA or key == TAB:
        keys[LINE + length] += GAP
        put(key if key != TAB else SPACE)
        while key == TAB and printer.column & 7 != 2:
            put(SPACE)
    elif key > SPACE and length < LONGEST_LINE:
        if key >= LOWER_CASE:
            key -= SPACE
        length += 1
        keys[LINE + length] = key
        put(key)
    return False


def next_character() -> int:
    """Past the end of the line there are zeros."""
    global cursor
    cursor += 1
    return keys[LINE + cursor] & SEVEN_BITS if cursor <= length else 0


def begins(word: Text) -> bool:
    """If the line begins with the word, reading goes on after it."""
    global cursor
    while (code := character(word, cursor)) != END:
        if next_character() != code:
            cursor = 0
            return False
    return True


def next_of(choices: Text) -> int:
    """The place of the next character among the choices, or their number if it is not there."""
    key = next_character()
    place = 0
    while (code := character(choices, place)) != END and code != key:
        place += 1
    return place
