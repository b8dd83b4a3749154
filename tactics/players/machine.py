"""A machine player, as the rest of the program sees it."""

from array import array

from firmware import core_map as at
from firmware.codes import BOMBER
from firmware.core_map import Words, new_words
from tactics.players import belief, mind, pilot, raider
from tactics.players.books import Book
from tactics.players.mind import Chances


def new_memory(side: int, method: int = mind.PLANNER) -> tuple[Words, Chances]:
    if side == BOMBER or method != mind.PLANNER:
        return array("i", [0]) * raider.MIND_WORDS, array("d", [0])
    return array("i", [0]) * belief.MIND_WORDS, array("d", [0]) * belief.CHANCE_WORDS


class Machine:
    def __init__(self, book: Book, side: int, seed: int) -> None:
        self._side = side
        self._mind, self._odds = new_memory(side, book.method)
        self._report = new_words(at.REPORT_WORDS)
        pilot.draw_plan(side, book.words(), seed % mind.MODULUS, self._mind)

    def observe(self, report: Words) -> None:
        self._report = report
        pilot.observe(self._side, report, self._mind, self._odds)

    def order(self) -> list[int]:
        """Return a set-up or a move, whichever the last report calls for."""
        order = new_words(at.ORDER_WORDS)
        pilot.decide(self._side, self._report, self._mind, self._odds, order)
        return list(order)
