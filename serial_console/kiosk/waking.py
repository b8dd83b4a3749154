"""Waiting at the invitation for a key, and making sense of what is typed with it."""

import asyncio
from collections.abc import Sequence

from serial_console.event_loop import now
from serial_console.seats.seat import Seat
from teletype.terminal.keyboard import ENTER

PAUSE_SECONDS = 0.7  # Keys that come closer together than this are taken as one burst.
LONGEST_BURST_SECONDS = 4
HELP = ("?", "HELP")


class Waking:
    """The first key may begin a choice, or may be just "any key". A first line that is no choice is dropped."""

    def __init__(self, seat: Seat, choices: Sequence[str], commands: Sequence[str]) -> None:
        """A choice may be shortened, but a command must be typed in full."""
        self._seat = seat
        self._choices = choices
        self._commands = commands
        self._in_first_line = False
        self._begins_with_waking_key = False

    async def wait(self) -> str:
        """Wait for a visitor, and return his choice if he has already typed one and pressed Return."""
        terminal = self._seat.terminal
        await self._burst()
        if self._seat.profile.echo != "host":
            terminal.display.forget_carriage()  # The terminal has printed those keys by itself.
        keys, first = terminal.take_keys(), True
        while ENTER in keys:
            line, _, keys = keys.partition(ENTER)
            if word := self._meaning(line, after_any_key=first):
                terminal.put_keys(keys)
                return word
            first = False
        kept = next(filter(self._begins_word, _readings(keys, after_any_key=first)), "")
        terminal.put_keys(kept)
        self._in_first_line = first
        self._begins_with_waking_key = bool(kept) and kept == keys.upper()
        return ""

    def screen(self, line: str) -> str | None:
        """Pass on each line typed at a prompt, unless it ends the first line and that is no choice."""
        first, self._in_first_line = self._in_first_line, False
        if not first or line in HELP:
            return line
        return self._meaning(line, self._begins_with_waking_key) or None

    async def _burst(self) -> None:
        receiver = self._seat.receiver
        await receiver.any_key()
        deadline = now() + LONGEST_BURST_SECONDS
        while (seconds := min(receiver.last_key_time + PAUSE_SECONDS, deadline) - now()) > 0:
            await asyncio.sleep(max(seconds, 0.001))

    def _meaning(self, line: str, after_any_key: bool) -> str:
        for text in _readings(line, after_any_key):
            words = [text] if text in self._commands else [word for word in self._choices if word.startswith(text)]
            if len(words) == 1:
                return words[0]
        return ""

    def _begins_word(self, text: str) -> bool:
        return any(word.startswith(text) for word in (*self._choices, *self._commands))


def _readings(keys: str, after_any_key: bool) -> list[str]:
    """List what the keys may have been meant as: all of them, or all but the first."""
    return [text for start in range(1 + after_any_key) if (text := keys[start:].strip().upper())]
