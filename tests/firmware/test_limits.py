"""The firmware really would fit a minicomputer."""

import os
import subprocess
import sys

import pytest

from firmware import core_map as at
from teletype.game.rules import new_core
from teletype.printouts.core_dump import map_table

from tests.support.processes import need
from tests.support.samples import ROOT
from tests.support.subset import offences

FIRMWARE = ROOT / "firmware"


def test_the_firmware_keeps_to_its_subset():
    assert offences(path.read_text() for path in FIRMWARE.rglob("*.py")) == []


@pytest.mark.parametrize(
    "statement",
    [
        *("x = [a]", "x = a, a", "x = {}", "x = 'a'", "x = 1.5", "x = a / 2", "x = a[1:]", "x = lambda: 1", "f(a)"),
        *("while a: a -= 1", "for i in range(a): a = i", "for i in ROM: a = i", "raise E", "a.append(1)", "global x"),
        *("x = divmod(a, 2)", "import os", "x = new_words(3)", "def g(): return a"),
    ],
)
def test_the_subset_check_catches(statement):
    assert not offences(["def f(a):\n    return a"])
    assert offences([f"def f(a):\n    {statement}"])


def test_bells_game_fits_one_page_of_core():
    assert at.CHANNEL_WARNING < 128 and len(new_core({"fuel": "20"})) == 128
    assert not any(address < 128 < address + words for _, address, words, _, _ in at.MAP)


def test_the_expert_rules_fit_a_second():
    assert max(address + words for _, address, words, _, _ in at.MAP) <= len(new_core({"wind": "on"})) == 256


def test_bells_referee_is_under_600_lines():
    assert sum(bool(line.strip()) for path in FIRMWARE.glob("*.py") for line in path.read_text().splitlines()) < 600


def test_the_manual_has_the_core_map():
    assert "\n".join(map_table()) in (ROOT / "docs" / "architecture.md").read_text()


@pytest.mark.parametrize(("games", "rules"), [(1000, "bell"), (300, "random")])
def test_games_under_micropython_with_the_heap_locked(games, rules):
    script, environment = ROOT / "tests/support/locked_games.py", os.environ | {"MICROPYPATH": str(ROOT)}
    commands = [[python, script, str(games), rules] for python in (need("micropython"), sys.executable)]
    runs = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) for command in commands]
    micropython, cpython = (run.communicate()[0].split() for run in runs)
    bomber_wins, fighter_wins, _ = map(int, cpython)
    assert micropython == cpython
    assert bomber_wins + fighter_wins == games and min(bomber_wins, fighter_wins) > games / 10
