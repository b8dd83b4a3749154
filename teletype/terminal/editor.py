"""The line being typed."""

from collections.abc import Callable

from teletype.terminal.character_codes import BACKSPACE, CTRL_U, RUBOUT
from teletype.terminal.keyboard import ENTER

LONGEST_LINE = 256
OVERRUN = "\x80"  # This marks where keys were dropped, so that the halves of two lines are never taken for one answer.
ERASERS = (RUBOUT, BACKSPACE, "_")


class Cancelled(Exception):
    """The typist threw the line away."""


class BadLine(Exception):
    """The line is too long, or has lost keys. The text names the cause."""


class Editor:
    def __init__(self, echo: Callable[[str], None], erase: Callable[[], None]) -> None:
        self._echo = echo
        self._erase = erase
        self._fault = ""
        self.text = ""

    def press(self, key: str) -> str | None:
        """Take one key, and return the line if that ends it."""
        if key in (ENTER, CTRL_U):
            text, fault = self.text.strip(), self._fault
            self.clear()
            if key == CTRL_U or text.endswith("/"):
                raise Cancelled
            if fault:
                raise BadLine(fault)
            return text
        if key == OVERRUN:
            self._fault = "TOO FAST. TYPE THAT AGAIN"
        elif key in ERASERS:
            if self.text and not self._fault:
                self.text = self.text[:-1]
                self._erase()
        elif key >= " " or key == "\t":
            if len(self.text) < LONGEST_LINE:
                self.text += _capital(key)
                self._echo(self.text[-1])
            else:
                self._fault = f"LINE OVER {LONGEST_LINE} CHARACTERS"
        return None

    def clear(self) -> None:
        self.text = self._fault = ""


def _capital(key: str) -> str:
    """Return the key in upper case, unless that would turn a foreign letter into ASCII or into two letters.

    The capital of a German sharp s, for example, is SS, which would be read as two steps south.
    """
    capital = key.upper()
    return capital if len(capital) == 1 and capital.isascii() == key.isascii() else key
