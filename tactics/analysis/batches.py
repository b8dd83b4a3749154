"""Playing many games between machine players, on every processor, and scoring them."""

import math
import os
from array import array
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random
from typing import Any

from firmware import core_map as at
from firmware.codes import BOMBER, FIGHTER
from firmware.core_map import Words, new_words
from tactics.analysis.arena import RESULT_WORDS, play_games
from tactics.players.books import Book
from tactics.players.machine import new_memory
from tactics.players.mind import MODULUS
from teletype.game.rules import new_core

BATCH = 250
Z_95 = 1.959964
Pairing = tuple[Book, Book]  # The Bomber's book, and the Fighter's.


@dataclass(frozen=True)
class Score:
    """How many games the Bomber won, out of how many."""

    wins: int = 0
    games: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.wins + other.wins, self.games + other.games)

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def error(self) -> float:
        """The standard error of the share."""
        low, high = self.interval
        return (high - low) / (2 * Z_95)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the share, which stays accurate near 0 and 1."""
        middle, weight = self.wins + Z_95**2 / 2, self.games + Z_95**2
        reach = Z_95 * math.sqrt(self.wins * (1 - self.share) + Z_95**2 / 4)
        return max(0.0, (middle - reach) / weight), min(1.0, (middle + reach) / weight)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.share:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def results_of(play: Callable[..., Any], rules: Mapping[str, str], pairing: Pairing, seed: int, games: int) -> Words:
    core, results = new_core(rules), array("i", [0]) * (games * RESULT_WORDS)
    room = [new_words(size) for size in (len(core), at.ORDER_WORDS, at.REPORT_WORDS, at.REPORT_WORDS)]
    memories = [new_memory(BOMBER)[0], *new_memory(FIGHTER)]
    arrays: list[Any] = [core, *(book.words() for book in pairing), results, *room, *memories]
    if play is not play_games:
        import numpy

        arrays = [numpy.frombuffer(one, dtype=one.typecode) for one in arrays]
    play(*arrays[:3], seed, *arrays[3:])
    return results


def engine(compile: bool = True, notice: Callable[[str], object] = str) -> Callable[..., Any]:
    if not compile:
        return play_games
    from tactics.analysis.compiler import compiled_arena

    return compiled_arena(notice)


class Umpire:
    """Plays batches of games from fresh seeds. The results do not depend on the number of processors."""

    def __init__(
        self,
        seed: object,
        rules: Mapping[str, str] | None = None,
        progress: Callable[[int], object] = int,
        compile: bool = True,
        notice: Callable[[str], object] = str,
    ) -> None:
        self.dice = Random(str(seed))
        self.rules = dict(rules or {})
        self._progress = progress
        self._play = engine(compile, notice)

    def score(self, bomber: Book, fighter: Book, games: int) -> Score:
        return self.scores([(bomber, fighter)], games)[0]

    def scores(self, pairings: Iterable[Pairing], games: int) -> list[Score]:
        """Score each pairing. They all play from the same seeds, which makes them easier to compare."""
        seed, entries = self.dice.randrange(MODULUS), list(pairings)
        batches = [(which, start) for which in range(len(entries)) for start in range(0, games, BATCH)]

        def play(batch: tuple[int, int]) -> Score:
            which, start = batch
            results = results_of(self._play, self.rules, entries[which], seed + start, min(BATCH, games - start))
            winners = results[::RESULT_WORDS]
            if winners.count(BOMBER) + winners.count(FIGHTER) != len(winners):
                raise RuntimeError(f"a machine player gave an illegal order, in the games from seed {seed + start}")
            return Score(winners.count(BOMBER), len(winners))

        totals = [Score()] * len(entries)
        workers = ThreadPoolExecutor(os.cpu_count())
        try:
            for (which, _), score in zip(batches, workers.map(play, batches), strict=True):
                totals[which] += score
                self._progress(score.games)
        finally:
            workers.shutdown(cancel_futures=True)
        return totals
