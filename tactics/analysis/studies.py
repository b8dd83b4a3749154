"""Measurements of the machine players. Each study yields the rows of a table, its headings first."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from firmware.codes import BOMBER, BOTH, FIGHTER
from tactics.analysis.batches import Score, Umpire
from tactics.analysis.replies import Effort, best_reply, pairing
from tactics.players import LEVELS
from tactics.players.books import YARDSTICKS, Book, Plan, named_genes, plan_from, shipped_book
from tactics.players.genes import GENES
from teletype.game.notation import SIDE_NAMES
from teletype.game.rules import PRESETS, RULES

Rows = Iterator[list[str]]
RESTARTS = 3


@dataclass(frozen=True)
class Setting:
    umpire: Umpire
    books: Mapping[int, Book]  # The mixes under study.
    games: int  # How many fresh games are played for each figure.
    effort: Effort

    def score(self, bomber: Book | None = None, fighter: Book | None = None) -> Score:
        return self.umpire.score(bomber or self.books[BOMBER], fighter or self.books[FIGHTER], self.games)

    def reply(self, side: int, other: Book, restarts: int = 1, fixed: Mapping[str, int] = {}) -> Book:
        """The best of several searches. The first starts from this side's own mix, and the rest from nothing."""
        starts = [self.books[side].plans, *[()] * (restarts - 1)]
        found = [Book.of(best_reply(self.umpire, side, other, self.effort, plans, fixed)) for plans in starts]
        scores = self.umpire.scores([pairing(side, book, other) for book in found], self.games)
        return (max if side == BOMBER else min)(zip(found, scores, strict=True), key=lambda pair: pair[1].share)[0]


def altered(side: int, book: Book, **changes: int) -> Book:
    return replace(book, plans=tuple(plan_from(side, named_genes(side, plan) | changes) for plan in book.plans))


def unusual_genes(side: int, plan: Plan) -> str:
    return " ".join(
        f"{gene.name}={value}" for gene, value in zip(GENES[side], plan, strict=True) if value != gene.usual
    )


def tournament(setting: Setting) -> Rows:
    def book(name: str, side: int) -> Book:
        return setting.books[side] if name == "ace" else shipped_book(name, side)

    yield ["The Bomber's wins against the", *LEVELS]
    for bomber in (*YARDSTICKS, *LEVELS):
        yield [bomber, *(str(setting.score(book(bomber, BOMBER), book(fighter, FIGHTER))) for fighter in LEVELS)]


def replies(setting: Setting) -> Rows:
    yield ["", "The Bomber wins", "Plan"]
    yield ["Mix against mix", str(setting.score()), ""]
    for side in (BOMBER, FIGHTER):
        reply = setting.reply(side, setting.books[BOTH - side], RESTARTS)
        score = setting.score(*pairing(side, reply, setting.books[BOTH - side]))
        yield [f"A fresh {SIDE_NAMES[side].title()}", str(score), unusual_genes(side, reply.plans[0])]


def advice(setting: Setting) -> Rows:
    def raid(**genes: int) -> str:
        plain = {"a_size": 9, "a_weave": 0, "a_dodge": 0, "a_together": 1}
        return str(setting.score(bomber=Book.of(plan_from(BOMBER, plain | genes))))

    def grids(x: int, north: int, south: int) -> str:
        moved = altered(FIGHTER, setting.books[FIGHTER], north_x=x, south_x=x, north_y=north, south_y=south)
        return str(setting.score(setting.reply(BOMBER, moved), moved))

    yield ["Against the other side's mix", "The Bomber wins"]
    yield ["The mix", str(setting.score())]
    yield ["The mix, deaf", str(setting.score(bomber=altered(BOMBER, setting.books[BOMBER], listens=0)))]
    for name, listens in (("A fresh Bomber that listens", 1), ("A fresh Bomber that is deaf", 0)):
        yield [name, str(setting.score(bomber=setting.reply(BOMBER, setting.books[FIGHTER], 2, {"listens": listens})))]
    yield ["One stack down the middle, at once", raid(a_row=5)]
    yield ["All nine down the middle, at nine altitudes", raid(a_row=5, a_altitude_step=1)]
    yield [
        "All nine through one grid at once, spread out and dodging",
        raid(a_row=3, a_row_scatter=1, a_altitude_step=4, a_dodge=60, a_together=0),
    ]
    yield [
        "A stream through one grid, dodging",
        raid(a_row=3, a_stagger=1, a_altitude_step=4, a_dodge=60, a_together=0),
    ]
    for x, north, south, note in ((2, 2, 7, ""), (5, 2, 7, ""), (8, 2, 7, ""), (2, 2, 6, ", either way up")):
        yield [f"A fresh Bomber who knows that the grids are {x} {north} {x} {south}{note}", grids(x, north, south)]


def rule_effects(setting: Setting) -> Rows:
    numbers = {"fuel": (13, 20), "need": (4, 3), "kills": (3, 2), "steps": (3,), "bonus": (0,), "grid": (3, 5)}
    changes = [(name, str(value)) for name, values in numbers.items() for value in values] + [("dawn", "15")]
    changes += [(name, rule.words[1]) for name, rule in RULES.items() if not rule.numbers]
    variants: dict[str, dict[str, str]] = {"Bell's game": {}}
    variants |= {f"{name}={value}": {name: value} for name, value in changes}
    variants |= {f"preset={name}": settings for name, settings in PRESETS.items() if settings}
    yield ["The Bomber's wins", *(f"{level} against {level}" for level in LEVELS)]
    pairings = [(shipped_book(level, BOMBER), shipped_book(level, FIGHTER)) for level in LEVELS[:-1]]
    for name, rules in variants.items():
        setting.umpire.rules = rules
        scores = setting.umpire.scores([*pairings, (setting.books[BOMBER], setting.books[FIGHTER])], setting.games)
        yield [name, *(f"{score.share:.1%}" for score in scores)]


STUDIES: dict[str, Callable[[Setting], Rows]] = {
    "tournament": tournament,
    "replies": replies,
    "advice": advice,
    "rules": rule_effects,
}
