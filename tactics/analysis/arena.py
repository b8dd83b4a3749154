"""Machine against machine, through the firmware. This file runs as it is, or compiled."""

from typing import TypeVar

from firmware import core_map as at
from firmware import referee
from firmware.codes import ACCEPTED, BOMBER, FIGHTER
from firmware.core_map import LARGEST_WORD, Words
from firmware.expert.dice import seed_dice
from tactics.players import pilot
from tactics.players.mind import MODULUS, Chances

RESULT_WORDS = 3  # For each game: the winner, its turns, and a checksum of its last core.


Cells = TypeVar("Cells")


def unchecked(cells: Cells) -> Cells:
    """Return the array unchanged. The compiler replaces this with a raw pointer, which is quicker to index."""
    return cells


def play_games(
    rules: Words,
    bomber_book: Words,
    fighter_book: Words,
    first_seed: int,
    results: Words,
    core: Words,
    order: Words,
    to_bomber: Words,
    to_fighter: Words,
    bomber_memory: Words,
    fighter_memory: Words,
    fighter_chances: Chances,
) -> None:
    """`rules` is a core with the rules loaded. The arrays from `core` on are room to work in."""
    bomber_mind, fighter_mind, odds = unchecked(bomber_memory), unchecked(fighter_memory), unchecked(fighter_chances)
    for game in range(len(results) // RESULT_WORDS):
        seed = (first_seed + game) % MODULUS
        for address in range(len(core)):
            core[address] = rules[address]
        if core[at.EXPERT]:
            seed_dice(core, seed)
        referee.begin(core, to_bomber, to_fighter)
        pilot.draw_plan(BOMBER, bomber_book, seed, bomber_mind)
        pilot.draw_plan(FIGHTER, fighter_book, (seed * 48271 + 11) % MODULUS, fighter_mind)
        answer = ACCEPTED
        while answer == ACCEPTED and not core[at.WINNER] and core[at.TURN] < LARGEST_WORD:
            side = BOMBER if core[at.AWAITED] & BOMBER else FIGHTER
            if side == BOMBER:
                pilot.decide(side, to_bomber, bomber_mind, odds, order)
            else:
                pilot.decide(side, to_fighter, fighter_mind, odds, order)
            answer = referee.submit(core, side, order, to_bomber, to_fighter)
            if not core[at.WINNER]:
                pilot.observe(BOMBER, to_bomber, bomber_mind, odds)
                pilot.observe(FIGHTER, to_fighter, fighter_mind, odds)
        checksum = 0
        for address in range(len(core)):
            checksum = (checksum * 31 + core[address]) % MODULUS
        results[game * RESULT_WORDS] = core[at.WINNER]
        results[game * RESULT_WORDS + 1] = core[at.TURN]
        results[game * RESULT_WORDS + 2] = checksum
