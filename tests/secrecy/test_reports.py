"""Under any rules, a side's report holds nothing of what it may not know."""

import random

from hypothesis import given
from hypothesis import strategies as st

from firmware.codes import BOMBER, FIGHTER

from tests.support.machine_games import random_switches
from tests.support.referee import Referee

EAST = "E" * 9


def reports(side, rules, seed, formation, grids, fighters, turns, dropping=False):
    referee = Referee(formation, grids, fighters, rules=rules, seed=seed, target=formation[0][0] * ("target" in rules))
    for turn, letters in enumerate(turns):
        foil = dropping and turn == 2 and "window" in rules
        referee.move_bombers(letters.replace("E", "W") if "theatre" in rules else letters, window=int(foil))
        referee.move_fighters("NSCD", "SNDC")
    return [view.words for view in referee.game.views(side)]


@given(st.integers())
def test_under_any_rules_distant_bombers_and_their_luck_leave_no_mark_on_the_fighters_report(seed):
    dice = random.Random(seed)
    rules, defence = random_switches(dice), (((2, 7), (5, 7)), ((2, 8, 8), (5, 8, 8)))
    formation = [(dice.randint(1, 2), dice.randint(1, 2)) for _ in range(9)]
    wandering = [EAST, EAST, *("".join(dice.choices("EECH", k=9)) for _ in range(4))]
    plain = reports(FIGHTER, rules, seed, [(1, 1)] * 9, *defence, [EAST] * 6)
    assert reports(FIGHTER, rules, seed, formation, *defence, wandering, dropping=True) == plain


@given(st.integers(), st.integers(2, 8), st.integers(4, 8))
def test_under_any_rules_distant_fighters_and_their_luck_leave_no_mark_on_the_bombers_report(seed, x, altitude):
    rules, turns = random_switches(random.Random(seed)), [EAST, EAST, "C" * 9, EAST, EAST]
    plain, moved = (
        reports(BOMBER, rules, seed, [(1, 1)] * 9, [(x, 7)] * 2, [(x, 8, high)] * 2, turns, dropping=True)
        for x, high in ((2, 5), (x, altitude))
    )
    assert moved == plain
