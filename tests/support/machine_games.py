"""Machine players at the real referee, and rules drawn by chance."""

from itertools import chain, repeat

from firmware.codes import BOMBER, FIGHTER
from serial_console.referee.game import Game
from serial_console.referee.rule_strings import parse_rules
from tactics.players.books import shipped_book
from tactics.players.machine import Machine
from teletype.game.moves import Move
from teletype.game.rules import RULES

SWITCHES = [f"{name}={rule.words[1]}" for name, rule in RULES.items() if not rule.numbers]


class Repeater:
    """A player who sets up, and then gives the same order on every move."""

    def __init__(self, set_up, move):
        self.orders = chain([set_up], repeat(move))

    def observe(self, report):
        pass

    def order(self):
        return next(self.orders)


def random_switches(dice):
    return parse_rules(switch for switch in SWITCHES if dice.random() < 0.5)


def random_rules(dice):
    """Numbers lean to the ends of their ranges."""
    numbers = [
        f"{name}={dice.choice([rule.numbers[0], rule.numbers[-1], dice.choice(rule.numbers)])}"
        for name, rule in RULES.items()
        if rule.numbers and dice.random() < 0.3
    ]
    return parse_rules(numbers) | random_switches(dice)


def machine(level, side, seed):
    return Machine(shipped_book(level, side), side, 2 * seed + side)


def play_out(game, bomber, fighter, most_turns=200):
    """An illegal order raises."""
    players, views = {BOMBER: bomber, FIGHTER: fighter}, game.first_views
    while not game.winner and game.turn < most_turns:
        for side, view in views.items():
            players[side].observe(view.words)
        side = BOMBER if game.awaits(BOMBER) else FIGHTER
        views = game.play(Move.of(side, players[side].order()))
    return game


def machine_game(bomber: str, fighter: str, seed: int, rules: dict[str, str] | None = None) -> Game:
    return play_out(Game(seed, rules), machine(bomber, BOMBER, seed), machine(fighter, FIGHTER, seed))
