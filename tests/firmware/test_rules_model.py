"""The firmware against a second, plain statement of the rules."""

import random
import re

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from firmware import core_map as at
from firmware.codes import BOMBER, FIGHTER

from tests.support.model import Model, distance, step
from tests.support.referee import Referee


class SameGame(RuleBasedStateMachine):
    """Orders lean towards the target and the bombers, or the two sides would hardly ever meet."""

    @initialize(dice=st.randoms(use_true_random=True))
    def set_up(self, dice):
        places = [(dice.randint(1, 9), dice.randint(1, 9)) for _ in range(dice.choice((1, 2, 3, 9)))]
        formation = [dice.choice(places) for _ in range(9)]
        grids = [(dice.randint(2, 8), dice.randint(2, 7)) for _ in range(2)]
        starts = [dice.choice(grids) for _ in range(2)]
        fighters = [(x + dice.randint(-1, 2), y + dice.randint(-1, 2), dice.randint(1, 9)) for x, y in starts]
        self.model, self.firmware = Model(formation, grids, fighters), Referee(formation, grids, fighters)
        self.zeal = dice.choice((0, 0.5, 0.95))
        self.heard = set()

    @rule(dice=st.randoms(use_true_random=True), wanderers=st.sampled_from((0, 0.1, 0.5)))
    def turn(self, dice, wanderers):
        if self.model.result:
            return self.set_up(dice)
        letters = "".join(dice.choice("NSEWCDH") if dice.random() < wanderers else "E" for _ in range(9))
        told = self.model.move_bombers(letters)
        assert self.firmware.move_bombers(letters) == told
        self.heard.update(*told)
        assert self.firmware.game.awaits(FIGHTER) == bool(self.model.fighters and not self.model.result)
        if self.firmware.game.awaits(FIGHTER):
            for number in self.model.fighters:
                assert self.firmware.views[FIGHTER][at.FIGHTER_BONUS + number - 1] == 2 * (number in self.model.bonus)
            orders = {number: self.chase(number, dice) for number in self.model.fighters}
            assert self.firmware.move_fighters(orders.get(1, ""), orders.get(2, "")) == self.model.move_fighters(orders)
        return None

    def chase(self, number, dice):
        here, quarry, letters = self.model.fighters[number], step(dice.choice([*self.model.bombers.values()]), "E"), ""
        for _ in range(dice.choice((4, 6)) if number in self.model.bonus else 4):
            closest = min("NSEWCD", key=lambda letter: distance(step(here, letter) or (99, 0, 0), quarry))
            letters += closest if dice.random() < self.zeal else dice.choice("NSEWCD")
            here = step(here, letters[-1]) or here
        return letters

    @invariant()
    def agree(self):
        assert (self.firmware.bombers, self.firmware.fighters) == (self.model.bombers, self.model.fighters)
        for number in self.model.bombers:
            assert self.firmware.views[BOMBER].fuel(number - 1) == self.model.fuel.get(number, 16)
        assert [self.firmware.views[FIGHTER][at.FIGHTER_KILLS + i] for i in (0, 1)] == [*self.model.kills.values()]
        assert all(0 <= word <= at.LARGEST_WORD for view in self.firmware.views.values() for word in view.words)


TestSameGame = SameGame.TestCase
TestSameGame.settings = settings(max_examples=80, stateful_step_count=40)


def test_such_games_reach_every_message():
    games, dice, heard = SameGame(), random.Random(1), set()
    games.set_up(dice)
    for _ in range(1500):
        games.turn(dice, dice.choice((0, 0.1, 0.5)))
        games.agree()
        heard |= {re.sub(r"\d", "n", line) for line in games.heard}
    assert heard >= {
        *("(BOMBER IN CHANNEL)", "(BOMBER n DESTROYED)", "(BOMBER n LOST)", "(BOMBER n OVER Tn)", "(FIGHTER LOST)"),
        *("(n SEES n AT n n n)", "(n SEES n AT T n n)", "(BOMBER WINS. TARGET n)", "(FIGHTER WINS)"),
    }
