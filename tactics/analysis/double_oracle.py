"""Dubois's method, repeated: solve the matrix of the plans so far, find each side's best reply, and add them."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from firmware.codes import BOMBER, BOTH, FIGHTER
from tactics.analysis.batches import Score, Umpire
from tactics.analysis.replies import SPARRING_SHARE, Effort, best_reply, pairing
from tactics.matrix.solver import Solution, solve
from tactics.players.books import SIDE_KEYS, Book, Plan, book_entries, named_genes, plan_from, shipped_book
from tactics.players.mind import PLANNER

CHECKPOINT_VERSION = 1
MOST_PLANS = 60
CELL_TRIALS = 5  # A cell of the matrix has this many times the games of a trial.
CONFIRMING_TRIALS = 16
WEIGHT_SCALE = 1000
LEAST_WEIGHT = 10
SHAKES = 8
# A predictable patrol or timetable does well only until a reply is bred to beat it. So each plan in a side's own mix
# must have at least this much randomness, and is then called guarded. Its opponents' plans need not be.
LEAST_CHANCE = {"caprice": 30, "launch_jitter": 4}
# A best reply to a known mix gains nothing from chance, so each new raid is also added with random altitudes.
LOOSENED = {BOMBER: {"a_altitude": 0, "b_altitude": 0, "c_altitude": 0}, FIGHTER: {}}
# An equilibrium need not exploit weak play, but the ace should. So plans are also tried against these opponents.
SPARRING = {BOMBER: "cadet", FIGHTER: "stack"}
FRESH_START_EVERY = 3  # In every third round the search starts afresh. In the others it starts from the plans in use.


def guarded(side: int, plan: Plan) -> Plan:
    return tuple(max(value, LEAST_CHANCE.get(name, value)) for name, value in named_genes(side, plan).items())


@dataclass
class Search:
    seed: int
    rules: dict[str, str]
    rounds: int = 0
    plans: dict[int, list[Plan]] = field(default_factory=dict)
    last_used: dict[tuple[int, Plan], int] = field(default_factory=dict)
    cells: dict[tuple[Plan, Plan], Score] = field(default_factory=dict)

    @classmethod
    def begun(cls, seed: int, rules: dict[str, str], books: dict[int, Book] | None = None) -> "Search":
        plans = {side: books[side].plans if books else [plan_from(side, {})] for side in SIDE_KEYS}
        return cls(
            seed, rules, 0, {side: list(dict.fromkeys(guarded(side, one) for one in plans[side])) for side in plans}
        )

    def value(self) -> float:
        """The Bomber's share of wins according to the matrix. It is an estimate, not a measurement on fresh games."""
        return float(self._solve(self.plans, lambda score: score.share, {}).value) / WEIGHT_SCALE

    def mixes(self, umpire: Umpire, effort: Effort) -> dict[int, Book]:
        """Return the mixes to play with.

        A plan's score against the sparring partner counts a little, as in breeding.
        """
        umpire.dice = Random(f"{self.seed} sparring {self.rounds}")
        books = {}
        for side, plans in self.plans.items():
            partner = shipped_book(SPARRING[side], BOTH - side)
            scores = umpire.scores(
                [pairing(side, Book.of(plan), partner) for plan in plans], CONFIRMING_TRIALS * effort.games
            )
            bonus = {plan: score.share / SPARRING_SHARE for plan, score in zip(plans, scores, strict=True)}
            books[side] = self._guarding(side, bonus)[side]
        return books

    def _guarding(self, guard: int, bonus: Mapping[Plan, float] = {}) -> dict[int, Book]:
        """Solve for both mixes, with the side `guard` limited to its guarded plans.

        The matrix is solved several times, with noise the size of its sampling error, and the solutions are averaged. A
        single exact solution would favour the luckiest plans, and a fresh reply would soon exploit them.
        """
        dice = Random(f"{self.seed} shaking {self.rounds}")
        allowed = self.plans | {guard: [plan for plan in self.plans[guard] if plan == guarded(guard, plan)]}
        found = [self._solve(allowed, lambda score: dice.gauss(score.share, score.error), bonus) for _ in range(SHAKES)]
        books = {}
        for side, mixes in ((BOMBER, [one.rows for one in found]), (FIGHTER, [one.columns for one in found])):
            shares = [round(sum(shares) / SHAKES * WEIGHT_SCALE) for shares in zip(*mixes, strict=True)]
            weighted = [pair for pair in zip(shares, allowed[side], strict=True) if pair[0] >= LEAST_WEIGHT]
            weights, plans = zip(*sorted(weighted, reverse=True), strict=True)
            books[side] = Book(PLANNER, plans, weights)
        return books

    def _solve(
        self, plans: dict[int, list[Plan]], worth: Callable[[Score], float], bonus: Mapping[Plan, float]
    ) -> Solution:
        def entry(bomber: Plan, fighter: Plan) -> Fraction:
            share = worth(self.cells[bomber, fighter]) + bonus.get(bomber, 0) + bonus.get(fighter, 0)
            return Fraction(round(share * WEIGHT_SCALE))

        return solve([[entry(bomber, fighter) for fighter in plans[FIGHTER]] for bomber in plans[BOMBER]])

    def play_round(self, umpire: Umpire, effort: Effort) -> dict[int, Score]:
        """Returns the Bomber's score with each side's new reply."""
        umpire.dice = Random(f"{self.seed} round {self.rounds}")
        self.fill(umpire, effort)
        solved = {side: self._guarding(side) for side in SIDE_KEYS}
        self.rounds += 1
        scores = {}
        for side in SIDE_KEYS:
            own, other = solved[side][side], solved[BOTH - side][BOTH - side]
            in_use = (*solved[BOTH - side][side].plans, *own.plans)
            starts = in_use if self.rounds % FRESH_START_EVERY else ()
            held = LEAST_CHANCE if self.rounds % 2 else {}
            reply = best_reply(umpire, side, other, effort, starts, held, shipped_book(SPARRING[side], BOTH - side))
            twin = guarded(side, plan_from(side, named_genes(side, reply) | LOOSENED[side]))
            scores[side] = umpire.score(*pairing(side, Book.of(reply), other), CONFIRMING_TRIALS * effort.games)
            self.last_used |= {(side, plan): self.rounds for plan in (*in_use, reply, twin)}
            everyone = dict.fromkeys([*self.plans[side], reply, twin])
            self.plans[side] = sorted(everyone, key=lambda plan: -self.last_used.get((side, plan), 0))[:MOST_PLANS]
        self.fill(umpire, effort)
        # The cells that decide the mix deserve more games than the rest.
        deciding = dict.fromkeys(
            cell
            for books in map(self._guarding, SIDE_KEYS)
            for cell in product(books[BOMBER].plans, books[FIGHTER].plans)
        )
        self._play(
            umpire, [cell for cell in deciding if self.cells[cell].games < 3 * CELL_TRIALS * effort.games], effort
        )
        return scores

    def fill(self, umpire: Umpire, effort: Effort) -> None:
        wanted = list(product(self.plans[BOMBER], self.plans[FIGHTER]))
        self.cells = {cell: self.cells[cell] for cell in wanted if cell in self.cells}
        self._play(umpire, [cell for cell in wanted if cell not in self.cells], effort)

    def _play(self, umpire: Umpire, cells: list[tuple[Plan, Plan]], effort: Effort) -> None:
        scores = umpire.scores(
            [(Book.of(bomber), Book.of(fighter)) for bomber, fighter in cells], CELL_TRIALS * effort.games
        )
        for cell, score in zip(cells, scores, strict=True):
            self.cells[cell] = self.cells.get(cell, Score()) + score

    def checkpoint(self) -> str:
        state: dict[str, Any] = {
            "version": CHECKPOINT_VERSION,
            "seed": self.seed,
            "rules": self.rules,
            "rounds": self.rounds,
        }
        for side, key in SIDE_KEYS.items():
            state[key] = [
                {"last_used": self.last_used.get((side, plan), 0), "genes": named_genes(side, plan)}
                for plan in self.plans[side]
            ]
        rows = ([self.cells[bomber, fighter] for fighter in self.plans[FIGHTER]] for bomber in self.plans[BOMBER])
        return json.dumps(state | {"matrix": [[[score.wins, score.games] for score in row] for row in rows]})

    @classmethod
    def resumed(cls, checkpoint: str) -> "Search":
        """Raises ValueError, KeyError or TypeError."""
        state = json.loads(checkpoint)
        if state["version"] != CHECKPOINT_VERSION:
            raise ValueError(
                f"it is of version {state['version']}, and this program reads version {CHECKPOINT_VERSION}"
            )
        search = cls(state["seed"], state["rules"], state["rounds"])
        for side, key in SIDE_KEYS.items():
            search.plans[side] = [plan_from(side, entry["genes"]) for entry in state[key]]
            for plan, entry in zip(search.plans[side], state[key], strict=True):
                search.last_used[side, plan] = entry["last_used"]
        for bomber, row in zip(search.plans[BOMBER], state["matrix"], strict=True):
            for fighter, cell in zip(search.plans[FIGHTER], row, strict=True):
                search.cells[bomber, fighter] = Score(*cell)
        return search


def books_json(books: dict[int, Book]) -> str:
    """Write both books as JSON, with one plan on each line."""
    sides = (
        f'"{key}": [\n' + ",\n".join(map(json.dumps, book_entries(side, books[side]))) + "\n]"
        for side, key in SIDE_KEYS.items()
    )
    return "{\n" + ",\n".join(sides) + "\n}\n"
