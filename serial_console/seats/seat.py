"""A seat: a terminal on a line. It is what a conversation talks to, and what the line reports to."""

from collections.abc import Callable, Sequence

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
        self.terminal = Terminal(profile)
        self.line_state = LineState(name, line, logged)
        self.sender = Sender(self.terminal, line)
        self.receiver = Receiver(self.terminal, self.sender, self.line_state, reader)
        line.listener = self

    def close(self) -> None:
        self.sender.stop()
        self.line_state.close()
        self.line.close()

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
        self.sender.stop()
        self.terminal.reset()
        self.receiver.reset()
        self.line_state.came_up()
        if self.reminder:
            self.reminder()
        self.sender.wake()

    def went_down(self) -> None:
        self.sender.stop()
        self.line_state.went_down()
        self.sender.wake()
