"""Pastes, hammering and stuck printers, at the seats of the real tape."""

import asyncio

import pytest

from pdp8.emulator.processor import Processor
from pdp8.program import build, build_solo
from serial_console.minicomputer.computer import Computer
from teletype.terminal import terminal

from tests.support.compiled import RULES
from tests.support.wires import DEFENCE, FORMATION, wired_seat

pytestmark = pytest.mark.slow


def table(clock, baud):
    seats = [wired_seat(clock, "asr33", baud) for _ in range(2)]
    clock.start(Computer(Processor(build().words), [clock.call(seat.converse_directly) for seat in seats]).run())
    for seat in seats:
        seat.line.read()
    return [seat.line for seat in seats]


def lines(answers):
    return "".join(f"{answer}\r" for answer in answers).encode()


@pytest.fixture
def short_queue(monkeypatch):
    monkeypatch.setattr(terminal, "MOST_KEYS_AHEAD", 20)


@pytest.mark.parametrize(("baud", "ending"), [(0, b"\x15"), (110, b"\r"), (110, b"\x7f" * 10)])
def test_the_order_after_a_paste_that_lost_keys_counts(clock, short_queue, baud, ending):
    bomber, _ = table(clock, baud)
    bomber.send(b"X" * 50, wait=5)
    bomber.send(ending, wait=10)
    assert bomber.type("5 3").endswith("5 3\n(2) ")


def test_an_order_counts_even_if_it_comes_while_a_long_paste_is_still_waiting(clock):
    bomber, _ = table(clock, 0)

    async def paste():
        for keys in [b"X" * 100] * 41 + [b"X" * 50, b"\x155 3\r"]:
            bomber.listener.received(keys)
            await asyncio.sleep(0)

    clock.finish(paste())
    assert bomber.read().endswith("\n(1) 5 3\n(2) ")


def test_an_order_that_has_lost_keys_is_refused_aloud(clock, short_queue):
    bomber, _ = table(clock, 0)
    bomber.send(b"5" + b" " * 30 + b"7")
    assert bomber.type("3").endswith("(? GIVE ROW AND ALTITUDE)\n(1) ")


@pytest.mark.parametrize(
    ("side", "keys", "times", "gap"),
    [
        (0, b"\r", 60, 0),
        (1, b"\r\n", 6, 0.1),
        (1, b"X\r", 6, 0),
        (0, b"99 99/\r", 12, 0.1),
        (1, b"XY\x15", 6, 0),
        (0, b"WHERE\r", 12, 0),
        (0, b"?\r", 12, 0),
        (1, b"HELP\r", 6, 0.1),
        (0, b"\t", 30, 0.03),
        (1, b"X\x7f", 80, 0),
    ],
)
def test_the_paper_falls_silent_within_ten_seconds_of_hammering(clock, side, keys, times, gap):
    wire = table(clock, 110)[side]
    for _ in range(times):
        wire.send(keys, wait=gap)
    last_key = clock.time()
    wire.read()
    assert wire.times[-1] - last_key < 10
    assert max(map(len, wire.paper.split("\n"))) <= 72
    assert wire.type(DEFENCE[0] if side else "5 3").endswith("\n(1) " if side else "\n(2) ")


def test_answers_among_the_hammering_count_and_are_printed(clock):
    bomber, _ = table(clock, 110)
    bomber.send(b"\r\n" * 5 + b"5 3\r" + b"X\r" * 5 + b"6 4\r")
    assert bomber.read() == "\n(YOU ARE THE BOMBER)\n(1) 5 3\n(2) X\n(? GIVE ROW AND ALTITUDE)\n(2) 6 4\n(3) "


def test_an_empty_line_that_the_solo_tape_takes_for_an_order_is_printed(clock):
    seat = wired_seat(clock, "asr33", 110)
    clock.start(Computer(Processor(build_solo().words), [clock.call(seat.converse_directly)]).run())
    seat.line.type("2 2 2 7", "2 3 5", "2 7 1", "NEWS", "DDDD")
    seat.line.send(b"\r\n" * 3)
    assert seat.line.read().count("\n(1) ") == 3


def test_a_key_cuts_the_rules_short_after_a_whole_line_as_it_does_on_a_real_machine(clock):
    seat = wired_seat(clock, "asr33", 110)
    clock.start(Computer(Processor(build_solo().words), [clock.call(seat.converse_directly)]).run())
    clock.advance(8)
    seat.line.send(b"\r")
    assert f"HELP)\n{RULES.splitlines()[0]}\n(PLACE 2 GRIDS" in seat.line.read()
    assert RULES in seat.line.type("?")


def test_an_unpaced_line_leaves_nothing_out(clock):
    bomber, _ = table(clock, 0)
    bomber.send(b"X\r" * 5)
    assert bomber.read().count("(? ") == 5


@pytest.mark.parametrize(("baud", "fault"), [(110, "stuck"), (0, "up")])
def test_a_printer_that_has_stopped_holds_up_neither_side_and_loses_no_news(clock, baud, fault):
    bomber, fighter = table(clock, baud)
    setattr(fighter, fault, fault == "stuck")
    fighter.send(lines(DEFENCE))
    bomber.type(*FORMATION, "ALL E")
    fighter.send(lines(["NEWS", "CDCD"]))
    assert bomber.type("ALL E").endswith("(CDCD)\n(NEWS)\n")
    fighter.stuck, fighter.up = False, True
    clock.call(fighter.listener.writable)
    assert "(BOMBER IN CHANNEL)\n(1) NEWS\n(2) CDCD\n(1 SEES" in fighter.read()
