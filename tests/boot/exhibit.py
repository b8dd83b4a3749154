"""A curator takes a blank card to a running exhibit. He has only a laptop, and always switches off at the wall.

The root shell is used to look at the guest, to give it its network, to crash its browser and to close the museum.
"""

import re

from tests.boot import kiosk, pi_screen
from tests.boot.guest import SLOW_SECONDS
from tests.boot.kiosk import SIDES, Players
from tests.boot.steps import require, step
from tests.support import imager

CONFIG, REPORT = "himmelbett-config.txt", "himmelbett-report.txt"
INSTALLED = "cmp -s /boot/firmware/himmelbett/SHA256SUMS /opt/himmelbett/card/installed"
INSTALLING_SECONDS = 3600


def run(guest, laptop):
    cut_the_first_boot_short(guest, laptop)
    install(guest)
    fetch_the_browser(guest)
    players = play_on_a_read_only_root(guest)
    play_through_a_bad_edit(guest, players)
    pi_screen.crash_the_browser(guest)
    pi_screen.close_and_open(guest)
    upgrade(guest, laptop)
    pi_screen.play_at_the_screen(guest)


def cut_the_first_boot_short(guest, laptop):
    with step("Write the card, and run prepare-sd from an installed program"):
        guest.card.write_image(guest.image.root)
        guest.card.change(laptop.prepare)
    with step("Boot with no network, and cut the power in the middle of the installation"):
        guest.switch_on()
        guest.wait_until(
            "ls /opt/himmelbett/release-*/lib/*/site-packages/serial_console >/dev/null 2>&1", INSTALLING_SECONDS
        )
        guest.cut_power()
        require_reported(guest, "has not finished installing")


def install(guest):
    with step("Boot again: the kiosk is installed, and what the Imager set is kept"):
        guest.switch_on(plugged=SIDES)
        guest.wait_until(f"{INSTALLED} || [ -e /run/himmelbett-setup-failure ]", INSTALLING_SECONDS)
        guest.run("if [ -e /run/himmelbett-setup-failure ]; then cat /run/himmelbett-setup-failure; false; fi")
        guest.await_boot()
        settings = guest.run(f"hostname; id -un {imager.USER}; readlink /etc/localtime; ls /var/lib/imager-was-here")
        require(all(word in settings for word in (imager.HOSTNAME, imager.TIME_ZONE)), f"it has {settings}")
        guest.run("cloud-init schema --config-file /boot/firmware/user-data")
    with step("The state has a partition of its own, and the root has the rest of the card"):
        require(guest.run(f"findmnt -no SOURCE {kiosk.STATE}") == "/dev/vda3", "the state is on the root")
        require(int(guest.run("findmnt -bno SIZE /")) > 5 * 2**30, "the root has not grown")
    with step("With no edit, both adapters print the invitation, and are in the report"):
        for side in SIDES:
            guest.channels[side].expect("PRESS ANY KEY")
        kiosk.require_lines(guest, "up")
        await_report(guest, "fighter seat has the FTDI")
        guest.cut_power()
        require_reported(guest, "is good", "The kiosk is running", "bomber seat has the FTDI", "use a PL2303")


def fetch_the_browser(guest):
    with step("Ask for a screen and a read-only root, as Notepad would: the report wants a network"):
        edit(guest, screen='"crowd"', read_only_root="true", attract="false", idle_seconds="3600\r\nbaud = 9600")
        guest.switch_on()
        await_report(guest, "apt said")
        await_report(guest, "The screen has no browser yet")
    with step("Let apt find its packages: it installs cage, and the Pi restarts itself"):
        guest.run("mv /srv/unreachable /srv/mirror")
        guest.await_end()


def play_on_a_read_only_root(guest):
    with step("Boot with the root read-only, and begin a game"):
        before = guest.card.root_checksum()
        guest.boot()
        players = Players(guest)
        for side in SIDES:
            guest.plug(side)
        players.play_to_turn(3)
        await_report(guest, "The system is read-only")
    pi_screen.show_the_crowds_page(guest)
    with step("Cut the power: the root's partition has not been written"):
        guest.run("sync")
        guest.cut_power()
        require(guest.card.root_checksum() == before, "it has changed")
    return players


def play_through_a_bad_edit(guest, players):
    with step("Spoil the config: the teletypes and the report name the line"):
        edit(guest, desk="perhaps")
        line = guest.card.read(CONFIG).splitlines().index("desk = perhaps") + 1
        guest.boot(plugged=SIDES)
        for side in SIDES:
            guest.channels[side].expect(rf"MISTAKE.*LINE\s+{line}\b")
        await_report(guest, f"line {line}")
    with step("The last good config runs: resume the game, and finish it"):
        players.resume()
        players.finish()
        guest.run(f"sed -i 's/^desk = perhaps/desk = false/' /boot/firmware/{CONFIG}; sync")


def upgrade(guest, laptop):
    with step("Ask for a seat, run a newer prepare-sd, and boot: the Pi restarts to be writable"):
        guest.cut_power()
        edit(guest, screen='"seat"', attract="true")
        laptop.add_module("newer")
        guest.card.change(laptop.prepare)
        guest.switch_on()
        guest.await_end()
    with step("It upgrades, and restarts itself again"):
        guest.switch_on()
        guest.await_end(INSTALLING_SECONDS)
    with step("The new version runs, read-only, and has the old one's game"):
        guest.boot()
        await_report(guest, "The system is read-only")
        guest.run(f"{INSTALLED}; ls /opt/himmelbett/release-*/lib/*/site-packages/serial_console/newer.py")
        games = guest.run(f"himmelbett games --state-dir {kiosk.STATE}")
        require("Bomber won" in games, f"the games are: {games}")


def edit(guest, **settings):
    """Notepad may save a byte order mark, and ends each line with CR LF."""

    def save(boot):
        text = (boot / CONFIG).read_bytes().decode("utf-8-sig")
        for key, value in settings.items():
            text, count = re.subn(rf"(?m)^(# )?{key} = [^\r]*", f"{key} = {value}", text)
            require(count == 1, f"the config has {count} lines for {key}")
        (boot / CONFIG).write_bytes(text.encode("utf-8-sig"))

    guest.card.change(save)


def await_report(guest, words):
    guest.wait_until(f"grep -q '{words}' /boot/firmware/{REPORT}", SLOW_SECONDS)
    guest.run("sleep 3")  # The power is often cut next, and the file is seen just before it is on the card.


def require_reported(guest, *phrases):
    report = guest.card.read(REPORT)
    (guest.folder / REPORT).write_text(report)
    require(all(phrase in report for phrase in phrases), f"the report is: {report}")
