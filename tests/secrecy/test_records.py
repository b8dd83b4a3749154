"""Saved games and their replays give away no secret."""

import json

from serial_console.saving.archive import Archive, state_folder

from tests.support.processes import run
from tests.support.samples import SAMPLES, VERSION_1, fixed_messages, messages

RAID = SAMPLES["raid-bomber-wins"]


def test_json_as_one_side_holds_nothing_of_the_other():
    moves = json.loads(run("replay", VERSION_1, "--json", "--as", "fighter").stdout)["moves"]
    assert all(
        set(move["reports"]) <= {"fighter"} and ("answers" in move) == (move["side"] == "fighter") for move in moves
    )
    told = "\n".join(line for move in moves for report in move["reports"].values() for line in report["messages"])
    assert fixed_messages(told) == [line for line in messages(RAID, "fighter") if "KILL" not in line]


def test_a_pass_phrase_is_never_saved(processes):
    archive = Archive(state_folder(None))
    referee = processes.himmelbett("play", "--bomber=console", "--fighter=listen:0,pass=tin lizzie", "--baud=0")
    referee.expect_exact("(1) ")
    referee.send("RESIGN\rYES\r")
    referee.expect_exact("WINS")
    assert "lizzie" not in archive.paths()[0].read_text() and "listen:0,pass=?" in archive.paths()[0].read_text()
