"""Jay Richardson's Airpower. The tables are copied here from his article, a cell at a time."""

from fractions import Fraction
from itertools import product

import pytest

from tests.support.desk import open_desk

TARGETS = ["building", "tank", "apc", "truck", "jeep", "heavy-gun", "light-gun", "men"]
# A star marks damaged print.
GROUND = """
dive-bomber    4/8  3/4   3/8   3/12   2/12  3/9   2/11  4/12
attack-bomber  4/9  3/5   3/9   3/12   2/12  3/10  2/12  4/12*
.30            -    -     -     6/7    5/7   -     -     7/9
7.9mm          -    -     -     6/7    5/7   -     -     7/9
.50            -    -     6/8   6/7*   5/7   -     -     7/9*
20mm           -    5/4   5/9   5/12   4/12  4/7*  3/9   6/9
37mm           -    4/4   4/10  4/12   3/12  4/8   3/10  5/9
40mm           -    4/4*  4/11  4/12*  3/12  4/8*  3/10  5/9*
missile        -    4/4*  4/11  4/12*  3/12  4/8*  3/10  5/9*
75mm           -    3/6   3/12  3/12   2/12  3/9*  2/11  4/9*
"""
GUNS = [".30", "7.9mm", ".50", "20mm", "37mm", "40mm", "75mm", "88mm", "90mm", "missile"]
RANGES = [4, 5, 6, 24, 12, 12, 24, None, None, 12]
DOGFIGHT = ["8/3", "8/3", "7/4", "6/5", "5/6", "5/7", "4/8", "-", "-", "3/8"]
FLAK = ["-", "-", "-", "4/5", "3/6", "3/7", "-", "2/9", "2/9", "-"]


def chance(cell):
    hit, destroy = map(int, cell.rstrip("*").split("/"))
    throws = product(range(1, 7), repeat=4)
    return Fraction(sum(a + b <= hit and c + d <= destroy for a, b, c, d in throws), 6**4)


def check(answer, cell):
    assert "no entry" in answer if cell == "-" else Fraction(answer.split()[0]) == chance(cell)


@pytest.mark.parametrize("row", GROUND.strip().splitlines(), ids=lambda row: row.split()[0])
def test_every_ground_cell(desk, row):
    weapon, *cells = row.split()
    for target, cell in zip(TARGETS, cells, strict=True):
        check(answer := desk("airpower", "--attack", weapon, "--target", target, "--odds"), cell)
        assert ("DAMAGED" in answer) == cell.endswith("*")


@pytest.mark.parametrize(("gun", "reach", "dogfight", "flak"), [*zip(GUNS, RANGES, DOGFIGHT, FLAK, strict=True)])
def test_every_range_dogfight_and_flak_cell(desk, gun, reach, dogfight, flak):
    check(desk("airpower", "--attack", gun, "--flak", "--odds"), flak)
    aloft = ["airpower", "--attack", gun, "--target", "aircraft", "--odds"]
    check(answer := desk(*aloft, "--range", reach or 1), dogfight)
    if reach:
        assert "OUR READING" in answer and ("SUSPECT" in answer) == (gun == "20mm")
        assert "out of range" in desk(*aloft, "--range", f"{reach}.5")


@pytest.mark.parametrize(
    ("flags", "cell"),
    [
        *(("--bombing", "6/5"), ("--strafing", "6/5"), ("--nation japanese", "4/7"), ("--nation Russian", "4/6")),
        *(("--nation american", "4/4"), ("--engines 4", "4/4"), ("--nation american --engines 2 --bombing", "6/3")),
    ],
)
def test_modifiers(desk, flags, cell):
    check(desk("airpower", "--attack", "20mm", "--flak", "--odds", *flags.split()), cell)


def test_flak_reaches_half_its_ground_range(desk):
    flags = ["airpower", "--attack", "88mm", "--flak", "--odds", "--ground-range", 40, "--range"]
    assert "PERCENT" in desk(*flags, 20) and "reaches 20 inches" in desk(*flags, 21)


