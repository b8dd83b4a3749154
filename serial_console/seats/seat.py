"""A seat: a terminal on a line. It is what a conversation talks to, and what the line reports to."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from serial_console.lines.line import Line
from serial_console.seats.line_state import LineState
from serial_console.seats.receiver import Receiver
from serial_console.seats.sender import Sender
from teletype.conversation import Picture, buttons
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
        self._question: Picture | None = None
        self._hook_words: list[str] = []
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

    def draw(self, picture: Picture) -> None:
        self.sender.cues.add(picture, after_paper=True)

    def offer(self, prompt: str, secret: bool, controls: Picture) -> None:
        """Tell a graphic display what is wanted. It need not wait for the prompt, since keys may be typed ahead."""
        self._set_question(lambda: {"prompt": prompt, "secret": secret, "wants": ""} | controls())

    @contextmanager
    def also_offering(self, word: str) -> Iterator[None]:
        """Add a button to whatever is asked meanwhile, for a word that the hook takes."""
        self._hook_words = [word]
        self._set_question(self._question)
        try:
            yield
        finally:
            self._hook_words = []
            self._set_question(self._question)

    def _set_question(self, question: Picture | None) -> None:
        self._question = question
        urgent = self._hook_words * (not self.interruption)
        self.sender.cues.add(
            lambda: {"question": question() | {"urgent": buttons(*urgent)} if question else None}, after_paper=False
        )

    async def read_line(self, prompt: str, secret: bool = False, controls: Picture = dict) -> str:
        while True:
            await self.uninterrupted()
            typed = await self.read_unhooked(prompt, secret, controls)
            if (line := self.hook(typed) if self.hook and not secret else typed) is not None:
                return line
            self.not_an_answer(mistake=False)

    async def read_unhooked(self, prompt: str, secret: bool, controls: Picture = dict) -> str:
        while True:
            self.offer(prompt, secret, controls)
            try:
                return await self._next_line(prompt, secret)
            except BadLine as fault:
                self.refuse(str(fault))
            finally:
                self._set_question(None)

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

    def came_back(self) -> None:
        """Unlike a terminal that has just come up, this one still has its paper, so printing simply goes on."""
        self.line_state.came_up()
        self.terminal.pacer.rest()
        self.sender.wake()

    def skip(self) -> None:
        self.terminal.display.skip()

    def change_baud(self, baud: float) -> None:
        self.terminal.pacer.change_to(replace(self.profile, baud=baud).character_seconds)

    def went_down(self) -> None:
        self.end_interruption()
        self.sender.stop()
        self.line_state.went_down()
        self.sender.wake()
