"""DUEL works wherever it has been offered."""

import pytest

from tests.support.clock import Clock
from tests.support.visitors import Kiosk, at_invitation, records, start_duel

OFFER = "TO ACCEPT, TYPE DUEL)\n"
CONFIRM = "(GIVE UP THIS GAME FOR THE DUEL? YES OR NO) "
IN_A_DUEL = ["Bomber in a duel", "Fighter in a duel"]


def challenged(clock, folder, *typed):
    """The visitor at the second teletype types these lines, and is then challenged by one at the first."""
    kiosk = Kiosk(clock, folder, "desk = true")
    first, second = kiosk.wires
    if typed:
        at_invitation(second, "\r")
        second.type(*typed)
    at_invitation(first, "DUEL\r")
    assert OFFER in second.read()
    return kiosk, first, second


@pytest.mark.parametrize("typed", [(), ("?",), ("DESK",), ("B", "RESIGN", "YES")], ids=str)
def test_with_nothing_to_lose_it_is_accepted_at_once(clock, tmp_path, typed):
    kiosk, first, second = challenged(clock, tmp_path, *typed)
    assert "YOU ARE THE FIGHTER" in at_invitation(second, "DUEL\r") and "YOU ARE THE BOMBER" in first.read()
    assert kiosk.activities() == IN_A_DUEL


@pytest.mark.parametrize("typed", [("B", "AUTO"), ("F", "AUTO", "NEWS"), ("B", "AUTO", "RESIGN")], ids=str)
def test_a_game_against_the_machine_is_closed_once_that_is_confirmed(clock, tmp_path, typed):
    kiosk, first, second = challenged(clock, tmp_path, *typed)
    assert second.type("DUEL").endswith(CONFIRM) and second.type("YES").startswith("YES\n(HIMMELBETT. YOU ARE")
    first.type("AUTO")
    second.type("AUTO")
    first.type("ALL E")
    assert "(BOMBER IN CHANNEL)" in second.read() and kiosk.activities() == IN_A_DUEL
    assert [record.ending for record in records(tmp_path)] == ["abandoned", ""]


def test_work_at_the_desk_is_not_dropped_unasked(clock, tmp_path):
    kiosk, _, second = challenged(clock, tmp_path, "DESK", "STRADDLE", "5000")
    assert "GIVE UP THIS WORK" in second.type("DUEL")
    second.type("Y")
    assert kiosk.activities() == IN_A_DUEL


@pytest.mark.parametrize("how", ["no", "silence", "withdrawn before", "withdrawn during"])
def test_a_duel_that_does_not_happen_loses_nothing(clock, tmp_path, how):
    _, first, second = challenged(clock, tmp_path, "B", "AUTO", "E", "E")
    if how == "withdrawn before":
        first.type("")
    second.type("DUEL")
    if how == "withdrawn during":
        first.type("")
        second.type("YES")
    elif how == "no":
        second.type("NO")
    clock.advance(31)
    assert second.paper.endswith("\n(3) ") and ("STOPPED WAITING" in second.paper) == how.startswith("withdrawn")
    second.type(*"EEEEEEE")
    assert records(tmp_path)[0].game.turn == 1 and records(tmp_path)[0].unfinished


def test_it_is_accepted_at_the_offer_to_resume(clock, tmp_path):
    with Clock() as yesterday:
        start_duel(Kiosk(yesterday, tmp_path))
    kiosk = Kiosk(clock, tmp_path)
    first, second = kiosk.wires
    first.type("NO")
    at_invitation(first, "DUEL\r")
    second.type("DUEL", "YES")
    assert kiosk.activities() == IN_A_DUEL and records(tmp_path)[0].ending == "abandoned"


def test_challenging_again_and_again_prints_one_offer_in_half_a_minute(clock, tmp_path):
    _, first, second = challenged(clock, tmp_path, "B", "AUTO")
    first.type(*["", "DUEL"] * 5)
    assert second.read() == ""
    clock.advance(31)
    assert second.read().count(OFFER) == 1
