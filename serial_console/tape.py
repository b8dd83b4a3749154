"""Seats that read their answers from a file or a pipe, a line as each prompt comes."""

import asyncio
import os
from collections import deque

from serial_console.lines.console import STDIN
from serial_console.lines.line import Line
from serial_console.problems import Problem, warn
from serial_console.seat import Seat
from serial_console.text_files import decode, read_text
from teletype.terminal.editor import LONGEST_LINE
from teletype.terminal.profiles import Profile
from teletype.voice import WAITING

MOST_TAPE_BYTES = 1024 * 1024
PIPE_READ_BYTES = 65536


class BadTape(Problem):
    status = 1


class TapeEnded(BadTape):
    pass


def load_tape(path: str) -> str:
    return read_text(path, "tape", MOST_TAPE_BYTES)


class TapeSeat(Seat):
    """A refusal is fatal, because every later answer would go to the wrong question."""

    def __init__(self, name: str, line: Line, profile: Profile, coach: bool = False, text: str = "") -> None:
        super().__init__(name, line, profile, coach)
        self._lines: deque[str] = deque()
        self._line_number = 0
        self._load(text)

    async def read_line(self, prompt: str, secret: bool = False) -> str:
        if prompt == WAITING:
            await asyncio.Event().wait()
        while True:
            line = self.terminal.read(prompt, secret)
            self._send()
            if line is not None:
                return line
            await asyncio.sleep(0)
            await self.printed()
            if not self.terminal.keys_waiting:
                self.terminal.type(await self._next_answer(prompt))

    def refuse(self, cause: str) -> None:
        super().refuse(cause)
        raise BadTape(self._refusal(cause))

    def _refusal(self, cause: str) -> str:
        return f"{self.name}, line {self._line_number}: refused with (? {cause})"

    def _load(self, text: str) -> None:
        self._lines.extend(text.removesuffix("\n").split("\n") if text else ())

    async def _read_more(self) -> bool:
        return False

    async def _next_answer(self, prompt: str) -> str:
        while self._lines or await self._read_more():
            self._line_number += 1
            answer = self._lines.popleft().partition("#")[0].replace("\0", "").rstrip()
            if answer:
                return "".join(key if key < "\x80" else "?" for key in answer[: LONGEST_LINE + 1])
        raise TapeEnded(f"{self.name} ran out after line {self._line_number}, at the prompt {' '.join(prompt.split())}")


class PipedSeat(TapeSeat):
    """Standard input. A program on the other end can see a refusal and try again, so one is not fatal."""

    _partial = b""

    def refuse(self, cause: str) -> None:
        Seat.refuse(self, cause)
        warn(self._refusal(cause))

    async def _read_more(self) -> bool:
        while not self._lines:
            data = await _read_standard_input()
            whole, newline, self._partial = (self._partial + data).rpartition(b"\n")
            if not data:
                whole, self._partial = self._partial, b""
            if len(self._partial) > MOST_TAPE_BYTES:
                raise BadTape(f"{self.name}, line {self._line_number + 1}: the line never ends")
            self._load(decode(whole + newline, self.name))
            if not data:
                break
        return bool(self._lines)


async def _read_standard_input() -> bytes:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    try:
        loop.add_reader(STDIN, readable.set)
    except OSError:
        await asyncio.sleep(0)  # A plain file cannot be waited for, and never needs to be.
    else:
        try:
            await readable.wait()
        finally:
            loop.remove_reader(STDIN)
    try:
        return os.read(STDIN, PIPE_READ_BYTES)
    except OSError:
        return b""
