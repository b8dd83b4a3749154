"""Searching for a best reply to a book, by breeding plans."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from firmware.codes import BOMBER
from tactics.analysis.batches import Pairing, Umpire
from tactics.players import genes
from tactics.players.books import Book, Plan, plan_from
from tactics.players.genes import GENES, Gene
from tactics.players.mind import PLAN

POPULATION = 40
PARENTS = 10
FINALISTS = 8
MUTATIONS = 3
TRIAL_GAMES = 100
SPARRING_SHARE = 8


@dataclass(frozen=True)
class Effort:
    generations: int
    games: int = TRIAL_GAMES  # For each plan in each generation.

    @property
    def cost(self) -> int:
        return self.games * (self.generations * (POPULATION + 2 * PARENTS) + 10 * FINALISTS)


def pairing(side: int, own: Book, other: Book) -> Pairing:
    return (own, other) if side == BOMBER else (other, own)


def random_plan(side: int, dice: Random) -> Plan:
    """Draw a plan, usually near a textbook one.

    Wholly random plans hardly ever win, so they give the search no lead.
    """
    if dice.random() < 0.7:
        return plan_from(side, _textbook_raid(dice) if side == BOMBER else _textbook_defence(dice))
    return tuple(dice.randint(one.lowest, one.highest) if dice.random() < 0.5 else one.usual for one in GENES[side])


def _textbook_raid(dice: Random) -> dict[str, int]:
    """Draw a raid of three flights.

    Decoys keep the Channel warning on, a second flight goes through the grids, and the rest leave late, down a row
    where there may be a gap between the grids.
    """
    lurkers = dice.choice([0, 1, 1, 2])
    plan = {"a_size": lurkers, "a_loiter": 16, "a_stagger": dice.choice([0, 4]), "a_row": dice.choice([0, 1, 9])}
    plan |= {"b_size": dice.choice([0, dice.randint(0, 4 - lurkers)]), "b_row_scatter": 3, "b_row": dice.randint(1, 9)}
    plan |= {"b_launch": dice.randint(0, 8), "b_altitude_step": 4, "b_weave": 30, "b_stagger": dice.randint(0, 2)}
    if dice.random() < 0.3:  # A stack of decoys can use up all of one fighter's kills.
        plan |= {"b_size": 4 - lurkers, "b_row_scatter": 0, "b_altitude_step": 0, "b_stagger": 0, "b_together": 1}
    plan |= {"c_launch": dice.randint(1, 10), "launch_jitter": dice.randint(0, 12), "c_row": dice.choice([1, 5, 5, 0])}
    plan |= {"c_together": 1, "c_weave": dice.choice([0, 0, 20]), "c_dodge": dice.choice([0, 0, 40]), "c_close_up": 10}
    plan |= {"c_altitude_step": dice.choice([0, 0, 0, 1]), "c_stagger": dice.choice([0, 0, 0, 1, 3])}
    return plan | {
        "c_swerve": dice.choice([0, 50, 100]),
        "c_swerve_column": dice.randint(1, 5),
        "c_swerve_length": dice.randint(1, 3),
    }


def _textbook_defence(dice: Random) -> dict[str, int]:
    """Grids side by side, leaving one corridor."""
    x, (north, south) = dice.randint(2, 8), dice.choice([(2, 7), (2, 7), (2, 6)])
    plan = {"north_x": x, "south_x": x, "north_y": north, "south_y": south, "covered": dice.randint(0, 50)}
    return plan | {"unseen": dice.randint(50, 200), "straying": dice.randint(0, 25), "last_look": dice.randint(50, 200)}


def _mutated(gene: Gene, value: int, dice: Random) -> int:
    if dice.random() < 0.3:
        return dice.choice(
            [gene.lowest, gene.usual, dice.randint(gene.lowest, gene.highest), dice.randint(gene.lowest, gene.highest)]
        )
    step = max(1, round(abs(dice.gauss(0, 0.15 * (gene.highest - gene.lowest)))))
    return max(gene.lowest, min(gene.highest, value + dice.choice((-step, step))))


def _child(side: int, mother: Plan, father: Plan, dice: Random) -> Plan:
    plan = [dice.choice(pair) for pair in zip(mother, father, strict=True)]
    if side == BOMBER:  # A flight's genes make sense only together.
        for start in range(genes.FLIGHT - PLAN, len(plan), genes.FLIGHT_WORDS):
            if dice.random() < 0.6:
                plan[start : start + genes.FLIGHT_WORDS] = dice.choice((mother, father))[start:][: genes.FLIGHT_WORDS]
    for place in dice.sample(range(len(plan)), dice.randint(1, 2 * MUTATIONS)):
        plan[place] = _mutated(GENES[side][place], plan[place], dice)
    return tuple(plan)


def _ranked(
    umpire: Umpire, side: int, plans: Sequence[Plan], others: Sequence[Book], games: int, record: dict[Plan, list[int]]
) -> list[Plan]:
    """Play more games with each plan, and rank the plans by all their games so far.

    A plan with few games has its score pulled towards the average, so that it is not chosen as a parent by luck.
    """
    for other, count in zip(others, (games, games // SPARRING_SHARE), strict=False):
        scores = umpire.scores([pairing(side, Book.of(plan), other) for plan in plans], count)
        for plan, score in zip(plans, scores, strict=True):
            tally = record.setdefault(plan, [0, 0])
            tally[0] += score.wins if side == BOMBER else score.games - score.wins
            tally[1] += score.games
    ordinary = sum(record[plan][0] / record[plan][1] for plan in plans) / len(plans)
    return sorted(plans, key=lambda plan: -(record[plan][0] + ordinary * games / 2) / (record[plan][1] + games / 2))


def best_reply(
    umpire: Umpire,
    side: int,
    other: Book,
    effort: Effort,
    starts: Sequence[Plan] = (),
    fixed: Mapping[str, int] = {},
    sparring: Book | None = None,
) -> Plan:
    """Breed the plan that does best against the book `other`.

    The plans in `starts` join the first generation, and the genes in `fixed` keep their given values. A few games
    against a `sparring` partner decide between plans that do about equally well.
    """

    def held(plan: Plan) -> Plan:
        return tuple(fixed.get(gene.name, value) for gene, value in zip(GENES[side], plan, strict=True))

    dice, record = umpire.dice, dict[Plan, list[int]]()
    others = [other, sparring] if sparring else [other]
    parents: list[Plan] = []
    children = [*starts[: POPULATION * 3 // 4], *(random_plan(side, dice) for _ in range(POPULATION))]
    for _ in range(effort.generations):
        plans = [*parents, *map(held, children)][:POPULATION]
        hopefuls = _ranked(umpire, side, list(dict.fromkeys(plans)), others, effort.games, record)[: 2 * PARENTS]
        parents = _ranked(umpire, side, hopefuls, others, effort.games, record)[:PARENTS]
        children = [_child(side, dice.choice(parents), dice.choice(parents), dice) for _ in range(POPULATION)]
    return _ranked(umpire, side, parents[:FINALISTS], others, 10 * effort.games, record)[0]
