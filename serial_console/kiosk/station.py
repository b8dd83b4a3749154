"""One of a kiosk's teletypes, and telling whether anybody is still at it."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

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
        self.activity = "idle"  # `himmelbett status` shows this.
        self._idle_seconds = idle_seconds

    async def attended(self, job: Awaitable[Result], warn: bool = True) -> Result:
        """Raises WalkedAway if the visitor leaves before the job is done."""
        return await first_of(job, self._watch(warn))

    def clear(self) -> None:
        """Leave nothing of the last conversation."""
        self.seat.reminder = self.seat.line_state.watcher = None
        self.seat.terminal.forget_typing()
        self.seat.show([])

    def feed_paper(self) -> None:
        if self.seat.profile.hard_copy:
            self.seat.say(*[""] * TEAR_OFF_LINES)

    async def _watch(self, warn: bool) -> Result:
        seat, start = self.seat, now()
        deadline = start + MOST_IDLE_TIMES * self._idle_seconds
        while True:
            # Time spent waiting for the printer does not count as idle.
            due = min(
                max(start, seat.receiver.last_key_time, seat.sender.last_print_time) + self._idle_seconds, deadline
            )
            if due > now():
                await asyncio.sleep(max(due - now(), 0.001))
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
