"""The machine that runs the firmware: it owns the core, and lets only reports out until the game is over."""

import random
from array import array
from collections.abc import Iterator, Mapping

from firmware import core_map as at
from firmware import referee
from firmware.codes import ACCEPTED, BOMBER, BOTH, FIGHTER
from firmware.expert.dice import seed_dice
from teletype.game.history import Chronicle, Frame
from teletype.game.moves import Move
from teletype.game.plans import Plan
from teletype.game.rules import load_rules, new_core
from teletype.game.view import View

SIDES = (BOMBER, FIGHTER)
SEED_BITS = 48


class IllegalMove(Exception):
    """The referee refused a move. The dialogue never offers one; a damaged file might."""


def derived_seed(seed: int, purpose: str) -> int:
    """A seed from which neither the first one nor its other offspring can be worked out."""
    return random.Random(f"{seed} {purpose}").getrandbits(SEED_BITS)


def fresh_seed() -> int:
    return random.SystemRandom().getrandbits(SEED_BITS)


class Game:
    def __init__(self, seed: int = 0, rules: Mapping[str, str] | None = None) -> None:
        self.seed = seed
        self.rules = dict(rules or {})
        self.moves: list[Move] = []
        self.plans: dict[int, Plan] = {}  # Those that the players called up.
        self._core = new_core(self.rules)
        self._reports = {side: at.new_words(at.REPORT_WORDS) for side in SIDES}
        referee.reset(self._core)
        load_rules(self._core, self.rules)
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
        self.moves.append(move)
        return self._fresh_views()

    def views(self, side: int) -> Iterator[View]:
        """Every report that a side has had so far."""
        yield self.first_views[side]
        yield from (frame.reports[side] for frame in self._replay() if side in frame.reports)

    def chronicle(self) -> Chronicle:
        return Chronicle(list(self._replay()))

    def _replay(self) -> Iterator[Frame]:
        again = Game(self.seed, self.rules)
        for move in self.moves:
            reports = again.play(move)
            yield Frame(move, View(BOTH, again._core), reports)

    def _fresh_views(self) -> dict[int, View]:
        views = {side: View(side, report) for side, report in self._reports.items() if report[at.FRESH]}
        for report in self._reports.values():
            report[at.FRESH] = 0
        return views
