"""Characters in, keys out: every line ending becomes ENTER, and escape sequences vanish."""

from teletype.terminal.codes import CTRL_C, ESCAPE, NUL

ENTER = "\r"
ESCAPE_SECONDS = 1.0  # A lone ESC must not swallow a key typed much later.
PADDING_SECONDS = 0.02
PADDING_CHARACTERS = 2.5


class Keyboard:
    def __init__(self, character_seconds: float) -> None:
        self._padding_seconds = max(PADDING_SECONDS, PADDING_CHARACTERS * character_seconds)
        self._last_time = float("-inf")
        self._last = ""
        self._sequence = ""

    def key(self, character: str, now: float) -> str:
        """The key that this character completes, or nothing."""
        pause, self._last_time = now - self._last_time, now
        if character == NUL:
            # BREAK arrives as NULs, but so does the padding that follows close behind a key.
            return CTRL_C if pause > self._padding_seconds else ""
        last, self._last = self._last, character
        if pause > ESCAPE_SECONDS:
            self._sequence = ""
        if self._sequence and character >= " ":
            self._continue_sequence(character)
            return ""
        self._sequence = ESCAPE if character == ESCAPE else ""
        if character == ESCAPE or (character == "\n" and last == "\r"):
            return ""
        return ENTER if character == "\n" else character

    def _continue_sequence(self, character: str) -> None:
        if self._sequence == ESCAPE:
            self._sequence = character if character in "[O?" else ""  # A VT52's keypad sends ESC ?.
        elif self._sequence != "[" or character >= "@":
            self._sequence = ""
