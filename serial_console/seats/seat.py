"""A seat: a terminal on a line, driven by the clock. It runs whatever conversation it is given."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Protocol

from serial_console.errors import warn
from serial_console.lines.line import Line
from serial_console.seats.outages import Outages
from serial_console.seats.tape_reader import TapeReader
from teletype.conversation import WAITING, Refusal
from teletype.game.view import View
from teletype.terminal.profiles import Profile
from teletype.terminal.terminal import Terminal

LONG_WAIT_SECONDS = 20  # After this a player may have looked away, so the bell calls him back.
STUCK_SECONDS = 10
LOGGED_FLAPS = 2
SETTLE_SECONDS = 0.02
DELIVERY_SECONDS = 2
DELIVERY_POLL_SECONDS = 0.01
REFLECTION_REMEDY = (
    "sends our own output back. For a current loop add echo=loop to the seat; "
    "for socat give both ends raw,echo=0; on a terminal or modem turn remote echo off"
)


class Tap(Protocol):
    """Sees the codes that go out, and takes those that come in."""

    def sent(self, codes: bytes) -> None: ...

    def received(self, codes: bytes) -> None: ...


class Seat:
    def __init__(
        self, name: str, line: Line, profile: Profile, coach: bool = False, reader: bool = False, logged: bool = True
    ) -> None:
        self.name = name
        self.text = name  # Its seat string, for the record.
        self.line = line
        self.profile = profile
        self.coach = coach
        self.reminder: Callable[[], None] | None = None
        self.watcher: Callable[[bool], None] | None = None  # Told when the line goes down, and comes back.
        self.tap: Tap | None = None
        self.terminal = Terminal(profile)
        self._logged = logged
        line.listener = self
        self._loop = asyncio.get_running_loop()
        self.last_key_time = self.last_print_time = self._loop.time()
        self.keys_pressed = 0
        self._changed = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._unsent = b""
        self._hold_timer: asyncio.TimerHandle | None = None
        self._reader = TapeReader(self.terminal) if reader else None
        self._waiting_since: float | None = None
        self._notices = Outages(lambda up: self.watcher(up) if self.watcher else None)
        self._outages = (Outages(self._log_outage, forgiven=LOGGED_FLAPS), self._notices)

    # The voice of a conversation.

    def say(self, *lines: str, cuttable: bool = False) -> None:
        if lines:
            self.terminal.say(lines, cuttable)
            self._let_settle()
            self._wake()

    def refuse(self, cause: str) -> None:
        self.say(f"(? {cause})", cuttable=True)
        self.not_an_answer(mistake=True)

    def not_an_answer(self, mistake: bool) -> None:
        self.terminal.not_an_answer(mistake)

    def show(self, view: View | None) -> None:
        self.terminal.display.show(view)
        self._let_settle()
        self._wake()

    async def read_line(self, prompt: str, secret: bool = False) -> str:
        self._mind_the_wait(prompt)
        if self.terminal.keys_waiting:
            await asyncio.sleep(0)  # Other lines have a turn between answers typed ahead.
        while True:
            if prompt == WAITING and self._reader and not self._reader.by_hand:
                self._send()  # What the reader sent as it stopped is kept for the next turn.
            elif (line := self._edit(prompt, secret)) is not None:
                return line
            if prompt != WAITING and self._reader and not self.printing:
                self._reader.start()
                self._send()
            await self.change()

    def _edit(self, prompt: str, secret: bool) -> str | None:
        """Edit the waiting keys, and return a line if they hold one."""
        while True:
            try:
                line = self.terminal.read(prompt, secret)
            except Refusal as refusal:
                self.refuse(str(refusal))
                continue
            if line is not None:
                self._let_settle()
            self._send()
            return line

    # For whoever runs the seat.

    @property
    def printing(self) -> bool:
        return bool(self._timer or self._unsent)

    def watch(self, watcher: Callable[[bool], None]) -> None:
        """If the line is down already, the watcher is told so, after whatever its caller is about to say."""

        def tell_if_down() -> None:
            if self._notices.down and self.watcher is watcher:
                watcher(False)

        self.watcher = watcher
        self._loop.call_soon(tell_if_down)

    async def change(self) -> None:
        """Wait for a key, for the printer to stop, or for the line to come or go."""
        self._changed.clear()
        await self._changed.wait()

    async def any_key(self) -> None:
        since = self.keys_pressed
        while self.keys_pressed == since:
            await self.change()

    async def printed(self) -> None:
        """Wait until everything has been sent, unless the line is down or stuck."""
        while self.printing or self.terminal.stopped:
            before = self.last_print_time
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(STUCK_SECONDS):
                    await self.change()
                    continue
            if self.last_print_time == before:
                return

    async def finish(self) -> None:
        """Let the last words reach the far end, since closing a line loses what is still in it."""
        await self.printed()
        deadline = self._loop.time() + DELIVERY_SECONDS + self.line.undelivered() * self.line.character_seconds
        while self.line.up and self.line.undelivered() and self._loop.time() < deadline:
            await asyncio.sleep(DELIVERY_POLL_SECONDS)

    def stop_printing(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._unsent = b""

    def close(self) -> None:
        self.stop_printing()
        for outages in self._outages:
            outages.close()
        self.line.close()

    # What the line tells us.

    def received(self, data: bytes) -> None:
        if self.tap:
            self.tap.received(data)
            return
        was_reflecting, was_stopped = self.terminal.reflecting, self.terminal.stopped
        self._take_keys(lambda now: self.terminal.receive(data, now))
        if self.terminal.reflecting and not was_reflecting:
            self._log(REFLECTION_REMEDY)
        if was_stopped and not self.terminal.stopped:
            self._wake()

    def writable(self) -> None:
        unsent, self._unsent = self._unsent, b""
        self._write(unsent)
        self._wake()

    def came_up(self) -> None:
        self.stop_printing()
        self.terminal.reset()
        self._reader = self._reader and TapeReader(self.terminal)
        for outages in self._outages:
            outages.came_up()
        if self.reminder:
            self.reminder()
        self._wake()

    def went_down(self) -> None:
        self.stop_printing()
        for outages in self._outages:
            outages.went_down()
        self._changed.set()

    def _take_keys(self, take: Callable[[float], str]) -> None:
        now, typing = self._loop.time(), self.terminal.typing
        keys = take(now)
        if self._hold_timer:
            self._hold_timer.cancel()
        seconds = self.terminal.hold_seconds
        self._hold_timer = self._loop.call_later(seconds, self._take_keys, self.terminal.release) if seconds else None
        if keys:
            self.keys_pressed += len(keys)
            self.last_key_time = now
            for outages in self._outages:
                outages.key_pressed()
            if self._reader:
                self._reader.keys_came(keys, not typing, now)
            self._wake()

    def _log_outage(self, up: bool) -> None:
        self._log("is back" if up else ": ".join(filter(None, ("is down", self.line.down_cause))))

    def _log(self, news: str) -> None:
        if self._logged:
            warn(f"{self.name} {news}")

    def _wake(self) -> None:
        self._send()
        self._changed.set()

    def _let_settle(self) -> None:
        """A screen waits a moment for the rest of the news, so that it is drawn once."""
        if self.profile.screen and not self.printing:
            self._timer = self._loop.call_later(SETTLE_SECONDS, self._send_next)

    def _send(self) -> None:
        if self.printing or not self.line.up:
            return
        self.terminal.pacer.slow_to(self.line.character_seconds)
        self._write(self.terminal.transmit(self._loop.time()))
        if self.line.up and not self._unsent and (due := self.terminal.next_due()) is not None:
            self._timer = self._loop.call_at(due, self._send_next)

    def _send_next(self) -> None:
        self._timer = None
        self._send()
        if not self.printing or self.terminal.keys_waiting:
            self._changed.set()

    def _write(self, data: bytes) -> None:
        if data:
            written = self.line.write(data)
            self._unsent = data[written:]
            if self.tap:
                self.tap.sent(data[:written])
            if written:
                self.last_print_time = self._loop.time()

    def _mind_the_wait(self, prompt: str) -> None:
        now = self._loop.time()
        if prompt == WAITING:
            self._waiting_since = now if self._waiting_since is None else self._waiting_since
        elif self._waiting_since is not None:
            if now - max(self._waiting_since, self.last_key_time) >= LONG_WAIT_SECONDS:
                self.terminal.ring()
            self._waiting_since = None
