"""A seat: a terminal on a line. It is what a conversation talks to, and what the line reports to."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence

from serial_console.lines.line import Line
from serial_console.seats.line_state import LineState
from serial_console.seats.receiver import Receiver
from serial_console.seats.sender import Sender
from teletype.terminal.editor import BadLine
from teletype.terminal.profiles import Profile
from teletype.terminal.terminal import Terminal


class Seat:
    def __init__(
        self, name: str, line: Line, profile: Profile, coach: bool = False, reader: bool = False, logged: bool = True
    ) -> None:
        self.name = name
        self.text = name  # Its seat string, which is saved with the game.
        self.line = line
        self.profile = profile
        self.coach = coach
        self.reminder: Callable[[], None] | None = None
        # If this is set, incoming codes go to it instead of to the terminal. The line test uses it.
        self.tap: Callable[[bytes], None] | None = None
        # If this is set, it sees each line that is not secret. It returns what the conversation is to get, if anything.
        self.hook: Callable[[str], str | None] | None = None
        self.interruption: asyncio.Task[None] | None = None
        self.terminal = Terminal(profile)
        self.line_state = LineState(name, line, logged)
        self.sender = Sender(self.terminal, line)
        self.receiver = Receiver(self.terminal, self.sender, self.line_state, reader)
        line.listener = self

    def close(self) -> None:
        self.sender.stop()
        self.line_state.close()
        self.line.close()

    def reset(self) -> None:
        """Drop whatever was half sent or half typed, as someone else may be here now."""
        self.end_interruption()
        self.sender.stop()
        self.terminal.reset()
        self.receiver.reset()

    # What a hook calls.

    def interrupt(self, job: Coroutine[None, None, None]) -> None:
        """Give the keyboard to a job, which reads it with `read_unhooked`. The conversation waits at its prompt.

        The job has a task of its own, because a game drops a waiting player's prompt whenever the other side moves.
        """

        def give_back(task: asyncio.Task[None]) -> None:
            if self.interruption is task:
                self.interruption = None

        self.interruption = asyncio.create_task(job)
        self.interruption.add_done_callback(give_back)

    def end_interruption(self) -> None:
        if self.interruption:
            self.interruption.cancel()
            self.terminal.forget_typing()  # It may be part of a secret.

    async def uninterrupted(self) -> None:
        while self.interruption:
            await asyncio.wait([self.interruption])

    # What a conversation calls.

    def say(self, *lines: str, cuttable: bool = False) -> None:
        if lines:
            self.terminal.say(lines, cuttable)
            self.sender.settle()
            self.sender.wake()

    def refuse(self, cause: str) -> None:
        self.say(f"(? {cause})", cuttable=True)
        self.not_an_answer(mistake=True)

    def not_an_answer(self, mistake: bool) -> None:
        self.terminal.not_an_answer(mistake)

    def show(self, board: Sequence[str]) -> None:
        self.terminal.display.show(board)
        self.sender.settle()
        self.sender.wake()

    async def read_line(self, prompt: str, secret: bool = False) -> str:
        while True:
            await self.uninterrupted()
            typed = await self.read_unhooked(prompt, secret)
            if (line := self.hook(typed) if self.hook and not secret else typed) is not None:
                return line
            self.not_an_answer(mistake=False)

    async def read_unhooked(self, prompt: str, secret: bool) -> str:
        while True:
            try:
                return await self._next_line(prompt, secret)
            except BadLine as fault:
                self.refuse(str(fault))

    async def _next_line(self, prompt: str, secret: bool) -> str:
        return await self.receiver.read_line(prompt, secret)

    # What the line calls.

    def received(self, data: bytes) -> None:
        (self.tap or self.receiver.received)(data)

    def writable(self) -> None:
        self.sender.writable()

    def came_up(self) -> None:
        self.reset()
        self.line_state.came_up()
        if self.reminder:
            self.reminder()
        self.sender.wake()

    def went_down(self) -> None:
        self.end_interruption()
        self.sender.stop()
        self.line_state.went_down()
        self.sender.wake()
