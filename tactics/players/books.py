"""A book is one side's mixed strategy: plans, and how often each is drawn."""

import json
import pkgutil
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from firmware.codes import BOMBER, FIGHTER
from firmware.core_map import Words
from tactics.players import mind
from tactics.players.genes import GENES

Plan = tuple[int, ...]
SIDE_KEYS = {BOMBER: "bomber", FIGHTER: "fighter"}
YARDSTICKS = {"stack": mind.STACK, "abreast": mind.ABREAST, "spread": mind.SPREAD, "flights": mind.FLIGHTS}
WITHOUT_PLANS = {"recruit": mind.RECRUIT, "cadet": mind.CADET, **YARDSTICKS}
MOST_WEIGHT = 10_000


@dataclass(frozen=True)
class Book:
    method: int
    plans: tuple[Plan, ...] = ()
    weights: tuple[int, ...] = ()

    @classmethod
    def of(cls, *plans: Plan) -> "Book":
        return cls(mind.PLANNER, plans, (1,) * len(plans))

    def words(self) -> Words:
        words = array("i", [self.method, sum(self.weights)])
        for weight, plan in zip(self.weights, self.plans, strict=True):
            words.extend([weight, *plan, *[0] * (mind.MOST_GENES - len(plan))])
        return words


def plan_from(side: int, named: Mapping[str, Any]) -> Plan:
    """A gene left out has its usual value. Raises ValueError."""
    if unknown := set(named) - {gene.name for gene in GENES[side]} - {"weight"}:
        raise ValueError(f"no gene is called {min(unknown)}")
    plan = tuple(named.get(gene.name, gene.usual) for gene in GENES[side])
    for gene, value in zip(GENES[side], plan, strict=True):
        if not (isinstance(value, int) and gene.lowest <= value <= gene.highest):
            raise ValueError(f"{gene.name} must be from {gene.lowest} to {gene.highest}")
    return plan


def named_genes(side: int, plan: Plan) -> dict[str, int]:
    return {gene.name: value for gene, value in zip(GENES[side], plan, strict=True)}


def book_from(side: int, entries: Sequence[Mapping[str, Any]]) -> Book:
    weights = tuple(entry.get("weight", 1) for entry in entries)
    if not weights or not all(isinstance(weight, int) and 0 < weight <= MOST_WEIGHT for weight in weights):
        raise ValueError(f"each side needs a plan, and each plan a weight from 1 to {MOST_WEIGHT}")
    return Book(mind.PLANNER, tuple(plan_from(side, entry) for entry in entries), weights)


def book_entries(side: int, book: Book) -> list[dict[str, int]]:
    return [
        {"weight": weight, **named_genes(side, plan)} for weight, plan in zip(book.weights, book.plans, strict=True)
    ]


@cache
def shipped_book(level: str, side: int) -> Book:
    if level in WITHOUT_PLANS:
        return Book(WITHOUT_PLANS[level])
    data = pkgutil.get_data("tactics.players", f"data/{level}.json")
    return book_from(side, json.loads(data or b"")[SIDE_KEYS[side]])
