"""The referee on the tape is the firmware: after every call its answer, core and reports are those of CPython."""

import ast
import runpy
import sys
from collections import Counter

import pytest

from firmware import codes, referee
from firmware import core_map as at
from firmware.codes import BOMBER, BOMBERS, BOTH, EAST, FIGHTER, FIGHTERS
from firmware.space import TARGET, cube_at
from pdp8.compiler.folding import Function, Library, known
from pdp8.emulator.processor import INSTRUCTIONS_A_SECOND, Processor
from pdp8.program import BELLS_GAME, build
from pdp8.source import host

from tests.support.compiled import DIRT, call, count
from tests.support.samples import ROOT


class Twins:
    """Stands in for the module `referee`, and makes each call both in CPython and on the tape."""

    def __init__(self):
        self.program = build()
        self.processor = Processor(self.program.words, fill=DIRT)
        self.answers = Counter()
        self.longest = 0

    def begin(self, core, *reports):
        referee.begin(core, *reports)
        call(self.processor, self.program, "new_game")
        self.compare(core, *reports)

    def submit(self, core, side, order, *reports):
        if core[at.TURN] % 8 == 1:
            assert self.submit_once(core, BOTH - side, order, *reports) == codes.OUT_OF_TURN
        return self.submit_once(core, side, order, *reports)

    def submit_once(self, core, side, order, *reports):
        self.deposit("fighter_order", order)
        answer = referee.submit(core, side, order, *reports)
        return self.check("submit", (side, self.program.symbols["fighter_order"]), answer, core, reports)

    def resign(self, core, side, *reports):
        return self.check("resign", (side,), referee.resign(core, side, *reports), core, reports)

    def check(self, name, arguments, answer, core, reports):
        before = self.processor.instructions
        assert call(self.processor, self.program, name, *arguments) == answer
        self.longest = max(self.longest, self.processor.instructions - before)
        self.answers[name, answer] += 1
        self.compare(core, *reports)
        return answer

    def deposit(self, name, words):
        address = self.program.symbols[name]
        self.processor.core[address : address + len(words)] = words

    def compare(self, core, to_bomber, to_fighter):
        def on_tape(name):
            return self.processor.core[self.program.symbols[name] :][: len(getattr(host, name))]

        assert on_tape("core") == list(core[: host.CORE_WORDS]) and not any(core[host.CORE_WORDS :])
        for name, report in (("to_bomber", to_bomber), ("to_fighter", to_fighter)):
            end = at.MESSAGES + report[at.MESSAGE_COUNT] * at.MESSAGE_WORDS
            expected = [*report[: host.CORE_WORDS], *report[at.FRESH : end]]
            assert on_tape(name)[: len(expected)] == expected


def test_seeded_games(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["", "0", "bell"])
    play = runpy.run_path(str(ROOT / "tests/support/locked_games.py"))["play"]
    twins = play.__globals__["referee"] = Twins()
    for _ in range(count(1)):
        play()
    print(twins.answers.total(), "calls; the longest took", twins.longest, "instructions", twins.answers)
    assert {("submit", codes.ACCEPTED), ("submit", codes.OUT_OF_TURN)} <= set(twins.answers)
    assert twins.longest / INSTRUCTIONS_A_SECOND < 1.2


def position(**words):
    """Twins in the middle of a game, with the Bomber to move. Each keyword names words of core."""
    twins, core, reports = Twins(), at.new_words(at.PAGE_WORDS), [at.new_words(at.REPORT_WORDS) for _ in range(2)]
    at.load_bells_numbers(core)
    referee.begin(core, *reports)
    for name, report in zip(("to_bomber", "to_fighter"), reports, strict=True):
        twins.deposit(name, report[: host.CORE_WORDS] + report[at.FRESH : at.MESSAGES])
    for name, values in {"AWAITED": [BOMBER], "GRID": [cube_at(8, 7, 0)] * 2, **words}.items():
        for offset, value in enumerate(values):
            core[getattr(at, name) + offset] = value
    twins.deposit("core", core[: host.CORE_WORDS])
    return twins, core, reports


def all_east():
    order = at.new_words(at.ORDER_WORDS)
    for bomber in range(BOMBERS):
        order[bomber] = EAST
    return order


