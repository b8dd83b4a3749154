"""Taking keys from a line as they come, and reading them as answers when a conversation asks."""

import asyncio
from collections.abc import Callable

from serial_console.event_loop import now
from serial_console.seats.line_state import LineState
from serial_console.seats.sender import Sender
from serial_console.seats.tape_reader import TapeReader
from teletype.conversation import WAITING
from teletype.terminal.terminal import Terminal

LONG_WAIT_SECONDS = 20  # After this a player may have looked away, so the bell calls him back.
REFLECTION_REMEDY = (
    "sends our own output back. For a current loop add echo=loop to the seat; "
    "for socat give both ends raw,echo=0; on a terminal or modem turn remote echo off"
)


class Receiver:
    def __init__(self, terminal: Terminal, sender: Sender, line_state: LineState, has_tape_reader: bool) -> None:
        self._terminal = terminal
        self._sender = sender
        self._line_state = line_state
        self._reader = TapeReader(terminal) if has_tape_reader else None
        self._hold_timer: asyncio.TimerHandle | None = None
        self._waiting_since: float | None = None
        self.last_key_time = now()
        self.keys_pressed = 0

    def received(self, data: bytes) -> None:
        was_reflecting, was_stopped = self._terminal.reflecting, self._terminal.stopped
        self._take_keys(lambda time: self._terminal.receive(data, time))
        if self._terminal.reflecting and not was_reflecting:
            self._line_state.log(REFLECTION_REMEDY)
        if was_stopped and not self._terminal.stopped:
            self._sender.wake()

    def reset(self) -> None:
        self._reader = self._reader and TapeReader(self._terminal)

    async def any_key(self) -> None:
        since = self.keys_pressed
        while self.keys_pressed == since:
            await self._sender.change()

    async def read_line(self, prompt: str, secret: bool) -> str:
        """Raises BadLine."""
        self._ring_after_long_wait(prompt)
        if self._terminal.keys_waiting:
            await asyncio.sleep(0)  # Let the other lines run between answers that were typed ahead.
        while True:
            if prompt == WAITING and self._reader and not self._reader.by_hand:
                self._sender.send()  # The keys that the tape reader sent as it stopped are kept for the next turn.
            elif (line := self.edit(prompt, secret)) is not None:
                return line
            if prompt != WAITING and self._reader and not self._sender.printing:
                self._reader.start()
                self._sender.send()
            await self._sender.change()

    def edit(self, prompt: str, secret: bool) -> str | None:
        """Edit the waiting keys, and return a line if they hold one."""
        if (line := self._terminal.read(prompt, secret)) is not None:
            self._sender.settle()
        self._sender.send()
        return line

    def _take_keys(self, take: Callable[[float], str]) -> None:
        was_typing, keys = self._terminal.typing, take(now())
        if self._hold_timer:
            self._hold_timer.cancel()
        if seconds := self._terminal.hold_seconds:
            self._hold_timer = asyncio.get_running_loop().call_later(seconds, self._take_keys, self._terminal.release)
        if keys:
            self.keys_pressed += len(keys)
            self.last_key_time = now()
            self._line_state.key_pressed()
            if self._reader:
                self._reader.keys_came(keys, not was_typing, now())
            self._sender.wake()

    def _ring_after_long_wait(self, prompt: str) -> None:
        if prompt == WAITING:
            self._waiting_since = now() if self._waiting_since is None else self._waiting_since
        elif self._waiting_since is not None:
            if now() - max(self._waiting_since, self.last_key_time) >= LONG_WAIT_SECONDS:
                self._terminal.ring()
            self._waiting_since = None
