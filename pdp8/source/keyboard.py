"""One side's keys: the ring that they wait in, the line that they make, and reading that line."""

from firmware.core_map import LARGEST_WORD, Words, new_words
from pdp8.source import printer
from pdp8.source.printer import CR, LF, put
from pdp8.source.text import END, Text, character

TAB, BACKSPACE, CTRL_U, RUBOUT, SPACE, COMMA, ARROW, SLASH, LOST_KEYS = b"\t\b\x15\x7f ,_/#"
ESCAPE, BRACKET, KEYPAD, LOWEST_FINAL = b"\x1b[O@"
LOWER_CASE = 0o140
SEVEN_BITS = 0o177
FIRST_TAB_STOP, TAB_WIDTH = 2, 8

# A side's array begins with the count of keys struck and the ring, which the interpreter fills.
RING_KEYS = 64
STRUCK = 0
RING = STRUCK + 1
TAKEN = RING + RING_KEYS
# Then comes the line, from 1. Spaces mean nothing, so each word only counts those after its character, for RUBOUT.
LINE = TAKEN + 1
LONGEST_LINE = 10  # No answer is so long, so a line that has been cut short is always refused.
GAP = SEVEN_BITS + 1

bomber_keys = new_words(LINE + 1 + LONGEST_LINE)
fighter_keys = new_words(LINE + 1 + LONGEST_LINE)

TYPING, CANCELLED, ENDED = range(3)

keys: Words
escaping: int
previous: int
length: int
cursor: int


def attach(words: Words) -> None:
    global keys, previous, escaping
    keys = words
    previous = escaping = keys[TAKEN] = 0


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


def press(key: int) -> int:
    """Take one key, and return the state of the line. An escape sequence, such as an arrow key's, is swallowed."""
    global previous, escaping
    before = previous
    previous = key
    if escaping and key >= SPACE:
        escaping = key < LOWEST_FINAL or (before == ESCAPE and (key == BRACKET or key == KEYPAD))
        return TYPING
    escaping = key == ESCAPE
    if key == CR or (key == LF and before != CR):
        return CANCELLED if keys[LINE + length] & SEVEN_BITS == SLASH else ENDED
    if key == CTRL_U:
        return CANCELLED
    edit(key)
    return TYPING


def edit(key: int) -> None:
    global length
    if key == RUBOUT or key == BACKSPACE or key == ARROW:
        if keys[LINE + length] >= GAP:
            keys[LINE + length] -= GAP
        elif length:
            length -= 1
        else:
            return
        put(ARROW)
    elif key == SPACE or key == COMMA or key == TAB:
        keys[LINE + length] = keys[LINE + length] + GAP & LARGEST_WORD
        put(key if key != TAB else SPACE)
        while key == TAB and printer.column & TAB_WIDTH - 1 != FIRST_TAB_STOP:
            put(SPACE)
    elif key > SPACE and length < LONGEST_LINE:
        if key >= LOWER_CASE:
            key -= SPACE
        length += 1
        keys[LINE + length] = key
        put(key)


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
