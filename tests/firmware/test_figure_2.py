"""Each caption of Bell's Fig. 2."""

import pytest

from firmware.codes import BOMBER

from tests.support.model import distance, step
from tests.support.referee import Referee
from tests.support.samples import SAMPLES

FIGURE = SAMPLES["fig2"]


def panel(letter, ordered=False):
    """The game when that panel's bombers have moved, and what the Fighter has just read."""
    game = Referee(FIGURE["formation"], FIGURE["grids"], FIGURE["fighters"])
    turns = FIGURE["turns"][: "abcdefghijkl".index(letter) + 2]
    for turn in turns:
        _, read = game.move_bombers("".join(turn["bomber_orders"].get(str(number), "H") for number in range(1, 10)))
        if ordered or turn is not turns[-1]:
            game.move_fighters(*turn["fighter_orders"].values())
    return game, read


def range_to(game, bomber):
    return distance(game.fighters[1], game.bombers[bomber])


def safe_steps(letter, bomber):
    def survives(order):
        game, _ = panel(letter, ordered=True)
        game.move_bombers("H" * (bomber - 1) + order)
        return bomber in game.bombers

    return set(filter(survives, "NSEWCDH"))


def test_the_fighter_is_where_bell_draws_it():
    places = ["".join(map(str, panel(letter)[0].fighters[1])) for letter in "abcdefghijkl"]
    assert places == ["235", "239", "248", "334", "431", "611", "424", "411", "222", "213", "321", "222"]


def test_a_sees_bomber_2_at_range_6_and_not_bomber_1_at_range_7():
    game, read = panel("a")
    assert (read, range_to(game, 2), range_to(game, 1)) == (["(1 SEES 2 AT 1 4 9)"], 6, 7)


def test_b_the_order_covers_bomber_2_going_north_east_or_down():
    assert safe_steps("b", 2).isdisjoint("NED") and "S" in safe_steps("b", 2)


def test_c_bomber_2_dived_and_died():
    assert panel("c")[1] == ["(BOMBER IN CHANNEL)", "(BOMBER 2 DESTROYED)", "(1 SEES 1 AT 3 1 1)"]


def test_d_bomber_1_is_at_range_6():
    game, read = panel("d")
    assert (read, range_to(game, 1)) == (["(1 SEES 1 AT 4 1 1)"], 6)


def test_e_bomber_1_has_left_the_grid_and_bomber_3_is_seen():
    game, read = panel("e")
    assert game.bombers[1] == (5, 1, 1) and [line[:9] for line in read] == ["(1 SEES 3"]


def test_f_bomber_1_died_outside_the_grid():
    assert panel("f")[1] == ["(BOMBER IN CHANNEL)", "(BOMBER 1 DESTROYED)"]


def test_g_two_bombers_at_range_7_are_both_shown():
    game, read = panel("g")
    assert [line[:9] for line in read] == ["(1 SEES 3", "(1 SEES 4"]
    assert range_to(game, 3) == range_to(game, 4) == 7


@pytest.mark.parametrize(("letter", "escape"), list(zip("hijk", "CDSN", strict=True)))
def test_h_to_k_short_of_retreating_bomber_4_has_one_way_out(letter, escape):
    here = panel(letter)[0].bombers[4]
    assert step(here, escape) != here and safe_steps(letter, 4) - {"W"} == {escape}


def test_l_bomber_4_is_at_2_1_1_with_10_moves_left():
    game, _ = panel("l")
    assert (game.bombers[4], game.views[BOMBER].fuel(3)) == ((2, 1, 1), 10)
