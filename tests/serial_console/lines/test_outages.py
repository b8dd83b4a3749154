import os

from serial_console.errors import Problem
from serial_console.lines import adapters
from serial_console.lines.device import Device
from serial_console.lines.line import Line
from teletype.terminal.profiles import PROFILES

from tests.support.processes import kill
from tests.support.wires import Table


def test_the_other_side_is_told_and_the_seat_gets_only_its_own_view_back(clock):
    table = Table(clock).set_up()
    table.fighter.unplug()
    assert "(THE OTHER LINE IS DOWN)" in table.bomber.read()
    table.bomber.type("ALL E")
    table.fighter.plug_in()
    assert table.fighter.read().splitlines() == [
        "(HIMMELBETT. YOU ARE THE FIGHTER. TYPE ? FOR HELP)",
        "(AFTER 1 TURN: 9 BOMBERS LEFT. 0 KILLS)",
        "(GRIDS AT 2 2 AND 2 7)",
        "(1 AT 2 3 5, 0 KILLS)",
        "(2 AT 2 7 5, 0 KILLS)",
        "(BOMBER IN CHANNEL)",
        "(1) ",
    ]
    assert "(THE OTHER LINE IS BACK)" in table.bomber.read()


def test_a_line_is_picked_up_within_two_seconds(clock):
    class Adapter(Line):
        back_at = None

        async def open(self):
            if clock.time() < 100:
                raise Problem("unplugged")

        def came_up(self):
            self.back_at = clock.time()

    adapter = Adapter()
    adapter.listener = adapter
    clock.call(adapter.keep_trying)
    clock.advance(200)
    assert 100 <= adapter.back_at < 102


def test_an_adapter_is_found_again_under_a_new_device_number(clock, processes, tmp_path, monkeypatch):
    monkeypatch.setattr(adapters, "BY_PATH", tmp_path)
    (old, _), (new, typewriter), socket = processes.pty(), processes.pty(), tmp_path / "usb-0:1.2"
    socket.symlink_to(old)
    device = Device(old, PROFILES["glass"], 1200)
    clock.run_until_complete(device.open())
    clock.call(device.close)
    socket.with_name("new").symlink_to(new)
    socket.with_name("new").replace(socket)
    clock.run_until_complete(device.open())
    device.write(b"HELLO")
    clock.call(device.close)
    assert typewriter.expect_exact("HELLO") == 0


def test_a_killed_socats_link_is_not_followed_to_somebody_elses_pty(clock, processes):
    link, typewriter = processes.socat("line")
    device = Device(str(link), PROFILES["glass"], 1200)
    clock.run_until_complete(device.open())
    kill(typewriter.socat)
    clock.call(device.close)
    assert os.path.islink(link)
    processes.pty()
    try:
        clock.run_until_complete(device.open())
    except Problem as problem:
        assert "stale link" in str(problem) or not os.path.exists(link)
    assert not device.up
