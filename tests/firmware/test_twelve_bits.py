"""In Bell's game every expression of the firmware has a value from 0 to 4095, so a PDP-8 gets the same answers."""

import ast
import inspect
import runpy
import sys
from types import FunctionType

import pytest

from firmware import bombers, codes, fighters, radar, radio, referee, reports, space, verdict
from firmware import core_map as at
from firmware.expert import hooks

from tests.support.compiled import count
from tests.support.samples import ROOT
from tests.support.subset import START_UP

BELLS_MODULES = (at, bombers, fighters, radar, radio, referee, reports, space, verdict)
# Whatever else has a value only passes on one of these, or a word of an array, or a truth.
CALCULATIONS = (ast.BinOp, ast.UnaryOp, ast.Call)


class Trace(ast.NodeTransformer):
    """Rewrites functions so that each calculation reports its value."""

    def __init__(self, monkeypatch):
        self.monkeypatch = monkeypatch
        self.places, self.seen, self.outside = [], set(), set()

    def watch(self, function):
        self.name = function.__name__
        tree = ast.fix_missing_locations(self.visit(ast.parse(inspect.getsource(function))))
        names = dict(function.__globals__)
        exec(compile(tree, self.name, "exec"), names)
        self.monkeypatch.setitem(function.__globals__, "traced", self.note)
        self.monkeypatch.setattr(function, "__code__", names[self.name].__code__)

    def visit(self, node):
        if isinstance(node, ast.AugAssign):
            result = ast.parse(ast.unparse(node.target), mode="eval").body
            return [self.generic_visit(node), ast.Expr(self.traced(result, ast.unparse(node)))]
        if isinstance(node, CALCULATIONS):
            text = ast.unparse(node)
            return self.traced(self.generic_visit(node), text)
        return self.generic_visit(node)

    def traced(self, node, text):
        self.places.append(f"{self.name}: {text}")
        return ast.Call(ast.Name("traced", ast.Load()), [ast.Constant(self.places[-1]), node], [])

    def note(self, place, value):
        self.seen.add(place)
        if isinstance(value, int) and not 0 <= value <= at.LARGEST_WORD:
            self.outside.add(place)
        return value


def functions_of(module):
    functions = (one for one in vars(module).values() if isinstance(one, FunctionType))
    return [one for one in functions if one.__module__ == module.__name__ and one.__name__ not in START_UP]


def test_bells_game_never_leaves_twelve_bits(monkeypatch):
    trace = Trace(monkeypatch)
    for module in BELLS_MODULES:
        for function in functions_of(module):
            trace.watch(function)
    bells_places = set(trace.places)
    for function in functions_of(hooks):
        trace.watch(function)

    monkeypatch.setattr(sys, "argv", ["", "0", "bell"])
    games = runpy.run_path(str(ROOT / "tests/support/locked_games.py"))
    for _ in range(count(40)):
        games["play"]()

    core, order, *both_reports = (games[name] for name in ("core", "order", "to_bomber", "to_fighter"))
    at.load_bells_numbers(core)
    referee.begin(core, *both_reports)
    games["set_up"](False)
    core[at.TURN] = at.LARGEST_WORD  # The Bomber has waited at base until the count is full.
    assert referee.submit(core, codes.BOMBER, at.new_words(len(order)), *both_reports) == codes.ACCEPTED
    for place in range(at.MOST_STEPS):
        assert radio.packed_step([at.LARGEST_WORD] * at.PACKED_WORDS, 0, place) == 7

    assert trace.outside == set()
    assert bells_places - trace.seen == set()


def test_every_constant_is_a_word():
    numbers = [value for module in (codes, *BELLS_MODULES) for value in vars(module).values() if type(value) is int]
    assert (min(numbers), max(numbers)) == (0, at.LARGEST_WORD)


def distance(one, other):
    return abs(one - other)


def counted(turn, _):
    turn += 1
    return min(turn, at.LARGEST_WORD)


@pytest.mark.parametrize(("function", "one", "fault"), [(distance, 1, "one - other"), (counted, 4095, "turn += 1")])
def test_the_trace_catches(monkeypatch, function, one, fault):
    trace = Trace(monkeypatch)
    trace.watch(function)
    function(one, 2)
    assert trace.outside == {f"{function.__name__}: {fault}"}
