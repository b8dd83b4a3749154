"""The learned Fighter: what he believes, what he can be shown, and that he is the same everywhere."""

import ast
import base64
import json
import math
from dataclasses import replace

import pytest

from firmware import core_map as at
from firmware.codes import BOMBER, BOMBERS, FIGHTER
from firmware.space import after_step
from himmelbett.game import Game
from himmelbett.moves import Move, fighter_steps
from himmelbett.players import pilot
from himmelbett.players.books import book_in, books_json, shipped_book
from himmelbett.players.learned import looks, memory, network
from himmelbett.players.learned.cells import cell_of
from himmelbett.players.machine import Machine, new_memory
from himmelbett.view import View
from tactics.analysis.sparring import Amateur

from tests.support import ace_digest
from tests.support.machine_games import machine, machine_game, play_out
from tests.support.referee import Referee, cube
from tests.support.samples import ROOT

ACE = shipped_book("ace", FIGHTER)
PLAYERS = ROOT / "himmelbett" / "players"
SEEDS = pytest.mark.parametrize("seed", range(4))  # Between them they turn the board in more than one way.


def informed(referee, seed):
    """A function that reads one of his maps at a place, and then his mind and odds, once he has had the reports."""
    mind, odds = new_memory(FIGHTER, ACE)
    pilot.draw_plan(FIGHTER, ACE.words, seed, mind)
    for view in referee.game.views(FIGHTER):
        pilot.observe(FIGHTER, view.words, ACE.words, mind, odds)
    return lambda chart, *place: odds[chart + cell_of(mind, cube(*place))], mind, odds


def screened_raid():
    """The position in docs/screening.svg."""
    referee = Referee([(1, 1)] * 5 + [(2, 4), (3, 2), (4, 4), (9, 9)], fighters=((4, 4, 6), (4, 7, 9)))
    referee.turns(3, "E" * 8, "CDCD", "DCDC")
    referee.move_bombers("E" * 8)
    return referee


@SEEDS
def test_a_screen_hides_a_stack_and_he_knows_where_a_look_would_show_it(seed):
    referee = screened_raid()
    assert [one.number for one in referee.views[FIGHTER].bombers if one.cube] == [8]
    assert referee.bombers[1] == (3, 1, 1) and referee.views[FIGHTER].in_grid(cube(3, 1, 1))
    chance, mind, odds = informed(referee, seed)
    assert chance(memory.DIRECT, 3, 1, 1) > 0.5 and chance(memory.DIRECT, 3, 4, 6) < 1e-5

    def look(*place):
        looks.look_from(mind, odds, cell_of(mind, cube(*place)))
        return odds[memory.LOOK]

    assert look(4, 1, 1) > 5 * look(4, 4, 5) and look(4, 5, 5) == 0


@SEEDS
def test_he_follows_bombers_that_have_left_the_radar(seed):
    referee = Referee([(2, 2)] * 6 + [(5, 5)] * 3, fighters=((2, 4, 9), (2, 7, 9)))
    referee.turns(6, "E" * 6, "DCDC", "DCDC")
    chance, mind, odds = informed(referee, seed)
    assert not referee.views[FIGHTER][at.CONTACT] and mind[memory.NEVER_SEEN] == 3
    assert sum(odds[memory.TRACKED : memory.TRACKED + memory.CELLS]) == pytest.approx(6)
    assert chance(memory.TRACKED, *referee.bombers[1]) > 5.5


@SEEDS
def test_he_looks_for_survivors_only_when_a_fighter_has_run_out_of_kills(seed):
    for size, expected in ((3, 0), (6, pytest.approx(0.97))):
        referee = Referee([(5, 5)] * BOMBERS, fighters=((2, 4, 5), (2, 7, 9)))
        referee.turn("E" * size, "SWCD", "DCDC")
        referee.move_bombers("E" * size)
        chance, _, odds = informed(referee, seed)
        assert referee.views[FIGHTER][at.FIGHTER_KILLS] == min(size, 4)
        assert odds[memory.SIZE + memory.SURVIVORS] == expected
    # Its path had two cubes that the stack could have reached.
    assert chance(memory.SURVIVING, *referee.bombers[6]) == pytest.approx(0.97 / 2, abs=0.01)


