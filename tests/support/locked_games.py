"""Seeded games for both Pythons to play. Under MicroPython the heap is locked, so any allocation is an error."""

import sys

from firmware import codes, referee
from firmware import core_map as at
from firmware.expert import core_map as ex
from firmware.expert.dice import seed_dice
from firmware.space import cube_at

try:
    from micropython import heap_lock, heap_unlock
except ImportError:
    heap_lock = heap_unlock = int

EXPERT = sys.argv[2] == "random"
core, order = at.new_words(at.CORE_WORDS if EXPERT else at.PAGE_WORDS), at.new_words(at.ORDER_WORDS)
to_bomber, to_fighter = at.new_words(at.REPORT_WORDS), at.new_words(at.REPORT_WORDS)
dice, checksum, wins = 1, 0, [0, 0, 0]


def roll(sides):
    global dice
    dice = dice * 171 % 2147483
    return (dice >> 5) % sides


def submit(side):
    note(side, referee.submit(core, side, order, to_bomber, to_fighter))


def resign(side):
    note(side, referee.resign(core, side, to_bomber, to_fighter))


def submit_with_a_mistake(side, word):
    """That word of the order is changed, so the referee will usually refuse it."""
    wrong = roll(at.LARGEST_WORD) * roll(2) if roll(2) else cube_at(2 + roll(9), 1 + roll(9), 5)
    right, order[word] = order[word], wrong
    submit(side)
    order[word] = right


def note(side, answer):
    global checksum
    report = to_bomber if side == codes.BOMBER else to_fighter
    for address in range(len(core)):
        assert 0 <= core[address] <= at.LARGEST_WORD
        checksum = (checksum * 31 + core[address] + report[at.MESSAGES + address % 32] + answer) % 1000003


def choose_rules():
    core[at.EXPERT] = 1
    for address in range(ex.HOLD_SAFE, ex.SEED):
        core[address] = roll(2)
    core[at.FUEL], core[at.NEED], core[at.KILLS] = 10 + roll(20), 1 + roll(6), 1 + roll(9)
    core[at.STEPS], core[at.BONUS], core[at.GRID_SIZE] = 1 + roll(8), roll(5), 2 + roll(8)
    core[at.DAWN] = 0 if roll(6) else 1 + roll(12)
    seed_dice(core, dice)


def set_up(ambush):
    row = order[ex.TARGET_ROW] = 2 if ambush else 1 + roll(9)
    for bomber in range(codes.BOMBERS):
        order[bomber] = cube_at(0, row, 6 if ambush else 1 + roll(6))
    if not roll(2):
        submit_with_a_mistake(codes.BOMBER, ex.TARGET_ROW * roll(2))
    submit(codes.BOMBER)
    while core[at.AWAITED] & codes.FIGHTER:
        for grid in range(codes.GRIDS):
            order[grid] = cube_at(3 + roll(7) * roll(2), 2 if ambush else 2 + roll(6) * roll(2), 0)
            order[codes.GRIDS + grid] = order[grid] + (6 if ambush else 3 + roll(4))
        if not roll(2):
            submit_with_a_mistake(codes.FIGHTER, roll(codes.GRIDS + codes.FIGHTERS))
        submit(codes.FIGHTER)


def play():
    at.load_bells_numbers(core)
    if EXPERT:
        choose_rules()
    referee.begin(core, to_bomber, to_fighter)
    ambush = not roll(3)  # The fighters patrol along the raid's own row, so that the two sides meet.
    set_up(ambush)
    onward = codes.WEST if EXPERT and core[ex.PACIFIC] else codes.EAST
    while not core[at.WINNER]:
        for word in range(at.ORDER_WORDS):
            order[word] = 0
        if core[at.AWAITED] == codes.BOMBER:
            for bomber in range(codes.BOMBERS):
                order[bomber] = onward if roll(6) else roll(7)
            if EXPERT and not roll(3):
                order[ex.JAMMER + roll(2)] = 1 + roll(9)
        else:
            for fighter in range(codes.FIGHTERS):
                for place in range(core[at.STEPS] + core[at.FIGHTER_BONUS + fighter] * roll(2)):
                    order[fighter * at.MOST_STEPS + place] = (
                        (codes.EAST if roll(2) else codes.WEST) if ambush else 1 + roll(6)
                    )
        if not roll(100):
            resign(codes.BOMBER + roll(2))
        elif not roll(10):
            submit_with_a_mistake(core[at.AWAITED], roll(core[at.STEPS]))
        else:
            submit(core[at.AWAITED])
    if not roll(4):
        resign(codes.BOMBER)  # Too late: the game is over.
    wins[core[at.WINNER]] += 1


def module_state():
    """Everything that the firmware's modules hold, as text."""
    modules = [module for name, module in sys.modules.items() if name.startswith("firmware")]
    return [repr(value) for module in modules for name, value in module.__dict__.items() if not name.startswith("__")]


def main(games):
    before = module_state()
    heap_lock()
    for _ in range(games):
        play()
    heap_unlock()
    assert module_state() == before, "the firmware has changed something outside its core and reports"
    print(wins[codes.BOMBER], wins[codes.FIGHTER], checksum)


main(int(sys.argv[1]))
