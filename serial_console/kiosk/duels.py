"""One visitor's challenge to the other teletype of his table."""

import asyncio
from collections.abc import Callable, Sequence

from serial_console.event_loop import first_of, now, running
from serial_console.kiosk.game import KioskGame
from serial_console.kiosk.station import Station, WalkedAway

DUEL = "DUEL"
OFFER = "(THE OTHER TELETYPE WOULD LIKE A DUEL. TO ACCEPT, TYPE DUEL)"
REPEAT_SECONDS = 30  # An offer is printed no more often than this, so that one child cannot spoil another's game.


class Duels:
    def __init__(self, stations: Sequence[Station], new_duel: Callable[[], KioskGame]) -> None:
        self._stations = stations
        self._new_duel = new_duel
        self._challenge: asyncio.Future[KioskGame] | None = None
        self._offer_times: dict[Station, float] = {}

    @property
    def waiting(self) -> bool:
        """Whether a challenger is waiting for an answer."""
        return bool(self._challenge and not self._challenge.done())

    def offered_to(self, station: Station) -> bool:
        """Whether a challenge stands, or this station may believe that one does."""
        return self.waiting or station in self._offer_times

    def forget_offer(self, station: Station) -> None:
        self._offer_times.pop(station, None)

    def accept(self) -> KioskGame | None:
        """Start the duel, if the challenger is still waiting."""
        if not self._challenge or self._challenge.done():
            return None
        self._offer_times.clear()
        self._challenge.set_result(self._new_duel())
        return self._challenge.result()

    async def challenge(self, station: Station) -> KioskGame | None:
        """Wait for the other teletype to accept. Returns None if the challenger gives up."""
        accepted = self._challenge = asyncio.Future[KioskGame]()
        station.seat.say("(WAITING FOR THE OTHER TELETYPE TO TYPE DUEL. RETURN GIVES UP)")
        try:
            async with running(*(self._offer(other) for other in self._stations if other is not station)):
                await station.attended(first_of(asyncio.shield(accepted), _giving_up(station)))
        except WalkedAway:
            if not accepted.done():
                raise
        finally:
            accepted.cancel()
        return None if accepted.cancelled() else accepted.result()

    async def _offer(self, station: Station) -> None:
        while now() < self._offer_times.get(station, float("-inf")) + REPEAT_SECONDS:
            await asyncio.sleep(1)
        await station.seat.uninterrupted()
        self._offer_times[station] = now()
        station.seat.terminal.ring()
        station.seat.say(OFFER)
        with station.seat.also_offering(DUEL):
            await asyncio.Event().wait()  # The challenge cancels this when it ends.


async def _giving_up(station: Station) -> None:
    while await station.seat.read_line("", controls=_waiting) == DUEL:
        station.seat.not_an_answer(mistake=False)


def _waiting() -> dict[str, object]:
    return {"wants": "WAITING FOR THE OTHER TELETYPE TO ACCEPT", "choices": [{"label": "GIVE UP", "lines": [""]}]}
