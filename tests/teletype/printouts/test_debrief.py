"""The debrief says why the game went as it did."""

import random

import pytest

from firmware.codes import BOMBER, FIGHTER
from teletype.printouts.debrief import debrief_lines, debrief_picture
from teletype.printouts.lessons import lesson_sentences

from tests.support.machine_games import machine_game, random_rules
from tests.support.wires import DEFENCE, Table


def finished(clock, formation, order="ALL E", rules=None):
    table = Table(clock, rules=rules, once=True).set_up(formation, DEFENCE)
    while not table.game.winner:
        table.turn(order)
    return table.game.history()


@pytest.mark.parametrize(
    ("formation", "order", "rules", "side", "cause", "advice"),
    [
        (["5 1"] * 9, "ALL E", {}, FIGHTER, "IN ROW 5, NEVER CROSSED A RADAR GRID", "PATROL THE ROW"),
        (["3 1"] * 9, "ALL E", {}, FIGHTER, "SAW THE RAID IN 4 TURNS, BUT FIGHTERS CAUGHT NONE", "AIM AT WHERE"),
        (["3 5"] * 9, "ALL E", {}, FIGHTER, "FIGHTER 1 EMPTIED ITS GUNS, BUT FIGHTER 2 MADE 0", "SEND BOTH"),
        (["3 5"] * 4 + ["7 5"] * 5, "ALL E", {}, BOMBER, "4 WERE CAUGHT AT ONCE, ALL AT 2 3 5", "ALONG AN EDGE"),
        (["5 1"] * 9, "ALL E", {"fuel": "3"}, BOMBER, "BOMBERS 1-9 RAN OUT OF FUEL", "FLY STRAIGHTER"),
        (["5 1"] * 9, "ALL D", {}, BOMBER, "BOMBERS 1-9 DIVED INTO THE GROUND", "NEVER DIVE"),
        (["5 1"] * 9, "ALL H", {"dawn": "2"}, BOMBER, "DAWN CAME", "SOONER"),
        ([f"{row} 1" for row in range(1, 10)], "ALL E", {"dawn": "11"}, BOMBER, "OVER 9 SQUARES", "INTO ONE ROW"),
        (["5 1"] * 9, "ALL E", {"flak": "on", "need": "9"}, BOMBER, "FLAK OVER THE TARGET", "ALTITUDE 7 OR MORE"),
        (["5 1"] * 9 + ["9"], "ALL E", {"target": "sealed"}, BOMBER, "ONLY THE SEALED SQUARE, T9", "NAME THE ROW"),
    ],
)
def test_the_cause_is_named_and_the_advice_answers_it(clock, formation, order, rules, side, cause, advice):
    *causes, last = lesson_sentences(finished(clock, formation, order, rules), side)
    assert cause in " ".join(causes) and advice in last


def test_the_map_marks_a_fighter_beside_a_wreck(clock):
    assert "3 O O OFX - - . . . . . /" in debrief_lines(finished(clock, ["3 5"] * 4 + ["7 5"] * 5))


@pytest.mark.parametrize("seed", range(20))
def test_any_game_has_short_lessons_that_fit_a_screen(seed):
    history = machine_game("cadet", "recruit", seed, random_rules(random.Random(seed))).history()
    for side in (BOMBER, FIGHTER):
        assert 2 <= len(lesson_sentences(history, side)) <= 4
        assert all(len(sentence) <= 70 for sentence in lesson_sentences(history, side))
        assert len(debrief_picture(history, side)) <= 19


def test_a_game_given_up_is_blamed_on_nothing(clock):
    table = Table(clock, once=True).set_up(["3 1"] * 9)
    table.turn()
    table.fighter.type("RESIGN", "YES")
    outcome, state, _ = lesson_sentences(table.game.history(), FIGHTER)
    assert (outcome, state) == ("THE FIGHTER RESIGNED", "THE RAID STILL HAD 9 BOMBERS, AND NEEDED 5")


def test_foil_is_named_when_it_hid_the_raid(clock):
    table = Table(clock, rules={"window": "on"}, once=True).set_up(["3 1"] * 9)
    while not table.game.winner:
        table.bomber.type(*["WINDOW 1"] * (table.game.turn in (1, 4)))
        table.turn()
    assert "FOIL BLINDED A GRID" in lesson_sentences(table.game.history(), FIGHTER)[1]
