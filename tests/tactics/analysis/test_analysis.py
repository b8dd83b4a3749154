"""The compiled arena, and the commands that use it."""

import json
import random
from itertools import pairwise

import pytest
from scipy.stats import binomtest

from firmware.codes import BOMBER, FIGHTER
from serial_console.commands.main import main
from tactics.analysis.batches import Score, Scorer, engine, results_of
from tactics.analysis.double_oracle import Search
from tactics.analysis.replies import Effort, best_reply, random_plan
from tactics.analysis.studies import STUDIES
from tactics.players import LEVELS
from tactics.players.books import YARDSTICKS, Book, plan_from, shipped_book
from tactics.players.genes import GENES

from tests.support.machine_games import random_rules

pytestmark = pytest.mark.xdist_group("compiled")  # So that only one worker compiles.
SLIGHT = ["--generations", "1", "--trial-games", "1", "--games", "10"]


def books(bomber, fighter):
    return shipped_book(bomber, BOMBER), shipped_book(fighter, FIGHTER)


def output(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("bomber", "fighter"), [*zip(YARDSTICKS, LEVELS, strict=True), *zip(LEVELS, LEVELS, strict=True)]
)
def test_compiled_games_end_with_the_same_core_as_interpreted_ones(bomber, fighter):
    compiled, interpreted = (results_of(engine(which), {}, books(bomber, fighter), 7, 6) for which in (True, False))
    assert compiled == interpreted and len(set(compiled[2::3])) == 6


def test_so_do_any_plans_under_any_rules():
    """The interpreter checks each index, which the compiled code does not."""
    dice = random.Random(1)
    for seed in range(20):
        extreme = [tuple(dice.choice((gene.lowest, gene.highest)) for gene in GENES[side]) for side in GENES]
        plans = extreme if seed % 2 else [random_plan(side, dice) for side in GENES]
        arguments = random_rules(dice), tuple(map(Book.of, plans)), seed, 1
        assert results_of(engine(), *arguments) == results_of(engine(False), *arguments)


def test_every_level_is_legal_under_many_rules():
    dice = random.Random(2)
    for seed in range(60):
        scores = Scorer(seed, random_rules(dice)).scores([books(level, level) for level in LEVELS], 10)
        assert [score.games for score in scores] == [10] * len(LEVELS)  # An illegal order raises.


def test_each_level_beats_the_one_below_on_both_sides():
    for weaker, stronger in pairwise(LEVELS):
        games = 4000 if weaker == "recruit" else 1000  # The two lowest Bombers are only six points apart.
        pairings = books(weaker, stronger), books(weaker, weaker), books(stronger, weaker)
        defended, level, attacked = (score.interval for score in Scorer(1).scores(pairings, games))
        assert defended[1] < level[0] and level[1] < attacked[0]


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (3, 10), (10, 10), (412, 2000)])
def test_the_interval_is_wilsons(wins, games):
    expected = binomtest(wins, games).proportion_ci(method="wilson")
    assert Score(wins, games).interval == pytest.approx((expected.low, expected.high), abs=1e-6)


def test_a_search_finds_the_hole_in_a_bad_defence():
    crowded = Book.of(plan_from(FIGHTER, {"north_y": 2, "south_y": 2, "unseen": 5, "homing": 100}))
    scorer = Scorer(3)
    reply = Book.of(best_reply(scorer, BOMBER, crowded, Effort(3, 10)))
    usual, found = scorer.scores([(Book.of(plan_from(BOMBER, {})), crowded), (reply, crowded)], 300)
    assert found.interval[0] > usual.interval[1]


def test_a_mix_keeps_something_to_chance_but_is_chosen_against_plans_that_do_not():
    def raid(row, jitter=9):
        return plan_from(BOMBER, {"c_row": row, "launch_jitter": jitter})

    clockwork, capricious = (plan_from(FIGHTER, {"caprice": caprice}) for caprice in (0, 50))
    wins = {raid(1): (0, 400), raid(5): (200, 300), raid(9, jitter=0): (900, 900)}
    search = Search(1, {}, plans={BOMBER: list(wins), FIGHTER: [clockwork, capricious]})
    for bomber, row in wins.items():
        search.cells |= {(bomber, clockwork): Score(row[0], 1000), (bomber, capricious): Score(row[1], 1000)}
    books = search.mixes(Scorer(1), Effort(1, 5))
    assert [book.plans for book in books.values()] == [(raid(5),), (capricious,)]


def test_a_match_repeats_from_its_seed_on_any_number_of_cores(capsys, monkeypatch):
    arguments = ["match", "veteran", "cadet", "--games", 600, "--seed", 4]
    result = json.loads(output(capsys, *arguments, "--json"))
    assert result["interval"][0] < result["bomber_wins"] / 600 < result["interval"][1]
    monkeypatch.setattr("os.cpu_count", lambda: 5)
    assert f"won {result['bomber_wins']} of 600" in output(capsys, *arguments)


def test_a_resumed_search_ends_as_an_unbroken_one_and_its_book_can_be_played(capsys, tmp_path):
    whole, resumed, checkpoint = (tmp_path / name for name in ("whole.json", "resumed.json", "checkpoint"))
    output(capsys, "analyse", *SLIGHT, "--rounds", 3, "--out", whole)
    output(capsys, "analyse", *SLIGHT, "--rounds", 2, "--checkpoint", checkpoint)
    rest = output(capsys, "analyse", *SLIGHT, "--rounds", 3, "--checkpoint", checkpoint, "--out", resumed)
    assert rest.startswith("Round 3") and resumed.read_text() == whole.read_text()
    assert "95% interval" in output(capsys, "match", whole, whole, "--games", 201)

    assert main(["analyse", "--checkpoint", str(checkpoint), "--seed", "1"]) == 2
    assert "--seed 1972" in capsys.readouterr().err


@pytest.mark.parametrize("study", STUDIES)
def test_each_study_prints_a_table_of_figures(capsys, study):
    _, *rows = output(capsys, "analyse", study, *SLIGHT).splitlines()
    assert len(rows) >= 3 and all("%" in row for row in rows)


def test_the_plot_is_drawn(capsys, tmp_path):
    output(capsys, "analyse", "plot", "--games", 2, "--out", tmp_path / "mixes.png")
    assert (tmp_path / "mixes.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        ("match ase cadet", "", "did you mean ace"),
        ("match ace stack", "", "no fighter is called"),
        ("match ace ace --games 0", "", "--games"),
        ("match FILE ace", '{"bomber": [{"rush": 7}]}', "rush must be from 0 to 1"),
        ("match FILE ace", '{"bomber": [{"rash": 1}]}', "no gene is called rash"),
        ("match FILE ace", "[1]", "a list of plans"),
        ("analyse --checkpoint FILE", '{"version": 9}', "version 9"),
        ("analyse --checkpoint FILE", "{", "cannot be resumed"),
        ("analyse --out /no/such/folder", "", "cannot write"),
    ],
)
def test_mistakes_are_named(capsys, tmp_path, arguments, text, cause):
    (tmp_path / "file").write_text(text)
    assert main(arguments.replace("FILE", str(tmp_path / "file")).split()) == 2
    assert cause in capsys.readouterr().err
