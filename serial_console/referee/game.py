"""A game: the firmware's host, the moves made so far, and whoever is watching them."""

from collections.abc import Awaitable, Callable, Iterator, Mapping

from serial_console.referee.host import Host
from teletype.game.history import Frame, History
from teletype.game.moves import Move
from teletype.game.plans import Plan
from teletype.game.view import View

Observer = Callable[[Move], Awaitable[None]]


class Game(Host):
    def __init__(self, seed: int = 0, rules: Mapping[str, str] | None = None) -> None:
        self.seed = seed
        self.rules = dict(rules or {})
        self.moves: list[Move] = []
        self.last_reports: dict[int, View] = {}
        self.observers: list[Observer] = []  # Each is awaited after every move, before any player hears of it.
        super().__init__(seed, self.rules)

    def play(self, move: Move) -> dict[int, View]:
        self.last_reports = super().play(move)
        self.moves.append(move)
        return self.last_reports

    def plan_of(self, side: int) -> Plan | None:
        return next((move.plan for move in self.moves if move.side == side), None)

    def views(self, side: int) -> Iterator[View]:
        """Every report that a side has had so far."""
        yield self.first_views[side]
        yield from (frame.reports[side] for frame in self._replay() if side in frame.reports)

    def history(self) -> History:
        return History(list(self._replay()))

    def _replay(self) -> Iterator[Frame]:
        again = Host(self.seed, self.rules)
        for move in self.moves:
            reports = again.play(move)
            yield Frame(move, again.whole_board(), reports)
