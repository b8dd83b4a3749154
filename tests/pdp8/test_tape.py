"""The tape as a thing: its size, its format, and that another assembler makes the same one."""

import subprocess

import pytest

from pdp8 import bin_tape
from pdp8.assembler import AssemblyError, assemble
from pdp8.program import LOADERS, build

from tests.support.processes import need


def test_palbart_makes_the_same_words(tmp_path):
    (tmp_path / "tape.pal").write_text(build().pal)
    subprocess.run([need("palbart"), "tape.pal"], cwd=tmp_path, check=True, capture_output=True)
    assert bin_tape.read((tmp_path / "tape.bin").read_bytes()) == build().words


def test_the_memory_map_accounts_for_every_word_below_the_loaders():
    parts = build().memory_map
    assert [part.address for part in parts] == [0, *(part.address + part.words for part in parts[:-1])]
    assert sum(part.words for part in parts) == LOADERS == 3968 and max(build().words) < LOADERS


def test_a_teletype_reads_the_tape_in_under_twelve_minutes():
    tape = bin_tape.punch(build().words)
    assert bin_tape.read(tape) == build().words and len(tape) < 12 * 60 * 10


def test_a_damaged_tape_is_refused():
    tape = bin_tape.punch({0o200: 0o7402, 0o300: 1})
    assert tape.strip(bin_tape.LEADER) == bytes([0o102, 0, 0o74, 2, 0o103, 0, 0, 1, 3, 4])
    for damaged in (tape.replace(b"\x3c", b"\x3d"), tape.replace(b"\x3c", b""), b""):
        with pytest.raises(ValueError, match="tape"):
            bin_tape.read(damaged)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("JMP 400", "another page"), ("TAD NONE", "not defined"), ("A, 0", "defined twice"), ("*200\n0", "in use")],
)
def test_the_assembler_refuses(line, cause):
    with pytest.raises(AssemblyError, match=cause):
        assemble(f"*200\nA, 0\n{line}")
