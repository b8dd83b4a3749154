"""What happens at one table between games: the invitation, the choice of game, the offer to resume, and the debrief."""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from serial_console.event_loop import first_of
from serial_console.kiosk.config import TableConfig
from serial_console.kiosk.game import KioskGame
from serial_console.kiosk.station import Station, WalkedAway
from serial_console.output import warn
from serial_console.play.debrief import Debrief
from serial_console.referee.game import Game
from serial_console.referee.seeds import fresh_seed
from serial_console.saving.archive import Archive
from serial_console.saving.order_store import OrderStore
from serial_console.saving.record import Record
from serial_console.saving.recorder import Recorder
from tactics.desk.menu import run_desk
from tactics.desk.questions import Desk
from tactics.players import LEVELS, NOVICES_LEVEL, USUAL_LEVEL
from teletype.conversation import Question, ask, choice, listed
from teletype.game.notation import SIDE_NAMES, SIDES_BY_NAME

INVITATION = ("(HIMMELBETT, 1942: A NIGHT RAID BY TELETYPE)", "(PRESS ANY KEY TO PLAY)")
AGAIN = choice("AGAIN? YES OR NO", "YES PLAYS ANOTHER GAME", ("YES", "NO"))
RESUME = choice("RESUME THAT GAME? YES OR NO", "YES GOES ON WITH THE INTERRUPTED GAME", ("YES", "NO"))
WAKING_SECONDS = 0.5  # After the first key, wait this long so that any keys that follow it are discarded too.
FAULT_SECONDS = 5

Role = tuple[KioskGame, int]  # A game, and the side that a visitor plays in it.


