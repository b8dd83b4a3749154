"""The sample games, and the means to play one on any pair of typewriters."""

import json
import re
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
ROOT = DATA.parent.parent
RELEASED = DATA / "made-by-5676747"
VERSION_1 = RELEASED / "games/dawn-30.game"  # Its moves are those of raid-bomber-wins.
SAMPLES = {path.stem: json.loads(path.read_text()) for path in sorted(DATA.glob("raid-*.json"))}
RAIDS = list(SAMPLES)
SAMPLES["fig2"] = json.loads((DATA / "fig2.json").read_text())

FIG_5_BOMBER = """\
(1)       1       1
(2)       2       5
(3)       3       9
(4)       4       1
(5)       5       5
(6)       6       9
(7)       7       1
(8)       8       5
(9)       9       9
(1) E
(2) E
"""
FIG_5_FIGHTER = """\
( X       Y       X       Y)
  2       2       2       7
(1)       2 3     5
(2)       2 7     5
(BOMBER IN CHANNEL)
(1) NEWS
(2) NEWS
"""

FIXED_MESSAGE = re.compile(
    r"\((BOMBER \d (OVER T\d|DESTROYED|LOST)|BOMBER IN CHANNEL|[NSEWCD]+|FIGHTER( \d)? LOST|\d SEES \d AT [0-9T] \d \d"
    r"|KILL \d EXTRA MOVES?|BOMBER WINS(\. TARGET \d)?|FIGHTER WINS)\)"
)


def fixed_messages(paper):
    return [line for line in re.split("[\r\n]+", paper.replace("\0", "")) if FIXED_MESSAGE.fullmatch(line)]


def figures(numbers):
    return " ".join(map(str, numbers))


def exchanges(sample):
    """The whole game, as (side, prompt, answer)."""
    yield "fighter", "( X       Y       X       Y)", " ".join(map(figures, sample["grids"]))
    for side, places in (("fighter", sample["fighters"]), ("bomber", sample["formation"])):
        for number, place in enumerate(places, 1):
            yield side, f"({number}) ", figures(place)
    for turn in sample["turns"]:
        for side in ("bomber", "fighter"):
            for number, order in turn.get(f"{side}_orders", {}).items():
                yield side, f"({number}) ", order


def answers(sample, side):
    return [answer for who, _, answer in exchanges(sample) if who == side]


def messages(sample, side):
    expected = []
    for turn in sample["turns"]:
        expected += turn[f"{side}_reads"]
        if side == "fighter":
            expected += ["(KILL 2 EXTRA MOVES)"] * len(turn.get("extra_moves", []))
            expected += turn.get("fighter_reads_after", [])
    return expected


def play_on_wires(table, sample):
    for side, _, answer in exchanges(sample):
        getattr(table, side).type(answer)
    table.bomber.read()
    table.fighter.read()


def write_tapes(sample, folder):
    """Returns the arguments of `himmelbett play` that use them."""
    arguments = []
    for side in ("bomber", "fighter"):
        tape = folder / f"{side}.tape"
        tape.write_text("".join(f"{answer}\n" for answer in answers(sample, side)))
        arguments += [f"--{side}", f"tape:{tape}"]
    return arguments
