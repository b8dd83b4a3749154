"""Play both sides of a whole game, over two socat pairs."""

import os
import tempfile

import pexpect
from pexpect.fdpexpect import fdspawn

RESULT = r"\((BOMBER|FIGHTER) WINS[^)]*\)"


def make_pair(link):
    """The referee gets `link`, and we get the other end."""
    socat = pexpect.spawn("socat", ["-d", "-d", f"pty,raw,echo=0,link={link}", f"pty,raw,echo=0,link={link}-far"])
    socat.expect("starting data transfer loop")  # Both links exist now.
    return socat, fdspawn(os.open(f"{link}-far", os.O_RDWR | os.O_NOCTTY), encoding="ascii")


def answer(line, prompt, text):
    line.expect_exact(prompt)
    line.send(text + "\r")


with tempfile.TemporaryDirectory() as folder:
    (first_socat, bomber), (second_socat, fighter) = make_pair(f"{folder}/bomber"), make_pair(f"{folder}/fighter")
    seats = ["--bomber", f"{folder}/bomber,glass", "--fighter", f"{folder}/fighter,glass"]
    referee = pexpect.spawn("himmelbett", ["play", *seats, "--baud", "0", "--once", "--state-dir", folder])

    answer(fighter, "Y)\r\n", "2 2 2 7")
    answer(fighter, "(1) ", "2 3 5")
    answer(fighter, "(2) ", "2 7 5")
    for number in range(1, 10):
        answer(bomber, f"({number}) ", f"5 {number}")

    while True:
        answer(bomber, "(1) ", "ALL E")
        if fighter.expect([r"\(1\) ", RESULT]):
            break
        fighter.send("NEWS\r")
        answer(fighter, "(2) ", "NEWS")

    print(fighter.after)
    referee.wait()
    first_socat.close()
    second_socat.close()
