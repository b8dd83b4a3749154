"""Whatever is typed, and however it arrives."""

from hypothesis import given
from hypothesis import strategies as st

from teletype.terminal.profiles import PROFILES

from tests.support.clock import Clock
from tests.support.wires import Table

WORDS = ["E", "ALL E", "NEWS", "SAME", "BACK", "AUTO", "5 5", "2227", "235", "EEEEHHHHC", "\x1b[", "/"]
WORDS += ["MAP", "WHERE 2", "SCORE", "RULES", "?", "RESIGN", "YES", "TRACKS"]
pieces = st.binary(max_size=12) | st.sampled_from([f"{word}\r".encode() for word in WORDS])
# Every answer holds one of these, with or without a parity bit.
NO_ANSWER = bytes(code for code in range(256) if chr(code & 127).upper() not in "NSEWCDH0123456789O")


@given(st.lists(st.tuples(st.booleans(), pieces), max_size=40), st.sampled_from(list(PROFILES)), st.booleans())
def test_no_bytes_wedge_the_dialogue(typing, profile, coach):
    with Clock() as clock:
        table = Table(clock, *[f"{profile},{'coach' if coach else 'terse'}"] * 2)
        for by_bomber, data in typing:
            (table.bomber if by_bomber else table.fighter).send(data)
        clock.advance(2)
        assert table.task.done() or table.bomber.type("/", "/", "")


@given(st.lists(st.sampled_from(NO_ANSWER), max_size=400).map(bytes), st.booleans())
def test_only_an_answer_changes_the_game(noise, placed):
    with Clock() as clock:
        table = Table(clock).set_up() if placed else Table(clock)
        moves = list(table.game.moves)
        for wire in (table.bomber, table.fighter):
            wire.send(noise)
        assert table.game.moves == moves
        clock.advance(2)
        assert table.bomber.type("/", "/", "").endswith("BOMBER 1)\n(1) ")


@given(st.lists(pieces, max_size=25).map(b"".join), st.integers(1, 9))
def test_chunking_changes_nothing(data, size):
    data = data.translate(None, b"\0\x80\x03\x83")  # What a BREAK cuts depends on how much has been printed.
    outcomes = []
    for piece in (size, len(data) + 1):
        with Clock() as clock:
            table = Table(clock, once=True).set_up()
            for start in range(0, len(data), piece):
                table.bomber.send(data[start : start + piece])
            outcomes.append((table.game.moves, table.bomber.read()))
    assert outcomes[0] == outcomes[1]
