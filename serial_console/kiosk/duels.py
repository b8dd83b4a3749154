"""One visitor's challenge to the other seats at his table. Whoever accepts it joins the challenger's table."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from himmelbett.notation import SIDES
from serial_console.kiosk.policy import as_visitor
from serial_console.kiosk.station import Station, Visitor
from serial_console.table.table import Table
from serial_console.tasks import first_of, now, running
from teletype.page.protocol import Form

if TYPE_CHECKING:
    from serial_console.kiosk.phone import Phone

DUEL = "DUEL"
OFFER = "THE OTHER TELETYPE WOULD LIKE A DUEL"
DECLINED = "THE OTHER VISITOR HAS DECLINED THE DUEL"
SCAN = "A FRIEND CAN PLAY YOU ON A PHONE, BY SCANNING THE CODE ON THE SCREEN"
REPEAT_SECONDS = 30  # An offer is printed no more often than this, so that one child cannot spoil another's game.


class Duels:
    def __init__(self, visitors: Callable[[], Iterable[Visitor]], phone: "Phone | None") -> None:
        """`visitors` gives whoever is at each station now, even if he is only at the invitation."""
        self._visitors = visitors
        self._phone = phone
        self.challenger: Visitor | None = None  # He is the latest to have made a challenge.
        self._table: Table | None = None  # It is the challenger's, while he waits.
        self._answered = asyncio.Event()
        self._offer_times: dict[Station, float] = {}

    @property
    def waiting(self) -> bool:
        return self._table is not None

    def rivals_of(self, station: Station) -> list[str]:
        """Name whatever might answer a challenge from here."""
        rivals = ["THE OTHER TELETYPE"] if self._others(station) else []
        return [*rivals, "A FRIEND ON A PHONE"] if self._phone and self._phone.is_free else rivals

    def offered_to(self, station: Station) -> bool:
        """Whether a challenge stands, or this station may believe that one does."""
        return self.waiting or station in self._offer_times

    def forget_offer(self, station: Station) -> None:
        self._offer_times.pop(station, None)

    def accept(self, visitor: Visitor) -> None:
        if table := self._table:
            for challenger in table.people:
                challenger.conversation.cut()  # He need no longer be told to wait.
            table.seat(visitor, next(side for side in SIDES if side not in table.terms.people))
            for player in table.people:
                self.forget_offer(as_visitor(player).station)
            visitor.conversation.forget_typing()
            self._answer()

    def decline(self) -> None:
        for challenger in self._table.people if self._table else ():
            challenger.conversation.announce(f"({DECLINED})")
            challenger.conversation.display(DECLINED)
        self._answer()

    async def challenge(self, table: Table, challenger: Visitor) -> bool:
        """Wait for the other teletype, and say whether it has joined the table."""
        self._table, self.challenger = table, challenger
        self._answered.clear()
        others = self._others(challenger.station)
        awaited = "THE OTHER TELETYPE TO TYPE DUEL" if others else "THE PHONE"
        wants = "WAITING FOR THE OTHER TELETYPE TO ACCEPT" if others else "WAITING FOR THE PHONE"
        try:
            with ExitStack() as offers:
                if self._phone and self._phone.is_free:
                    offers.enter_context(self._phone.offered())
                    challenger.conversation.say(f"({SCAN})", cuttable=True)
                challenger.conversation.say(f"(WAITING FOR {awaited}. RETURN GIVES UP)", cuttable=True)
                async with running(*(self._offer(station, offers) for station in others)):
                    await challenger.attended(first_of(self._answered.wait(), _giving_up(challenger, wants)))
        finally:
            if self._table is table:
                self._table = None
        return len(table.people) > 1

    def _others(self, station: Station) -> list[Station]:
        return [one.station for one in self._visitors() if one.station is not station and not one.station.missing]

    def _answer(self) -> None:
        self._table = None
        self._answered.set()

    async def _offer(self, station: Station, buttons: ExitStack) -> None:
        while now() < self._offer_times.get(station, float("-inf")) + REPEAT_SECONDS:
            await asyncio.sleep(1)
        while (visitor := self._visitor_at(station)) and await visitor.visit_conversation.commands_done():
            await asyncio.sleep(0)  # The end of a command may also end the visit, and then the next one is offered it.
        if not visitor:  # The phone has gone.
            return
        conversation = visitor.visit_conversation
        self._offer_times[station] = now()
        conversation.ring()
        conversation.say(f"({OFFER}. TO ACCEPT, TYPE DUEL)")
        buttons.enter_context(conversation.also_offering(DUEL, OFFER))

    def _visitor_at(self, station: Station) -> Visitor | None:
        return next((one for one in self._visitors() if one.station is station), None)


async def _giving_up(challenger: Visitor, wants: str) -> None:
    form: Form = {"wants": wants, "choices": [{"label": "GIVE UP", "lines": [""]}]}
    while await challenger.conversation.read_line("", controls=form.copy) == DUEL:
        challenger.conversation.not_an_answer(mistake=False)
