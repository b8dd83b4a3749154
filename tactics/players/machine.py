"""A machine player, as the rest of the program sees it."""

from array import array

from firmware import layout as at
from firmware.codes import BOMBER
from firmware.layout import Words, new_words
from tactics.players import cadet
from tactics.players.mind import MIND_WORDS, MODULUS, SEED, shake

LEVELS = ("cadet",)


class Machine:
    def __init__(self, level: str, side: int, seed: int) -> None:
        self._side = side
        self._mind = array("q", [0] * MIND_WORDS)
        self._mind[SEED] = seed % MODULUS
        self._report = new_words(at.REPORT_WORDS)

    def observe(self, report: Words) -> None:
        self._report = report

    def order(self) -> list[int]:
        """Its set-up or its move, whichever the last report calls for."""
        report, mind, order = self._report, self._mind, new_words(at.ORDER_WORDS)
        placed = report[at.BOMBER_CUBE if self._side == BOMBER else at.GRID]
        shake(mind, report[at.TURN] if placed else -1)
        if self._side == BOMBER:
            cadet.move_bombers(report, mind, order) if placed else cadet.place_bombers(mind, order)
        else:
            (cadet.move_fighters if placed else cadet.place_fighters)(report, mind, order)
        return list(order)
