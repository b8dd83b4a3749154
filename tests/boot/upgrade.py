"""An installation of the released version, with a config and games, is upgraded to the checkout."""

from tests.boot import adapters, kiosk, server, stick
from tests.boot.kiosk import SIDES, Players
from tests.boot.steps import require, step


def run(guest):
    with step("Boot Debian, with no network"):
        guest.boot()
    with step(f"Install commit {stick.RELEASED} with its own installer"):
        stick.mount(guest)
        stick.install_released(guest)
        kiosk.configure(guest)
        guest.run("cd /opt/himmelbett/lib/*/site-packages/serial_console; touch stale_module.py")
    with step("Load the driver by hand, play one game and begin another"):
        guest.run("modprobe ftdi_sio")
        first = Players(guest)
        for side in SIDES:
            guest.plug(side)
        first.finish()
        players = Players(guest)
        players.play_to_turn(3)
    with step("Plug the adapters in afresh: the released udev rule leaves them with no driver"):
        for side in SIDES:
            guest.unplug(side)
        guest.run("udevadm settle; modprobe -r ftdi_sio")
        for side in SIDES:
            guest.plug(side)
            adapters.require_no_driver(guest, side)
        # If its watchdog has restarted it, it is offering to resume, and will abandon the game on being stopped.
        kiosk.require_running(guest)
    with step("Upgrade from the stick: the config and games stay, and no old module does"):
        before = kiosk.checksums(guest)
        stick.install(guest)
        kiosk.require_running(guest)
        require(kiosk.checksums(guest) == before, "the config or a game has changed")
        stick.require_one_copy(guest)
    with step("The adapters get their driver, and the old version's game is resumed"):
        for side in SIDES:
            adapters.require_ours(guest, side)
        players.resume()
        players.play_to_turn(5)
    with step("Upgrade to a version that cannot start: the working one is put back"):
        stick.require_put_back(guest, "kiosk.toml")
    with step("Install the server beside the kiosk, call it, and remove it"):
        stick.install(guest, "server")
        server.call(guest, "telnet", ("(MENU) ", None))
        stick.require_one_copy(guest)
        stick.uninstall(guest, "server")
        kiosk.require_running(guest)
    with step("Finish the game, and list both"):
        players.resume()
        players.finish()
        games = guest.run(f"himmelbett games --state-dir {kiosk.STATE}")
        require(games.count("Bomber won") == 2, f"the games are: {games}")
