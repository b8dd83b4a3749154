"""Scripted first-timers. Each reads only its paper, and types what a newcomer of its kind would."""

import re

from firmware.codes import BOMBER, FIGHTER


def ignores_the_coach(paper):
    return "ALL E"


def only_circles(paper):
    return "NEWS"


def heeds_the_coach(paper):
    return re.findall(r"TRY ([A-Z ]+)\)", paper)[-1]


NEWCOMERS = {
    "a Bomber who types only ALL E": (BOMBER, ignores_the_coach),
    "a Bomber who does what the coach says": (BOMBER, heeds_the_coach),
    "a Fighter who types only NEWS": (FIGHTER, only_circles),
    "a Fighter who does what the coach says": (FIGHTER, heeds_the_coach),
}


def play_first_game(wire, newcomer):
    """Take the opening that the coach offers, and play to the result. Returns the side that won."""
    wire.read()
    start = wire.paper.rindex("(HIMMELBETT. YOU ARE")
    wire.type(re.search(r"TYPE (\w+) TO START", wire.paper[start:])[1])
    while not (result := re.search(r"\((BOMBER|FIGHTER) WINS", wire.paper[start:])):
        assert "(? " not in wire.type(newcomer(wire.paper[start:]))
    return BOMBER if result[1] == "BOMBER" else FIGHTER
