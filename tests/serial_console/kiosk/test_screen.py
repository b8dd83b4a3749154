"""The kiosk's own screen, a visitor's phone, and notices for the curator."""

import json
import random
from itertools import islice

import pytest

from firmware.codes import BOMBER, FIGHTER
from serial_console.kiosk.examples import example_games
from serial_console.kiosk.notices import read_notices
from serial_console.tasks import cancel
from serial_console.web.browser import Refused

from tests.support.pages import Page
from tests.support.visitors import INVITATION, Kiosk, at_invitation, finish_game, records, wake

CROWD, SEAT = (f'screen = "{view},baud=0"\nphones = "web:1,baud=0"' for view in ("crowd", "seat"))
ALONE = ("pty", "machine")


def headings(page):
    scenes = [json.loads(frame).get("scene") for frame in page.frames if isinstance(frame, str)]
    page.frames.clear()
    return [scene["news"][0] if scene["viewer"] == "all" else scene["viewer"] for scene in scenes if scene]


def token(kiosk):
    return kiosk.screen.state["share"]["link"].rpartition("/")[2]


def duel_with_phone(kiosk, host):
    at_invitation(host, "DUEL\r")
    offered = token(kiosk)
    kiosk.phone.connect()
    for player in (host, kiosk.phone):
        player.type("AUTO")
    return offered


def test_examples_give_way_to_a_live_game_and_its_replay_and_then_return(clock, tmp_path):
    kiosk = Kiosk(clock, tmp_path, top=CROWD, seed=1)
    clock.advance(20)
    assert {heading[:12] for heading in headings(kiosk.screen)} == {"EXAMPLE GAME"}
    wire = kiosk.wires[0]
    wake(wire)
    wire.type("B", "AUTO")
    kiosk.screen.frames.clear()
    wire.type("ALL E")
    clock.advance(60)
    assert set(headings(kiosk.screen)) == {"public"}
    wire.type("RESIGN", "YES")
    clock.advance(90)
    later = headings(kiosk.screen)
    assert later.count("REPLAY OVER") == 3 and later[-1].startswith("EXAMPLE GAME") and len(records(tmp_path)) == 1


def test_each_side_wins_some_of_the_examples():
    assert {game.winner for game in islice(example_games({}), 4)} == {BOMBER, FIGHTER}


def test_a_seat_on_the_screen_plays_beside_both_teletypes_and_can_duel_with_either(clock, tmp_path):
    kiosk = Kiosk(clock, tmp_path, top=SEAT)
    for player in (kiosk.wires[1], kiosk.screen):
        at_invitation(player, "DUEL\r")
    assert kiosk.activities() == ["idle", "Fighter in a duel", "Bomber in a duel", "idle"]
    assert kiosk.screen.state["share"] is None


def test_a_new_browser_takes_the_screen_and_sees_the_code(clock, tmp_path):
    kiosk = Kiosk(clock, tmp_path, top=SEAT)
    at_invitation(kiosk.wires[0], "DUEL\r")
    second = Page(clock, kiosk.screen.line)
    second.tab = "two"
    assert second.connect().state["share"] == kiosk.screen.state["share"] and kiosk.screen.dismissal
    assert kiosk.service.status()["screen_connected"]
    clock.call(second.disconnect)
    assert not kiosk.service.status()["screen_connected"]


def test_a_code_is_shown_only_during_a_challenge_and_is_never_good_again(clock, tmp_path):
    kiosk = Kiosk(clock, tmp_path, top=CROWD, places=ALONE)
    assert kiosk.screen.state["share"] is None
    assert "SCANNING THE CODE" in at_invitation(kiosk.wires[0], "DUEL\r")
    first = token(kiosk)
    assert kiosk.links.tokens == {first}
    kiosk.wires[0].type("")
    assert kiosk.screen.state["share"] is None and first not in kiosk.links.tokens
    kiosk.wires[0].type("DUEL")
    assert token(kiosk) != first


def test_at_110_baud_the_news_of_waiting_does_not_hold_up_a_duel_that_has_been_accepted(clock, tmp_path):
    kiosk = Kiosk(clock, tmp_path, top=CROWD, places=ALONE, options="asr33,baud=110")
    host = kiosk.wires[0]
    wake(host)
    clock.advance(20)
    host.send(b"DUEL\r", wait=2)
    kiosk.phone.connect()
    clock.advance(5)
    assert "YOU ARE THE BOMBER" in host.paper and "WAITING" not in host.paper