class Lobby:
    def __init__(self, config: TableConfig, stations: Sequence[Station], archive: Archive) -> None:
        self.config = config
        self.stations = stations
        self.games_finished = 0
        self._archive = archive
        self._order_store = OrderStore(archive.state) if config.desk else None
        self._interrupted: dict[Station, tuple[Recorder, Record]] = {}
        self._choosing: set[Station] = set()
        self._challenge: asyncio.Future[KioskGame] | None = None

    def claim(self, recorder: Recorder, record: Record) -> bool:
        """Take an interrupted game if all its stations are at this table, and none has a later game to resume."""
        wanted = [station for station in self.stations if station.name in record.stations.values()]
        if not wanted or len(wanted) != len(record.stations) or any(one in self._interrupted for one in wanted):
            return False
        self._interrupted |= dict.fromkeys(wanted, (recorder, record))
        return True

    async def run(self) -> None:
        async with asyncio.TaskGroup() as self._tasks:
            roles = self._roles_to_resume()
            if self.config.attract:
                await asyncio.gather(*(self._receive_visitors(one, roles.get(one)) for one in self.stations))
            else:
                await asyncio.gather(*(self._guarded(self._resume(one, *roles[one])) for one in roles))
                while True:
                    game = self._new_game({one.side: one for one in self.stations}, first=False, manned=False)
                    await asyncio.gather(*(self._guarded(self._play(one, game, one.side)) for one in self.stations))

    async def _guarded(self, job: Awaitable[object]) -> None:
        """Run a job so that a bug ends only this visit, and leaves the other tables running."""
        try:
            with suppress(WalkedAway):
                await job
        except Exception as error:
            # Only the error's type is logged, because its text might hold a player's secrets.
            warn(f"table {self.config.name} was reset after a {type(error).__name__}")
            await asyncio.sleep(FAULT_SECONDS)

    def _start(self, recorder: Recorder, stations: Mapping[int, Station], level: str, manned: bool = True) -> KioskGame:
        async def run() -> None:
            await game.run()
            self.games_finished += bool(game.refereed.winner)

        game = KioskGame(recorder, stations, level, self._order_store, manned)
        self._tasks.create_task(self._guarded(run()))
        return game

    def _new_game(self, stations: Mapping[int, Station], first: bool, manned: bool = True) -> KioskGame:
        recorder = Recorder(self._archive, Game(fresh_seed(), self.config.rules))
        return self._start(recorder, stations, self._level(first), manned)

    def _level(self, first: bool) -> str:
        return self.config.machine or (NOVICES_LEVEL if first else USUAL_LEVEL)

    def _roles_to_resume(self) -> dict[Station, Role]:
        roles: dict[Station, Role] = {}
        by_name = {station.name: station for station in self.stations}
        while self._interrupted:
            station, (recorder, record) = self._interrupted.popitem()
            if station not in roles:
                stations = {side: by_name[name] for side, name in record.stations.items()}
                game = self._start(recorder, stations, _machine_in(record) or self._level(first=False))
                roles |= {station: (game, side) for side, station in stations.items()}
        return roles

    async def _receive_visitors(self, station: Station, interrupted: Role | None) -> None:
        if interrupted:
            await self._guarded(self._resume(station, *interrupted))
        while True:
            await self._guarded(self._visit(station))

    async def _resume(self, station: Station, game: KioskGame, side: int) -> None:
        seat = station.seat
        try:
            station.activity = "offering to resume"
            _keep_saying(
                station, f"(A GAME WAS CUT OFF AFTER TURN {game.refereed.turn}, WITH THE {SIDE_NAMES[side]} HERE)"
            )
            if await station.attended(ask(seat, RESUME), warn=False) == "YES":
                if game.awaits_another(side):
                    seat.say("(WAITING FOR THE OTHER PLAYER TO ANSWER)")
                await self._play(station, game, side)
        finally:
            game.decline(side)

    async def _visit(self, station: Station) -> None:
        seat = station.seat
        station.activity = "idle"
        station.clear()
        _keep_saying(station, *INVITATION)
        await seat.receiver.any_key()
        await asyncio.sleep(WAKING_SECONDS)
        first = True
        while await self._play(station, *await self._choose(station, first)):
            first = False
            station.activity = "choosing"
            if await station.attended(ask(seat, AGAIN), warn=False) == "NO":
                return

    async def _play(self, station: Station, game: KioskGame, side: int) -> bool:
        station.seat.reminder = None
        finished = await game.attend(side)
        station.clear()
        if finished:
            await Debrief.tell(game.refereed, side, station.seat)
        else:
            station.seat.say("(THIS GAME IS CLOSED)")
        station.feed_paper()
        return finished

    async def _choose(self, station: Station, first: bool) -> Role:
        station.activity = "choosing"
        station.clear()
        _keep_saying(station, "(FLY THE BOMBERS, OR HUNT THEM? TYPE B OR F, THEN RETURN)")
        self._choosing.add(station)
        if len(self._choosing) > 1:
            for one in self._choosing:
                one.seat.say("(THERE ARE TWO OF YOU. TO PLAY EACH OTHER, BOTH TYPE DUEL)")
        try:
            while True:
                word = await station.attended(ask(station.seat, self._menu()))
                if word in SIDES_BY_NAME:
                    return self._new_game({SIDES_BY_NAME[word]: station}, first), SIDES_BY_NAME[word]
                if word == "DESK" and self._order_store:
                    station.activity = "at the desk"
                    self._choosing.discard(station)
                    await run_desk(Desk(station.seat, fresh_seed(), self._order_store, station.attended))
                    station.activity = "choosing"
                    self._choosing.add(station)
                elif duel := await self._seek_duel(station):
                    return duel, station.side
        finally:
            self._choosing.discard(station)

    def _menu(self) -> Question[str]:
        words = [*SIDES_BY_NAME, *["DUEL"] * (len(self.stations) > 1), *["DESK"] * self.config.desk]
        wants = "B OR F PLAYS THE MACHINE" + ". DUEL PLAYS THE OTHER TELETYPE" * (len(self.stations) > 1)
        return choice(f"{listed(words)}?", wants, words)

    async def _seek_duel(self, station: Station) -> KioskGame | None:
        if self._challenge and not self._challenge.done():
            duel = self._new_game({one.side: one for one in self.stations}, first=False)
            self._challenge.set_result(duel)
            return duel
        accepted = self._challenge = asyncio.Future[KioskGame]()
        for other in (one for one in self.stations if one is not station):
            other.seat.terminal.ring()
            other.seat.say("(THE VISITOR AT THE OTHER TELETYPE WOULD LIKE A DUEL)")
        station.seat.say("(WAITING FOR THE OTHER TELETYPE TO TYPE DUEL. RETURN GIVES UP)")
        try:
            await station.attended(first_of(asyncio.shield(accepted), station.seat.read_line("")))
        except WalkedAway:
            if not accepted.done():
                raise
        finally:
            accepted.cancel()
        return None if accepted.cancelled() else accepted.result()


def _machine_in(record: Record) -> str:
    return next((level for level in LEVELS if f"machine:{level}" in record.seats.values()), "")


def _keep_saying(station: Station, *lines: str) -> None:
    """Say these lines now, and again whenever the line comes back."""
    station.seat.reminder = partial(station.seat.say, *lines)
    station.seat.say(*lines)
