"""Keeping one table going for ever: one visit after another at each teletype, and a reset when staff ask for it."""

import asyncio
from collections.abc import Awaitable

from serial_console.event_loop import first_of, running
from serial_console.kiosk.invitation import invitation_lines
from serial_console.kiosk.lobby import Lobby
from serial_console.kiosk.station import Station
from serial_console.kiosk.visit import StaffCommands, Visit


class Table:
    def __init__(self, lobby: Lobby, museum: str) -> None:
        self.lobby = lobby
        self.name = lobby.config.name
        self.stations = lobby.stations
        self._museum = museum
        self._reset_wanted = asyncio.Event()

    def reset(self) -> None:
        self._reset_wanted.set()

    async def run(self, staff: StaffCommands | None) -> None:
        async with self.lobby.tasks:
            for spectator in self.lobby.spectators:
                self.lobby.tasks.create_task(self.lobby.journal.guarded(spectator.run()))
            while True:
                await first_of(self._serve(staff), self._reset_wanted.wait())
                await self.lobby.close_games("staff reset the table")
                self._reset_wanted.clear()
                for station in self.stations:
                    station.clear()
                    station.seat.reset()
                    station.seat.say("(STAFF HAVE RESET THIS TABLE)")

    async def _serve(self, staff: StaffCommands | None) -> None:
        def visit(station: Station) -> Visit:
            return Visit(station, self.lobby, staff)

        async def receive_visitors(station: Station) -> None:
            if station in roles:
                await guarded(visit(station).from_interrupted_game(roles.pop(station)))
            invitation = invitation_lines(self._museum, motor_off=bool(self.lobby.config.seats[station.side].relay))
            while self.lobby.config.attract:
                await guarded(visit(station).from_invitation(invitation))

        guarded, roles = self.lobby.journal.guarded, self.lobby.roles_to_resume()
        await _all_of(*map(receive_visitors, self.stations))
        while True:  # Only a table with no invitation gets this far.
            game = self.lobby.new_duel(manned=False)
            await _all_of(*(guarded(visit(one).from_set_up((game, one.side))) for one in self.stations))


async def _all_of(*jobs: Awaitable[None]) -> None:
    """Unlike a bare `gather`, this waits when it is cancelled until every job has tidied up."""
    async with running(*jobs) as tasks:
        await asyncio.gather(*tasks)
