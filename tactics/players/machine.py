"""A machine player, as the rest of the program sees it."""

from array import array

from firmware import core_map as at
from firmware.codes import BOMBER
from firmware.core_map import Words, new_words
from tactics.players import belief, mind, pilot, raider, records, scripted
from tactics.players.books import Book
from tactics.players.mind import Chances


def new_memory(side: int, book: Book) -> tuple[Words, Chances]:
    if side == BOMBER or not book.plans:
        words, chances = max(raider.MIND_WORDS, scripted.MIND_WORDS), 1
    elif count := book.words[mind.RECORD_COUNT]:
        words, chances = records.STATE + count * records.STATE_WORDS, records.WEIGHT + count
    else:
        words, chances = belief.MIND_WORDS, belief.CHANCE_WORDS
    return array("i", [0]) * words, array("d", [0]) * chances


class Machine:
    def __init__(self, book: Book, side: int, seed: int) -> None:
        self._side, self._book = side, book.words
        self._mind, self._odds = new_memory(side, book)
        self._report = new_words(at.REPORT_WORDS)
        pilot.draw_plan(side, self._book, seed % mind.MODULUS, self._mind)

    def observe(self, report: Words) -> None:
        self._report = report
        pilot.observe(self._side, report, self._book, self._mind, self._odds)

    def order(self) -> list[int]:
        """Return a set-up or a move, whichever the last report calls for."""
        order = new_words(at.ORDER_WORDS)
        pilot.decide(self._side, self._report, self._mind, self._odds, order)
        return list(order)
