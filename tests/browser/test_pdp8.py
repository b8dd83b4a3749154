"""The page of a PDP-8: a typewriter alone for a player, and the lamps beside it in the demonstration."""

from playwright.sync_api import expect

# The rows of lamps, read as octal numbers, and the figures that are printed above them.
READ_PANEL = """() => [...document.querySelectorAll("#panel .register")].map((row) => [
    parseInt([...row.querySelectorAll(".lamp")].map((lamp) => +lamp.classList.contains("lit")).join(""), 2),
    parseInt(row.querySelector(".octal").textContent, 8)])"""


def test_a_player_has_only_the_typewriter(links, open_page):
    (link,) = links("pdp8", "--bomber", "web", "--fighter", "pty", "--baud", 0)
    page, frames = open_page("about:blank"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(link)
    expect(page.locator(".tty-paper")).to_contain_text("(1)", timeout=20_000)
    page.keyboard.type("5 3\n")
    expect(page.locator(".tty-paper")).to_contain_text("(2)")
    for part in ("#display", "#views", "#panel"):
        expect(page.locator(part)).to_be_hidden()
    (hello,) = (frame for frame in frames if isinstance(frame, str))
    assert "lamps" not in hello


def test_the_demonstration_lights_the_lamps_beside_the_paper(links, open_page):
    page = open_page(*links("pdp8", "--demo", "--watch", "web", "--baud", 1200), reduced_motion="reduce")
    expect(page.locator(".tty-paper")).to_contain_text("FIG. 2", timeout=20_000)
    expect(page.locator("#panel")).to_be_visible()
    expect(page.locator("#panel .lit").first).to_have_css("transition-duration", "0s")
    rows = page.evaluate(READ_PANEL)
    assert len(rows) == 3 and rows[0][0] >= 0o200 and all(lamps == figures for lamps, figures in rows)
