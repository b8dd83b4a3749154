"""A night and a daily raid, on a small phone with the paper hidden."""

import pytest
from playwright.sync_api import expect

from tests.browser.parts import button, paper
from tests.browser.player import Player
from tests.browser.test_accessibility import AXE, VIOLATIONS

PHONE = 360, 560
BRIEFING = [f"BRIEFING {number} IS AS LONG AS A LINE OF THE PAPER CAN BE, <B>OR NEARLY" for number in range(1, 6)]
NIGHT = """title: A walk-over
date: 1940
side: bomber
opponent: recruit
rules: weather=on
set-up: B11 B22 B33 B44 B55 B66 B77 B88 B99
lesson: Nothing was learnt.
history: It never happened.
""" + "".join(f"briefing: {line}\n" for line in BRIEFING)
SHARE = "navigator.share = async ({ text }) => { window.shared = text; }"


def text(page):
    return page.get_by_role("group", name="To read")


def resign(player):
    player.press("Key", "RESIGN")
    player.wait()
    player.press("YES")
    player.wait()


def test_the_briefing_comes_before_the_board_and_the_lesson_after(links, open_page, tmp_path):
    (path := tmp_path / "own.night").write_text(NIGHT)
    page = open_page(*links("play", "--night", path, "--bomber", "web", "--baud", 0), *PHONE)
    player, board = Player(page), page.locator(".scope")
    for width, height in (reversed(PHONE), PHONE):
        page.set_viewport_size({"width": width, "height": height})
        for line in ("1940: A WALK-OVER", *BRIEFING, "To the board"):
            expect(text(page).get_by_text(line)).to_be_in_viewport(ratio=1)
    expect(player.facts).to_contain_text("CLOUD AT ALTITUDES")
    if AXE.exists():
        page.evaluate(AXE.read_text())
        page.clock.resume()
        assert page.evaluate(VIOLATIONS) == []

    expect(player.notes).to_have_count(0)  # Behind the text, they would pass for read.
    player.press("To the board")
    expect(player.notes.filter(has_text="Each takes one step")).to_be_visible()
    player.press("East", "Go")
    player.wait()
    expect(text(page)).to_be_hidden()
    player.press("Key", "Briefing")
    expect(text(page)).to_contain_text(BRIEFING[-1])
    player.press("East")
    expect(board).to_be_visible()

    resign(player)
    for line in ("NOTHING WAS LEARNT", "IT NEVER HAPPENED"):
        expect(text(page).get_by_text(line)).to_be_in_viewport(ratio=1)
    player.press("First")
    expect(board).to_be_visible()
    player.press("Debrief")
    expect(text(page)).to_contain_text("NOTHING WAS LEARNT")
    player.press("YES")
    expect(text(page)).to_contain_text(BRIEFING[0])


@pytest.mark.parametrize(
    ("script", "label", "outcome", "passed_on"),
    [("", "Copy", "Copied.", "navigator.clipboard.readText()"), (SHARE, "Share", "Shared.", "window.shared")],
    ids=["copy", "share"],
)
def test_one_tap_passes_on_the_lines_of_a_daily_raid(links, open_page, script, label, outcome, passed_on):
    (link,) = links("play", "--daily", "2027-01-04", "--fighter", "web", "--baud", 0)
    page = open_page(link, *PHONE, permissions=["clipboard-read"])
    page.evaluate(f"() => {{ delete Navigator.prototype.share; {script} }}")
    player = Player(page)
    player.press("AUTO")
    player.wait()
    resign(player)
    expect(button(page, label)).to_be_in_viewport(ratio=1)
    player.press(label)
    expect(text(page)).to_contain_text(outcome)
    lines = page.evaluate(passed_on).splitlines()
    assert lines == text(page).locator("pre").inner_text().splitlines() and "2027-01-04" in lines[1]
    expect(paper(page)).to_contain_text(lines[1])
