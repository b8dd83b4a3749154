"""A Fighter who reads his radar, against the machine. Arguments such as --seed 3 go to the referee."""

import re
import sys

import pexpect

STEPS = {"C": (0, 0, 1), "D": (0, 0, -1), "S": (0, 1, 0), "N": (0, -1, 0), "E": (1, 0, 0), "W": (-1, 0, 0)}


def fly(place, goal):
    """Four steps towards the goal, level ones if it is reached, and the place where they end."""
    order = ""
    for _ in range(4):
        ends = {step: [at + by for at, by in zip(place, STEPS[step], strict=True)] for step in STEPS}
        step = min(ends, key=lambda step: sum(abs(at - to) for at, to in zip(ends[step], goal, strict=True)))
        order += (step := "W" if place == goal else step)
        place = ends[step]
    return order, place


seats = ["--fighter", "console,terse", "--bomber", "machine:cadet"]
game = pexpect.spawn("himmelbett", ["play", *seats, "--baud", "0", "--once", *sys.argv[1:]], encoding="ascii")
for prompt, answer in (("Y)\r\n", "2 2 2 7"), ("(1) ", "2 3 5"), ("(2) ", "2 7 5")):
    game.expect_exact(prompt)
    game.send(answer + "\r")

places, news = {"1": [2, 3, 5], "2": [2, 7, 5]}, ""
while game.expect([r"\((\d)\) ", r"\(\w+ WINS[^)]*\)"]) == 0:
    fighter = game.match[1]
    news = game.before if fighter == "1" else news  # Radar reports come before the turn's first prompt.
    seen = re.search(rf"\({fighter} SEES \d AT (\d) (\d) (\d)\)", news)
    goal = [int(seen[1]) + 1, int(seen[2]), int(seen[3])] if seen else places[fighter]  # Bombers mostly fly east.
    order, places[fighter] = fly(places[fighter], goal)
    game.send(order + "\r")
print(game.after)
