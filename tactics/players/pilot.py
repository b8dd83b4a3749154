"""The three things that any machine player does: draw a plan, observe a report, and decide."""

from firmware import core_map as at
from firmware.codes import BOMBER
from firmware.core_map import ORDER_WORDS, Words
from tactics.players import chaser, hunter, raider, straight_raids
from tactics.players.adapting import adapt_order
from tactics.players.evidence import begin_watch, weigh_report
from tactics.players.mind import (
    INVERTED,
    METHOD,
    MIRRORED,
    MOST_GENES,
    PLAN,
    PLANNER,
    SEED,
    TURN_SEEN,
    Chances,
    roll,
    shake,
)

# A book is its method, the sum of its weights, then each plan as a weight and its genes.
FIRST_PLAN = 2
PLAN_WORDS = 1 + MOST_GENES
DRAWING, PLACING = -2, -1  # These stand for turn numbers when the dice are reseeded before the first turn.


def draw_plan(side: int, book: Words, seed: int, mind: Words) -> None:
    mind[SEED], mind[METHOD], mind[TURN_SEEN] = seed, book[0], PLACING
    if book[0] != PLANNER:
        return
    shake(mind, DRAWING)
    mind[MIRRORED], mind[INVERTED] = roll(mind, 2), roll(mind, 2)
    plan, pick = FIRST_PLAN, roll(mind, book[1])
    while pick >= book[plan]:
        pick -= book[plan]
        plan += PLAN_WORDS
    for gene in range(MOST_GENES):
        mind[PLAN + gene] = book[plan + 1 + gene]
    if side == BOMBER:
        raider.form_up(mind)


def is_placed(side: int, report: Words) -> bool:
    return report[at.BOMBER_CUBE if side == BOMBER else at.GRID] != 0


def observe(side: int, report: Words, mind: Words, odds: Chances) -> None:
    if mind[METHOD] != PLANNER or not is_placed(side, report) or report[at.TURN] == mind[TURN_SEEN]:
        return
    mind[TURN_SEEN] = report[at.TURN]
    shake(mind, at.LARGEST_WORD + 1 + report[at.TURN])
    if side == BOMBER:
        raider.observe_raid(report, mind)
    elif report[at.TURN]:
        weigh_report(report, mind, odds)
    else:
        begin_watch(report, mind, odds)


def decide(side: int, report: Words, mind: Words, odds: Chances, order: Words) -> None:
    """Write a set-up or a move into `order`, whichever the report calls for."""
    for word in range(ORDER_WORDS):
        order[word] = 0
    placed = is_placed(side, report)
    shake(mind, report[at.TURN] if placed else PLACING)
    if side == BOMBER:
        move_bombers(report, mind, order) if placed else place_bombers(mind, order)
    elif mind[METHOD] == PLANNER:
        hunter.move_fighters(report, mind, odds, order) if placed else hunter.place_fighters(report, mind, order)
    else:
        chaser.move_fighters(report, mind, order) if placed else chaser.place_fighters(report, mind, order)
    if report[at.EXPERT]:
        adapt_order(side, placed, report, mind, order)


def place_bombers(mind: Words, order: Words) -> None:
    if mind[METHOD] == PLANNER:
        raider.place_bombers(mind, order)
    else:
        straight_raids.place_bombers(mind, order)


def move_bombers(report: Words, mind: Words, order: Words) -> None:
    if mind[METHOD] == PLANNER:
        raider.move_bombers(report, mind, order)
    else:
        straight_raids.move_bombers(report, mind, order)