def test_only_the_first_phone_gets_the_seat_and_it_may_come_back(clock, tmp_path):
    kiosk = Kiosk(clock, tmp_path, top=CROWD, places=ALONE)
    duel_with_phone(kiosk, kiosk.wires[0])
    clock.call(kiosk.phone.disconnect)
    other = Page(clock, kiosk.phone.line)
    other.tab, other.takes_over = "two", True
    with pytest.raises(Refused, match="already taken"):
        other.connect()
    assert not other.frames and "YOU ARE THE FIGHTER" in kiosk.phone.connect().roll


@pytest.mark.slow
def test_a_guest_may_finish_his_game_after_his_host_has_left_but_may_begin_no_other(clock, tmp_path):
    kiosk = Kiosk(clock, tmp_path, top=CROWD, places=ALONE, seed=1)
    offered = duel_with_phone(kiosk, kiosk.wires[0])
    kiosk.wires[0].type("ALL E")
    kiosk.phone.type("NEWS", "NEWS")
    clock.advance(125)
    assert kiosk.wires[0].read().endswith(INVITATION) and offered in kiosk.links.tokens
    finish_game(kiosk.phone, random.Random(1))
    assert "AGAIN?" not in kiosk.phone.paper
    kiosk.phone.type("")
    assert kiosk.phone.state["goodbye"] and kiosk.phone.state["replay"] and offered not in kiosk.links.tokens
    at_invitation(kiosk.wires[0], "DUEL\r")
    assert "DEBRIEF" not in Page(clock, kiosk.phone.line).connect().roll


def test_a_guest_may_have_a_second_duel_and_goes_when_his_host_does(clock, tmp_path):
    kiosk = Kiosk(clock, tmp_path, top=CROWD, places=ALONE)
    host, guest = kiosk.wires[0], kiosk.phone
    offered = duel_with_phone(kiosk, host)
    host.type("RESIGN", "YES", "YES", "DUEL")
    assert kiosk.screen.state["share"] is None and "YOU ARE THE FIGHTER" in guest.type("YES", "DUEL")
    host.type("RESIGN", "YES")
    guest.type("YES")
    host.type("NO")
    assert guest.state["goodbye"] and offered not in kiosk.links.tokens


def test_after_a_power_cut_the_machine_takes_the_phones_side(clock, tmp_path):
    kiosk = Kiosk(clock, tmp_path, top=CROWD, places=ALONE)
    duel_with_phone(kiosk, kiosk.wires[0])
    kiosk.wires[0].type("ALL E")
    clock.finish(cancel(kiosk.task))
    kiosk = Kiosk(clock, tmp_path, top=CROWD, places=ALONE)
    kiosk.wires[0].type("YES")
    assert kiosk.activities()[0] == "Bomber against the recruit"


def test_with_no_network_no_phone_is_offered(clock, tmp_path, monkeypatch):
    monkeypatch.setattr("serial_console.kiosk.phone.has_address", lambda host: False)
    kiosk = Kiosk(clock, tmp_path, top=CROWD, places=ALONE)
    paper = at_invitation(kiosk.wires[0], "DUEL\r")
    assert "NOBODY TO DUEL WITH" in paper and paper.endswith("(BOMBER OR FIGHTER?) ")
    assert "Phones cannot join" in kiosk.service.status()["findings"][-1]


@pytest.mark.parametrize("attract", ["true", "false"])
def test_a_notice_is_printed_once_on_each_teletype_however_late_it_comes(clock, tmp_path, attract):
    (tmp_path / "notice").write_text("\nline 12: idle_seconds: not '\x1b[2J' (BOMBER WINS)\n")
    notices = read_notices(str(tmp_path / "notice"))
    kiosk = Kiosk(clock, tmp_path, f"attract = {attract}", top=CROWD, up=False, notices=notices)
    clock.advance(60)
    assert kiosk.screen.state["notices"] == [sentence := "LINE 12: IDLE SECONDS: NOT 2J BOMBER WINS"]
    clock.call(kiosk.screen.disconnect)
    for wire in kiosk.wires:
        wire.plug_in()
        clock.advance(5)
        wire.type("B")
        clock.advance(200)
        assert wire.paper.count(f"({sentence})") == 1


def test_a_notice_that_is_absent_or_unreadable_does_not_stop_the_kiosk(tmp_path, capsys):
    assert read_notices(str(tmp_path / "none")) == [] and not capsys.readouterr().err
    assert read_notices(str(tmp_path)) == [] and "cannot read the notice" in capsys.readouterr().err