def test_each_gun_has_its_own_chance(desk):
    answer = desk("airpower", "--attack", "2 x 20 mm and 4 7.9mm", "--target", "truck", "--odds")
    assert Fraction(answer.split()[0]) == 1 - (1 - chance("5/12")) ** 2 * (1 - chance("6/7")) ** 4


@pytest.mark.parametrize(
    ("attack", "target", "rolls", "result"),
    [
        ("20mm", "tank", "5,5", "0 OF 1 TANK"),
        ("2 20mm", "tank", "6,5,4", "1 OF 1 TANK"),
        ("dive bomber", "6 men", "4", "6 OF 6 MEN"),
        (".50", "3 men", "7,9,10,2", "2 OF 3 MEN"),
        ("attack bomber", "2 tanks, 2 men", "3,5,3,6,5,4,12", "1 OF 2 TANK, 1 OF 2 MEN"),
    ],
)
def test_own_rolls_and_the_area_rules(desk, attack, target, rolls, result):
    flags = ["airpower", "--attack", attack, "--target", target, "--rolls"]
    assert f"DESTROYED: {result}\n" in desk(*flags, rolls)
    assert "," not in rolls or "needs another throw" in desk(*flags, rolls.rpartition(",")[0])


def test_a_seed_repeats_the_dice_and_they_are_shown(desk):
    first, again, other = (desk("airpower", "--attack", "8 .30", "--target", "9 men", "--seed", n) for n in (1, 1, 2))
    assert first == again != other and first.count("AT MEN NEEDS 7, THROWS") == 8


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--attack laser --target tank", "weapons are"),
        ("--attack 20mm --target ship", "targets are"),
        ("--attack 20mm", "--target"),
        ("--attack 20mm --guns 999 --target tank", "1 to 20"),
        ("--attack 20mm --target tank,truck", "one target only"),
        ("--attack 20mm --target tank --rolls 13", "2 to 12"),
    ],
)
def test_mistakes_are_named(desk, flags, cause):
    assert cause in desk("airpower", *flags.split())


SCHEDULES = ["german", "1 twin fighter 2 20mm", "2 dive bomber", "end", "russian", "1 attack bomber 1 .50", "end"]


def test_a_battle_keeps_schedules_secret_and_counts_bombs_and_ammunition(clock):
    wire = open_desk(clock, "airpower", "battle", "1", *SCHEDULES)
    after_help = wire.paper.rpartition("(NATION) ")[2]
    assert "TWIN FIGHTER 2" not in wire.paper and "A1 FIGHTER" in after_help and "BOMBER" not in after_help
    assert wire.type("attack", "a2") == wire.type("a9").replace("A9", "A2")
    assert "FIRING TURNS LEFT 0" in wire.type("a1", "guns", "truck", "-", "own", "12", "12")

    assert "B1 ATTACK-BOMBER, 1 .50, BOMBINGS LEFT 2" in wire.type("next")
    assert "ONLY FIGHTERS STRAFE" in wire.type("attack", "b1", "guns", "truck")
    for left in (1, 0):
        assert f"BOMBINGS LEFT {left}" in wire.type(*["back"] * left, "attack", "b1", "bomb", "tank", "roll")
    assert "NO BOMBS" in wire.type("attack", "b1", "bomb")

    assert "A2 DIVE-BOMBER, BOMBINGS LEFT 1" in wire.type("back", "next")
    assert "OUT OF AMMUNITION" in wire.type("attack", "a1", "guns")
    # Russian is one easier and two engines one harder, and it is bombing.
    paper = wire.type("back", "flak", "b1", "20mm", "yes", "-", "own", "6", "5")
    assert "NEEDS 6" in paper and "NEEDS 5" in paper and "SHOT DOWN" in paper
    assert "SIDE A, TURN 2: DIVE-BOMBER" in wire.type("end", "yes")
