"""A pytest fixture that gives each test a game of its own, with both typewriters."""

import os

import pexpect
import pytest
from pexpect.fdpexpect import fdspawn


@pytest.fixture
def typewriters(tmp_path):
    seats = ["--bomber", f"pty:{tmp_path}/bomber", "--fighter", f"pty:{tmp_path}/fighter"]
    arguments = ["play", *seats, "--baud", "0", "--once", "--state-dir", str(tmp_path)]
    with pexpect.spawn("himmelbett", arguments) as referee:
        referee.expect(r"tty \S*/fighter")  # Each link exists by the time that the command to join it is printed.
        lines = [os.open(tmp_path / side, os.O_RDWR | os.O_NOCTTY) for side in ("bomber", "fighter")]
        yield [fdspawn(line, encoding="ascii") for line in lines]
        for line in lines:
            os.close(line)


def test_the_fighter_is_warned_of_a_bomber_in_the_channel(typewriters):
    bomber, fighter = typewriters
    fighter.send("2 2 2 7\r2 3 5\r2 7 5\r")  # Answers may be typed ahead, within one turn.
    bomber.send("5 5\r" * 9)
    bomber.expect_exact("(9) 5 5")
    bomber.expect_exact("(1) ")
    bomber.send("ALL E\r")
    fighter.expect_exact("(1) 2 3 5")
    assert fighter.expect_exact(["(BOMBER IN CHANNEL)", "(1) "]) == 0
