"""A few questions put in the middle of another conversation, which waits at its prompt meanwhile."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from serial_console.event_loop import first_of, now
from serial_console.kiosk.station import Station, WalkedAway
from teletype.conversation import Answer, Picture, Question, ask, confirmation

QUIET_SECONDS = 30
MOST_SECONDS = 300  # One answer may take no longer, however many keys are pressed.


class Interruption:
    """It is a conversation for use inside `Seat.interrupt`. Each question times out by raising WalkedAway."""

    def __init__(self, station: Station) -> None:
        self.station = station
        self._seat = station.seat
        self.profile = station.seat.profile
        self.coach = station.seat.coach
        self.reminder: Callable[[], None] | None = None  # It is never called, as losing the line ends an interruption.

    def say(self, *lines: str, cuttable: bool = False) -> None:
        self._seat.say(*lines, cuttable=cuttable)

    def refuse(self, cause: str) -> None:
        self._seat.refuse(cause)

    def not_an_answer(self, mistake: bool) -> None:
        self._seat.not_an_answer(mistake)

    def show(self, board: Sequence[str]) -> None:
        self._seat.show(board)

    def draw(self, picture: Picture) -> None:
        self._seat.draw(picture)

    async def read_line(self, prompt: str, secret: bool = False, controls: Picture = dict) -> str:
        return await self._seat.read_unhooked(prompt, secret, controls)

    async def ask(self, question: Question[Answer], quiet_seconds: float = QUIET_SECONDS) -> Answer:
        return await first_of(ask(self, question), self._time_out(quiet_seconds))

    async def confirm(self, prompt: str) -> bool:
        return await self.ask(confirmation(prompt))

    async def read_secret(self, prompt: str) -> str:
        return await first_of(self.read_line(prompt, secret=True), self._time_out(QUIET_SECONDS))

    async def _time_out(self, quiet_seconds: float) -> NoReturn:
        await self.station.silence(quiet_seconds, now(), now() + MOST_SECONDS)
        self._seat.terminal.forget_typing()  # Otherwise the next prompt would print half a pass phrase.
        raise WalkedAway