@pytest.mark.parametrize(
    ("side", "placed", "words", "answer"),
    [
        (BOMBER, False, [0x011] * 8 + [0x111], codes.BAD_CUBE),
        (FIGHTER, False, [0x320, 0xFF0], codes.BAD_GRID),
        (FIGHTER, False, [0x320, 0x320, 0x321, 0x32A], codes.BAD_CUBE),
        (FIGHTER, False, [0x320, 0x320, 0x211, 0x111], codes.OUTSIDE_GRIDS),
        (BOMBER, True, [0o7777], codes.BAD_STEP),
        (FIGHTER, True, [EAST, 0, EAST], codes.BAD_STEP),
        (FIGHTER, True, [EAST] * 5, codes.WRONG_STEP_COUNT),
    ],
)
def test_refused_orders(side, placed, words, answer):
    twins, core, reports = position(AWAITED=[side], BOMBER_CUBE=[0x011 * placed])
    assert twins.submit(core, side, words + [0] * (at.ORDER_WORDS - len(words)), *reports) == answer


@pytest.mark.parametrize("side", [BOMBER, FIGHTER])
def test_resigning(side):
    twins, core, reports = position()
    assert [twins.resign(core, side, *reports) for _ in range(2)] == [codes.ACCEPTED, codes.OUT_OF_TURN]


def test_a_move_with_all_the_radar_work_takes_under_1_2_seconds():
    """Every bomber is in both grids, and both fighters see the same one, so the farther looks again."""
    twins, core, reports = position(
        BOMBER_CUBE=[cube_at(9, 9, 1)] * 8 + [cube_at(9, 9, 8)],
        BOMBER_FLOWN=[9] * BOMBERS,
        FIGHTER_CUBE=[cube_at(10, 9, 9)] * FIGHTERS,
        GRID=[cube_at(9, 7, 0)] * 2,
        FIGHTER_ORDER=[0o1111, 0o1100, 0] * FIGHTERS,
    )
    twins.submit(core, BOMBER, all_east(), *reports)
    assert reports[1][at.MESSAGE_COUNT] == BOMBERS
    print(twins.longest, "instructions")
    assert twins.longest / INSTRUCTIONS_A_SECOND < 1.2


def most_messages(function):
    """How often a call can say each message to each report, even if it takes every branch on every round of a loop."""

    def within(node):
        if isinstance(node, ast.Call) and isinstance(callee := known(node.func), Function):
            if callee.name == "say":
                return Counter({(known(node.args[0]).symbol, known(node.args[1])): 1})
            return sum(map(within, [*node.args, *callee.body]), Counter())
        assert not isinstance(node, ast.While)
        once = sum(map(within, ast.iter_child_nodes(node)), Counter())
        return (
            Counter({key: n * len(known(node.iter)) for key, n in once.items()}) if isinstance(node, ast.For) else once
        )

    return sum(map(within, function.body), Counter())


def test_the_reports_have_room_for_every_message():
    library = Library(BELLS_GAME)
    most = most_messages(library.function(referee.submit)) | most_messages(library.function(referee.resign))
    to_bomber, to_fighter = (
        {code: n for (symbol, code), n in most.items() if library.names[symbol] == name}
        for name in ("to_bomber", "to_fighter")
    )
    assert sum(to_bomber.values()) == host.MOST_TO_BOMBER
    assert to_fighter == {
        codes.SAY_FIGHTER_LOST: FIGHTERS,  # This comes only in the Fighter's own move, which has no other message.
        codes.SAY_BOMBER_FELL: BOMBERS,  # Radar looks only at bombers in play, so one that falls is not seen.
        codes.SAY_SEES: FIGHTERS * BOMBERS,
        codes.SAY_IN_CHANNEL: 1,  # There is no warning once there is a winner.
        codes.SAY_RESULT: 1,
    }
    assert to_fighter[codes.SAY_SEES] + 1 == host.MOST_TO_FIGHTER


def test_the_bombers_report_can_be_full():
    twins, core, reports = position(
        BOMBER_CUBE=[cube_at(TARGET - 1, 9, 1)] * BOMBERS,
        BOMBER_FLOWN=[16] * BOMBERS,
        FIGHTER_FATE=[codes.LOST] * FIGHTERS,
        FIGHTER_ORDER=[0o2222, 0, 0] * FIGHTERS,
    )
    twins.submit(core, BOMBER, all_east(), *reports)
    assert reports[0][at.MESSAGE_COUNT] == host.MOST_TO_BOMBER
