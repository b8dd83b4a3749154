"""The host that runs the firmware. It owns the core, and during play hands out only each side's reports."""

from array import array
from collections.abc import Mapping

from firmware import core_map as at
from firmware import referee
from firmware.codes import ACCEPTED, BOMBER, BOTH, FIGHTER
from firmware.expert.dice import seed_dice
from serial_console.referee.seeds import derived_seed
from teletype.game.moves import Move
from teletype.game.rules import new_core
from teletype.game.view import View

SIDES = (BOMBER, FIGHTER)


class IllegalMove(Exception):
    """The referee refused a move. The dialogue never offers one; a damaged file might."""


class Host:
    def __init__(self, seed: int, rules: Mapping[str, str]) -> None:
        self._core = new_core(rules)
        self._reports = {side: at.new_words(at.REPORT_WORDS) for side in SIDES}
        if self._core[at.EXPERT]:
            seed_dice(self._core, derived_seed(seed, "dice"))
        referee.begin(self._core, *self._reports.values())
        self.first_views = self._fresh_views()

    @property
    def winner(self) -> int:
        return self._core[at.WINNER]

    @property
    def turn(self) -> int:
        return self._core[at.TURN]

    def awaits(self, side: int) -> bool:
        return bool(self._core[at.AWAITED] & side)

    def play(self, move: Move) -> dict[int, View]:
        """Returns the new report of each side that has one."""
        if move.words is None:
            answer = referee.resign(self._core, move.side, *self._reports.values())
        else:
            answer = referee.submit(self._core, move.side, array("h", move.words), *self._reports.values())
        if answer != ACCEPTED:
            raise IllegalMove(f"the referee answered with code {answer}")
        return self._fresh_views()

    def whole_board(self) -> View:
        """Both sides' secrets, for the history of a finished game."""
        return View(BOTH, self._core)

    def _fresh_views(self) -> dict[int, View]:
        views = {side: View(side, report) for side, report in self._reports.items() if report[at.FRESH]}
        for report in self._reports.values():
            report[at.FRESH] = 0
        return views
