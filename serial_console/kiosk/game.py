"""One game at a kiosk. It begins when each visitor has come or declined, and the machine fills any place left."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from typing import Any

from firmware.codes import BOTH
from serial_console.event_loop import first_of, running
from serial_console.kiosk.station import Station, WalkedAway
from serial_console.play.game_loop import play_game
from serial_console.play.players import Occupant, Player, seat_player, seat_players, seat_text
from serial_console.saving.order_store import Cabinet
from serial_console.saving.record import SIDE_WORDS
from serial_console.saving.recorder import Recorder
from teletype.game.moves import Move
from teletype.game.notation import SIDE_NAMES
from teletype.game.view import View


class Relay:
    """A side's player, who may be relieved in the middle of a move."""

    def __init__(self, player: Player, move: Callable[[], Awaitable[Move]]) -> None:
        self.player = player
        self._move = move

    def recall(self, view: View) -> None:
        self.player.recall(view)

    def greet(self) -> None:
        self.player.greet()

    def hear(self, view: View) -> None:
        self.player.hear(view)

    def notice(self, text: str) -> None:
        self.player.notice(text)

    async def move(self) -> Move:
        return await self._move()

    async def wait(self) -> Move:
        return await self.player.wait()


class Match:
    def __init__(
        self, recorder: Recorder, stations: Mapping[int, Station], level: str, cabinet: Cabinet | None, manned: bool
    ) -> None:
        """Unless it is known to be `manned`, it waits for a first key without a word or a time limit."""
        self.game = recorder.game
        self._recorder = recorder
        self._stations = dict(stations)
        self._level = level
        self._cabinet = cabinet
        self._manned = manned
        self._undecided = set(stations)
        self._decided = asyncio.Event()
        self._released = {side: asyncio.Event() for side in stations}
        self._relays: dict[int, Relay] = {}

    def awaits_another(self, side: int) -> bool:
        return bool(self._undecided - {side})

    def decline(self, side: int) -> None:
        if side in self._undecided:
            del self._stations[side]
            self._decide(side)

    async def attend(self, side: int) -> bool:
        """Play until the result, which gives True, or until walking away."""
        self._decide(side)
        await self._released[side].wait()
        return side in self._stations and bool(self.game.winner)

    async def run(self) -> None:
        try:
            with closing(self._recorder):
                await self._decided.wait()
                try:
                    with suppress(WalkedAway):
                        await self._play()
                except Exception:
                    await self._recorder.abandon()  # Or the same fault would be resumed at every start.
                    raise
                await self._recorder.abandon()
        finally:
            self._relays = {}  # They refer back to us, and would keep the game in memory until a full collection.
            for released in self._released.values():
                released.set()

    def _decide(self, side: int) -> None:
        self._undecided.discard(side)
        if not self._undecided:
            self._decided.set()

    async def _play(self) -> None:
        if not self._stations:
            return
        occupants: dict[int, Occupant] = dict.fromkeys(SIDE_WORDS, self._level)
        occupants |= {side: station.seat for side, station in self._stations.items()}
        declined = [side for side in self._released if side not in self._stations]
        self._recorder.note_seats({side: seat_text(one) for side, one in occupants.items() if side not in declined})
        for side, station in self._stations.items():
            self._recorder.note(f"station {SIDE_WORDS[side]} {station.name}")
        self._describe()
        players = seat_players(self.game, occupants, self._cabinet)
        self._relays = {side: Relay(player, partial(self._move, side)) for side, player in players.items()}
        for side in declined:
            self._note_takeover(side)
        await self._recorder.flush()
        async with running(self._notice_first_key()) as (self._first_key,):
            await play_game(self.game, self._relays, self._recorder.save)

    async def _notice_first_key(self) -> None:
        if not self._manned:
            await first_of(*(station.seat.any_key() for station in self._stations.values()))
            self._manned = True
            self._describe()

    async def _move(self, side: int) -> Move:
        relay = self._relays[side]
        if station := self._stations.get(side):
            try:
                async with running(relay.player.move()) as (move,):
                    either: list[asyncio.Future[Any]] = [move, self._first_key]
                    await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
                    return await station.attended(move)
            except WalkedAway:
                if len(self._stations) == 1:
                    raise
            self._relieve(side)
            await self._recorder.flush()
        return await relay.player.move()

    def _relieve(self, side: int) -> None:
        self._stations.pop(side).clear()
        self._released[side].set()
        self._relays[side].player = seat_player(self.game, side, self._level, against_person=False)
        self._stations[BOTH - side].seat.watcher = None
        self._note_takeover(side)
        self._describe()

    def _note_takeover(self, side: int) -> None:
        self._recorder.note(f"takeover {SIDE_WORDS[side]} {seat_text(self._level)}")
        self._relays[BOTH - side].notice(f"THE MACHINE HAS TAKEN OVER FROM THE {SIDE_NAMES[side]}")

    def _describe(self) -> None:
        against = "in a duel" if len(self._stations) > 1 else f"against the {self._level}"
        for side, station in self._stations.items():
            station.activity = f"{SIDE_NAMES[side].title()} {against}" if self._manned else "idle"
