"""The exhibit's screen: its page, a visitor at its keyboard, a browser that crashes, and closing time."""

from tests.boot import kiosk
from tests.boot.guest import SLOW_SECONDS
from tests.boot.steps import Failure, require, step

UNIT = "himmelbett-screen"
CONFIG = "/boot/firmware/himmelbett-config.txt"
POWER = "/sys/class/drm/card0-*/dpms"
# On a desktop, these open a file dialogue, a print dialogue, a window, a tab, the help, the tools and another console.
KEYS = ("ctrl o", "ctrl s", "ctrl p", "ctrl n", "ctrl t", "f1", "f12", "ctrl alt f2")
RESTART_KEYS = ("ctrl alt delete", "alt sysrq b")
LOOKS = 40
PAGE_COLOURS = 5000


def show_the_crowds_page(guest):
    with step("The screen shows the crowd's page: take a picture"):
        await_page(guest)
        await_picture(guest)
        guest.photograph("screen")


def play_at_the_screen(guest):
    with step("The screen is now a seat: begin a game from its keyboard"):
        await_page(guest)
        await_picture(guest)
        for key in ("f", "ret"):
            guest.press(key)
        guest.wait_until("himmelbett status | grep -q 'Fighter against the recruit'", SLOW_SECONDS)
    with step("Press the keys that would leave the page"):
        browser = kiosk.service(guest, "MainPID", UNIT)
        for keys in (*KEYS, *RESTART_KEYS):
            guest.press(*keys.split())
            guest.run("sleep 10")  # Nothing should happen, so there is no event to wait for.
            require(shows_page(guest), f"{keys} changed the screen")
        require(guest.run("cat /sys/class/tty/tty0/active") == "tty7", "another console has the screen")
        require(kiosk.service(guest, "MainPID", UNIT) == browser, "the browser has ended")
        guest.photograph("seat")


def crash_the_browser(guest):
    for part, choice in {"page": "-f type=renderer", "browser": "--oldest chromium"}.items():
        with step(f"Kill the {part}: it comes back"):
            await_page(guest)
            browser = kiosk.service(guest, "MainPID", UNIT)
            guest.run(f"pkill -KILL --euid {UNIT} {choice}")
            guest.wait_until(f"! systemctl show --value -p MainPID {UNIT} | grep -qxE '0|{browser}'", SLOW_SECONDS)
            await_page(guest)


def close_and_open(guest):
    with step("Close the museum: the browser stops, and the screen is switched off"):
        guest.run(f"grep -qx On {POWER}")
        set_hours(guest, "$(date -d '3 days' +%a) 10:00-17:00")
        guest.wait_until(f"! pgrep --euid {UNIT} chromium >/dev/null && grep -qx Off {POWER}", SLOW_SECONDS)
    with step("Open it: the page comes back"):
        set_hours(guest, "Mon-Sun 00:00-24:00")
        await_page(guest)
        guest.run(f"grep -qx On {POWER}")


def set_hours(guest, hours):
    guest.run(f"sed -i -E \"s/^(# )?hours = [^\\r]*/hours = '{hours}'/\" {CONFIG}; sync; systemctl restart himmelbett")


def await_page(guest):
    """Starting Python to ask would take the emulated processor from the browser, so the kernel is asked first."""
    connected = "grep -q ' 0100007F:07B6 0100007F:.... 01 ' /proc/net/tcp"
    showing = "himmelbett status --json | grep -q 'screen_connected.: true'"
    guest.wait_until(f"{connected} && {showing}", SLOW_SECONDS)


def await_picture(guest):
    for _ in range(LOOKS):
        guest.run("sleep 10")
        if shows_page(guest):
            return
    raise Failure("the screen shows no page")


def shows_page(guest):
    """The page is always moving, so it is known by its shading. A console or a window of the browser's has little."""
    pixels = guest.pixels()
    return len({pixels[at : at + 3] for at in range(0, len(pixels), 3)}) > PAGE_COLOURS
