"""One of a kiosk's teletypes, and telling whether anybody is still at it."""

import asyncio
import math
from collections.abc import Awaitable
from functools import partial
from typing import TypeVar

from serial_console import output
from serial_console.event_loop import first_of, now
from serial_console.seats.seat import Seat

Result = TypeVar("Result")
GRACE_SHARE = 1 / 3  # A visitor has this share of the idle time in which to answer the warning.
# One move or choice may last at most this many idle times. Without a limit, noise on a line would hold a table for
# ever.
MOST_IDLE_TIMES = 8
TEAR_OFF_LINES = 4


class WalkedAway(Exception):
    pass


class Station:
    def __init__(self, name: str, side: int, seat: Seat, idle_seconds: float) -> None:
        self.name = name
        self.side = side  # The side that this station plays in a duel.
        self.seat = seat
        self.activity = "idle"
        self.with_staff = False
        self._idle_seconds = idle_seconds

    @property
    def doing(self) -> str:
        return "with staff" if self.with_staff else self.activity

    @property
    def line_condition(self) -> str:
        return "down" if not self.seat.line.up else "reflecting" if self.seat.terminal.reflecting else "up"

    async def attended(self, job: Awaitable[Result], warn: bool = True, at_most: float = math.inf) -> Result:
        """Raises WalkedAway if the visitor leaves before the job is done. `at_most` shortens the idle time."""
        return await first_of(job, self._watch(warn, min(self._idle_seconds, at_most)))

    async def silence(self, seconds: float, start: float, deadline: float) -> None:
        """Wait until no key has been pressed for so long after the start, or until the deadline."""
        seat = self.seat
        while True:
            # Time spent waiting for the printer does not count as idle.
            due = min(max(start, seat.receiver.last_key_time, seat.sender.last_print_time) + seconds, deadline)
            if due <= now():
                return
            await asyncio.sleep(max(due - now(), 0.001))

    def log(self, news: str) -> None:
        output.warn(f"table {self.name}: {news}")

    def keep_saying(self, *lines: str) -> None:
        """Say these lines now, and again whenever the line comes back."""
        self.seat.reminder = partial(self.seat.say, *lines)
        self.seat.say(*lines)

    def clear(self) -> None:
        """Leave nothing of the last conversation."""
        self.seat.reminder = self.seat.line_state.watcher = None
        self.seat.terminal.forget_typing()
        self.seat.show([])

    def feed_paper(self) -> None:
        if self.seat.profile.hard_copy:
            self.seat.say(*[""] * TEAR_OFF_LINES)

    async def _watch(self, warn: bool, idle_seconds: float) -> Result:
        seat, start = self.seat, now()
        deadline = start + MOST_IDLE_TIMES * self._idle_seconds
        while True:
            await self.silence(idle_seconds, start, deadline)
            if seat.interruption:  # It has time limits of its own.
                await asyncio.wait([seat.interruption])
                if now() < deadline:
                    continue
            if not warn:
                raise WalkedAway
            keys, overdue = seat.receiver.keys_pressed, now() >= deadline
            seat.terminal.display.cut()
            seat.terminal.ring()
            seat.say("(TIME IS NEARLY UP. PLEASE ANSWER NOW)" if overdue else "(STILL THERE? PRESS ANY KEY TO STAY)")
            await first_of(seat.sender.printed(), asyncio.sleep(self._idle_seconds))
            await asyncio.sleep(GRACE_SHARE * self._idle_seconds)
            if overdue or seat.receiver.keys_pressed == keys:
                raise WalkedAway
