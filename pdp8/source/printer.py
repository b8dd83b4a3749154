"""One side's printer and its carriage."""

from pdp8.source.machine import device, pause
from pdp8.source.text import END, NUMBER, Text, character

CONSOLE = 0o6040
SECOND_LINE = 0o6410
TEST_FLAG, CLEAR_FLAG, PRINT = 1, 2, 6  # Add one of these to a printer's code to make an instruction.
COLUMNS = 72
NUL, LF, CR = b"\0\n\r"
OPEN, CLOSE, ZERO = b"()0"

unit: int
column: int


def attach(code: int) -> None:
    """Nobody knows where the carriage was left."""
    global unit
    unit = code
    new_line()


def send(code: int) -> None:
    """The flag is left clear, so that a raised one always means work for this task."""
    device(code, unit + PRINT)
    while not device(0, unit + TEST_FLAG):
        pause()
    device(0, unit + CLEAR_FLAG)


def new_line() -> None:
    """The two NULs give the carriage time to return."""
    global column
    send(CR)
    send(LF)
    send(NUL)
    send(NUL)
    column = 0


def put(code: int) -> None:
    global column
    if column == COLUMNS:
        new_line()
    send(code)
    column += 1


def write_numbered(text: Text, number: int) -> None:
    """The number is below 20."""
    place = 0
    while (code := character(text, place)) != END:
        if code == NUMBER:
            code = ZERO + number
            if number > 9:
                put(ZERO + 1)
                code -= 10
        put(code)
        place += 1


def write(text: Text) -> None:
    write_numbered(text, 0)


def close() -> None:
    put(CLOSE)
    new_line()
