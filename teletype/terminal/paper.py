"""A roll of paper and its carriage. Text waits here as text, so that a print-out can be cut short at any point."""

from collections import deque
from collections.abc import Sequence
from enum import Enum, auto

from teletype.terminal.codes import BACKSPACE, SHIFT_TO_FIGURES, SHIFT_TO_LETTERS, Code
from teletype.terminal.display import fit
from teletype.terminal.profiles import Profile
from teletype.view import View

FRESH_LINE = "\v"  # A new line, unless the carriage is already at the start of one.
FIRST_TAB_STOP = 2
TAB_WIDTH = 8
MOST_BACKLOG = 32_000  # Nearly an hour of Teletype. Beyond it nobody is reading, and the oldest text goes.


class Kind(Enum):
    ESSENTIAL = auto()
    CUTTABLE = auto()
    STRUCK = auto()


class Paper:
    def __init__(self, profile: Profile, code: Code) -> None:
        self._profile = profile
        self._code = code
        self._queue: deque[tuple[str, Kind]] = deque(maxlen=MOST_BACKLOG)
        self._column = 0
        self._echoing_figures = False

    @property
    def backlog(self) -> int:
        return len(self._queue)

    def say(self, lines: Sequence[str], cuttable: bool) -> None:
        self._add(FRESH_LINE)
        for line in lines:
            for piece in fit(line, self._profile.columns):
                self._add(piece + "\n", Kind.CUTTABLE if cuttable else Kind.ESSENTIAL)
        self._add(FRESH_LINE)

    def show(self, view: View | None) -> None:
        """Paper has no standing board: the player asks for a MAP."""

    def prompt(self, text: str) -> None:
        # The shift goes before the last space, so that it has happened by the time the prompt looks complete.
        words = text.rstrip(" ")
        self._add(FRESH_LINE + words + (SHIFT_TO_LETTERS if text else "") + text[len(words) :])
        self._echoing_figures = False

    def echo(self, text: str, struck: bool) -> None:
        for character in text:
            self._add(character if character < "`" else "?", Kind.STRUCK if struck else Kind.ESSENTIAL)
            if character != " ":
                self._echoing_figures = not character.isalpha()
            elif self._echoing_figures and not struck:
                self._add(SHIFT_TO_FIGURES)  # Keeps a printer that unshifts on a space in step with the decoder.

    def erase(self, struck: bool) -> None:
        # The left arrow of a Model 33 has the code of the underscore.
        self.echo("_" if self._profile.hard_copy else BACKSPACE, struck)

    def end_line(self) -> None:
        self._add("\n")

    def cut(self) -> None:
        self._queue = deque((entry for entry in self._queue if entry[1] is not Kind.CUTTABLE), MOST_BACKLOG)

    def reset(self) -> None:
        self._queue.clear()
        self._code.struck()

    def control(self, key: str) -> bool:
        return False

    def next_codes(self) -> bytes:
        while self._queue:
            character, kind = self._queue.popleft()
            codes = self._strike_by_hand(character) if kind is Kind.STRUCK else self._print(character)
            if codes:
                return codes
        return b""

    def _add(self, text: str, kind: Kind = Kind.ESSENTIAL) -> None:
        self._queue.extend((character, kind) for character in text)

    def _print(self, character: str) -> bytes:
        if character == "\n" or (character == FRESH_LINE and self._column):
            return self._new_line()
        if character == "\t":
            return b"".join(self._print(" ") for _ in range(self._tab_spaces()))
        if character == BACKSPACE:
            if not self._column:
                return b""
            self._column -= 1
            return b"".join(map(self._code.encode, "\b \b"))
        if character < " ":
            return b"" if character == FRESH_LINE else self._code.encode(character)
        wrap = self._new_line() if self._column >= self._profile.columns else b""
        self._column += 1
        return wrap + self._code.encode(character)

    def _strike_by_hand(self, character: str) -> bytes:
        self._code.struck()
        self._column += character >= " "
        return self._new_line() if self._column >= self._profile.columns else b""

    def _tab_spaces(self) -> int:
        return TAB_WIDTH - (self._column - FIRST_TAB_STOP) % TAB_WIDTH

    def _new_line(self) -> bytes:
        self._column = 0
        return self._code.encode("\r") + self._code.encode("\n") + self._code.fill
