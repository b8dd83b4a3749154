"""A Model 33's own paper tape reader, which DC1 starts and DC3 stops."""

from teletype.terminal.character_codes import DC1, DC3
from teletype.terminal.keyboard import ENTER
from teletype.terminal.terminal import Terminal

STOPPING_SECONDS = 1  # The reader sends a few more characters after it is told to stop.


class TapeReader:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._running = False
        self._stopped_at = float("-inf")
        # True if the waiting keys were typed by hand. Otherwise they are the start of the tape's next answer.
        self.by_hand = False

    def start(self) -> None:
        if not self._running:
            self._running, self.by_hand = True, False
            self._terminal.signal(DC1)

    def keys_came(self, keys: str, begin_a_line: bool, now: float) -> None:
        if begin_a_line:
            self.by_hand = not self._running and (keys == ENTER or now - self._stopped_at > STOPPING_SECONDS)
        if self._running and ENTER in keys:
            self._running, self._stopped_at = False, now
            self._terminal.signal(DC3)
