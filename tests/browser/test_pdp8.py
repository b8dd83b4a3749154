"""The page of a PDP-8: a typewriter alone for a player, and the lamps beside it in the demonstration."""

from playwright.sync_api import expect

from tests.support.processes import exit_status

# The rows of lamps, read as octal numbers, and the figures that are printed above them.
READ_PANEL = """() => [...document.querySelectorAll("#panel .register")].map((row) => [
    parseInt([...row.querySelectorAll(".lamp")].map((lamp) => +lamp.classList.contains("lit")).join(""), 2),
    parseInt(row.querySelector(".octal").textContent, 8)])"""


def test_a_player_against_the_console_has_only_the_typewriter(links, open_page):
    (link,) = links("pdp8", "--fighter", "web", "--baud", 0)
    page, frames = open_page("about:blank", 640, 400), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(link)
    expect(page.locator(".tty-paper")).to_contain_text("YOU ARE THE FIGHTER", timeout=20_000)
    page.keyboard.type("2227\n")
    expect(page.locator(".tty-paper")).to_contain_text("(1)", timeout=20_000)
    links.program.send("5 3\r")
    links.program.expect_exact("(1) 5 3\r\n(2) ")
    for part in ("#display", "#views", "#panel"):
        expect(page.locator(part)).to_be_hidden()
    (hello,) = (frame for frame in frames if isinstance(frame, str))
    assert "lamps" not in hello
    links.program.sendintr()
    assert exit_status(links.program) == 130


def test_the_demonstration_lights_the_lamps_beside_the_paper(links, open_page):
    page = open_page(*links("pdp8", "--demo", "--watch", "web", "--baud", 110), 640, 400)
    expect(page.locator(".tty-paper")).to_contain_text("(F", timeout=20_000)
    expect(page.locator("#panel")).to_be_visible()
    expect(page.locator("#panel .lit").first).to_have_css("transition-duration", "0s")
    rows = page.evaluate(READ_PANEL)
    assert len(rows) == 3 and rows[0][0] >= 0o200 and all(lamps == figures for lamps, figures in rows)