@pytest.mark.slow
def test_his_orders_never_touch_an_edge_and_say_nothing_before_the_first_warning():
    for seed in range(3):
        for frame in machine_game("veteran", "ace", seed).history().frames[2:]:
            for fighter in range(2) if frame.move.side == FIGHTER else ():
                path = [one for one in frame.board.words[at.FIGHTER_PATH + fighter * at.PATH_WORDS :][:7] if one]
                steps = fighter_steps(frame.move.words, fighter)
                assert all(after_step(one, step) not in (0, one) for one, step in zip(path, steps, strict=False))
    referee = Referee()
    referee.move_bombers("")
    orders = set()
    for seed in range(5):
        ace = machine("ace", FIGHTER, seed)
        for view in referee.game.views(FIGHTER):
            ace.observe(view)
        orders.add(ace.move())
    assert len(orders) == 1


@pytest.mark.parametrize("seed", range(4))
def test_he_has_a_safe_hint_wherever_a_person_has_set_up_and_flown(seed):
    class Pupil(Amateur):
        """He asks for a hint on every turn, and never takes it. His first fighter dives until it is lost."""

        ace = machine("ace", FIGHTER, seed)

        def observe(self, view):
            super().observe(view)
            self.ace.observe(view)

        def move(self):
            trial, own = Game(seed), super().move()
            for move in [*game.moves, self.ace.move()]:
                trial.play(move)
            if not game.placed:
                return own
            before, after = (one.last_frame().board.fighters for one in (game, trial))
            assert [one.fate for one in after] == [one.fate for one in before]
            return Move.of(FIGHTER, [2] * 4 + [0] * 8 + list(own.words[12:])) if seed % 2 else own

    game = Game(seed)
    assert play_out(game, machine("cadet", BOMBER, seed), Pupil(seed)).winner


@pytest.mark.parametrize(("rules", "plans"), [({}, False), ({"dawn": 40}, True), ({"flak": "on"}, True)])
def test_he_plans_under_any_rules_but_bells(rules, plans):
    fighters = (Machine(book, FIGHTER, 1) for book in (ACE, replace(ACE, network=b"")))
    first, second = (play_out(Game(1, rules), machine("stack", BOMBER, 1), one, 4).moves for one in fighters)
    assert (first == second) == plans


def test_a_seed_gives_the_moves_that_it_gives_everywhere():
    """The site's tests ask the same of Python in WebAssembly, and those for Windows of its Python."""
    names = {}
    exec(ace_digest.PROGRAM, names)
    assert names["digest"] == ace_digest.DIGEST


def test_he_uses_no_arithmetic_whose_rounding_may_differ():
    """That is every function of `math` but the square root, `**`, and `sum`, which Python 3.12 changed."""
    for path in (PLAYERS / "learned").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            assert not isinstance(node, ast.Pow | ast.Import) and getattr(node, "id", "") not in ("sum", "pow")
            if isinstance(node, ast.ImportFrom) and not node.module.startswith(("firmware", "himmelbett")):
                assert [name.name for name in node.names] == ["sqrt"]


def test_his_exponential_is_near_the_true_one_and_cannot_overflow():
    assert all(network.exponential(power) == pytest.approx(math.exp(power), rel=0.02) for power in range(-6, 7))
    assert network.exponential(-1e9) ** 5 > 0 and math.isfinite(network.exponential(1e9) ** 5)


def test_his_book_is_small_and_is_written_back_whole():
    books = {side: shipped_book("ace", side) for side in (BOMBER, FIGHTER)}
    assert book_in(json.loads(books_json(books)), FIGHTER) == ACE and ACE.network
    assert (PLAYERS / "data" / "ace.json").stat().st_size < 500_000


def test_a_network_with_a_weight_that_is_no_number_is_refused():
    weights = b"\x00\x7e" + bytes(2 * network.NETWORK_WORDS - 2)
    with pytest.raises(ValueError, match="not a finite number"):
        book_in({"fighter": [{}], "network": base64.b64encode(weights).decode()}, FIGHTER)


@pytest.mark.slow
def test_a_sighting_sets_him_hunting_even_if_noise_on_his_line_has_lost_every_warning():
    class Unwarned:
        def __init__(self, seed):
            self._machine = Machine(ACE, FIGHTER, seed)
            self.move = self._machine.move

        def observe(self, view):
            garbled = View(FIGHTER, view.words)
            garbled.words[at.CHANNEL_WARNING] = 0
            self._machine.observe(garbled)

    games = [play_out(Game(seed), machine("recruit", BOMBER, seed), Unwarned(seed)) for seed in range(8)]
    assert sum(game.winner == FIGHTER for game in games) >= 4
