"""Whatever is typed, however it arrives, and whatever the other side gets up to."""

import random

from hypothesis import given
from hypothesis import strategies as st

from teletype.terminal.profiles import PROFILES

from tests.support.clock import Clock
from tests.support.samples import SAMPLES, exchanges
from tests.support.wires import DEFENCE, FORMATION, Table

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


ASIDES = ["MAP", "WHERE", "SCORE", "?", "RULES", "", "XYZZY", "99/", "RESIGN\rNO"]
styles = st.sampled_from(["terse", "coach", "coach,asr33", "coach,vt100"])


@given(st.sampled_from(["bomber", "fighter"]), styles, st.integers())
def test_the_other_sides_mistakes_questions_and_typing_change_no_byte(side, style, seed):
    def bytes_printed(dice):
        with Clock() as clock:
            table = Table(clock, **{side: style})
            script = list(exchanges(SAMPLES["fig2"]))[:56]
            if dice.random() < 0.5:  # Who finishes setting up first is the other's business too.
                script[:12] = script[3:12] + script[:3]
            for who, _, answer in script:
                if dice.random() < 0.2:
                    (table.fighter if side == "bomber" else table.bomber).type(dice.choice(ASIDES))
                getattr(table, who).type(answer)
            getattr(table, side).type("MAP", "SCORE", "WHERE")
            return getattr(table, side).codes

    assert bytes_printed(random.Random(seed)) == bytes_printed(random.Random(0))


def codes_after(side, style, formation, defence, bombers, fighters):
    with Clock() as clock:
        table = Table(clock, **{side: style}).set_up(formation, defence)
        for orders in zip(bombers, fighters, strict=True):
            table.turn(*orders)
        getattr(table, side).type("MAP", "SCORE", "WHERE", "?", "")
        return getattr(table, side).codes


@given(styles, st.lists(st.integers(4, 9), min_size=9, max_size=9), st.lists(st.text("EC", min_size=9, max_size=9)))
def test_bombers_that_radar_misses_leave_no_mark_on_the_fighters_paper(style, altitudes, wandering):
    fighters = [("NEWS", "NEWS")] * (2 + len(wandering[:6]))
    plain = codes_after("fighter", style, ["5 1"] * 9, DEFENCE, ["ALL E"] * len(fighters), fighters)
    formation = [f"5 {altitude}" for altitude in altitudes]
    assert codes_after("fighter", style, formation, DEFENCE, ["ALL E"] * 2 + wandering[:6], fighters) == plain


@given(styles, st.integers(2, 8), st.integers(2, 7), st.lists(st.booleans(), min_size=4, max_size=4))
def test_grids_and_whose_order_was_whose_leave_no_mark_on_the_bombers_paper(style, x, y, swaps):
    orders, bombers = ("NEWS", "WESN"), ["ALL E"] * 4
    plain = codes_after("bomber", style, FORMATION, ["2227", "233", "273"], bombers, [orders] * 4)
    swapped = [orders[::-1] if swap else orders for swap in swaps]
    assert codes_after("bomber", style, FORMATION, [f"{x}{y}22", f"{x}{y}7", "222"], bombers, swapped) == plain
