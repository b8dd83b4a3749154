"""Other programs that want our port, and getting it back after we were killed."""

import fcntl
import os
import select
import subprocess
import termios
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pexpect
import pytest

from serial_console.lines import rivals
from serial_console.lines.device import WATCH_SECONDS, Device
from serial_console.lines.rivals import PortSettings
from teletype.terminal.profiles import PROFILES

from tests.support.processes import HIMMELBETT, PATIENCE_SECONDS, exit_status, kill, need
from tests.support.wires import wired_seat

TIOCGEXCL = 0x80045440


def unprivileged(*command):
    """Root may open a locked port, unless it gives up that right."""
    return [need("setpriv"), "--bounding-set=-sys_admin", *command] if os.geteuid() == 0 else list(command)


def is_locked(descriptor):
    return any(fcntl.ioctl(descriptor, TIOCGEXCL, bytes(4)))


def await_unlocking(descriptor):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while is_locked(descriptor):
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def port(clock, processes):
    """An open port. Its `rival` is a descriptor that was open before it."""
    path, keyboard = processes.pty()
    line = Device(path, PROFILES["ustty"], 45.45)
    line.listener, line.keyboard, line.path = wired_seat(clock), keyboard, path
    line.rival = processes.terminal(path).child_fd
    clock.run_until_complete(line.open())
    yield line
    clock.call(line.close)


def test_a_port_is_locked_only_while_we_have_it(clock, port):
    def refusal():
        return subprocess.run(unprivileged("stty", "-F", port.path), capture_output=True, text=True).stderr

    assert "busy" in refusal()
    clock.call(port.close)
    assert not refusal()


@pytest.mark.parametrize(
    ("change", "words"), [("9600", "its speed to 9600 baud"), ("icanon", "its settings"), ("crtscts", "its settings")]
)
def test_a_change_of_settings_is_undone_each_time_and_logged_once(clock, capsys, port, change, words):
    before = termios.tcgetattr(port.rival)
    clock.advance(10)
    assert not capsys.readouterr().err
    for _ in range(3):
        subprocess.run(["stty", change], stdin=port.rival, check=True)
        clock.advance(WATCH_SECONDS)
        assert termios.tcgetattr(port.rival) == before and PortSettings(port.rival).baud == 45
    assert (
        capsys.readouterr().err == f"himmelbett: {port.path}: another program changed {words}, which has been undone\n"
    )


@pytest.mark.parametrize("least_bytes", ["0", "1"])
def test_a_key_that_a_rival_takes_is_logged_and_the_line_stays_up(clock, capsys, port, least_bytes):
    subprocess.run(["stty", "min", least_bytes], stdin=port.rival, check=True)
    port.keyboard.send("E")
    assert select.select([port.rival], [], [], PATIENCE_SECONDS)[0] and os.read(port.rival, 1) == b"E"
    clock.call(port._readable)
    clock.advance(10)
    assert port.up and capsys.readouterr().err.count("is taking its keys") == 1


def play(processes, seat):
    command = unprivileged(*HIMMELBETT, "play", "--bomber", seat, "--fighter", "machine:cadet", "--baud", 0)
    return processes.spawn(*command)


@pytest.mark.slow
@pytest.mark.parametrize("rival", [["minicom", "-D"], ["picocom"], ["cat"], ["socat", "-"]])
def test_no_other_program_can_open_our_port(processes, rival):
    path, bomber = processes.pty()
    play(processes, path)
    bomber.expect_exact("(1) ")
    program = processes.spawn(*unprivileged(need(rival[0]), *rival[1:], path), env=os.environ | {"TERM": "vt100"})
    program.expect("busy")
    bomber.send("5 3\r")
    assert bomber.expect_exact("(2) ") == 0


@pytest.mark.slow
@pytest.mark.parametrize("signal", [1, 9, 15])
def test_a_restart_opens_a_socat_pty_however_the_last_run_ended(processes, signal):
    link, bomber = processes.socat("line")
    for _ in range(2):
        referee = play(processes, link)
        bomber.expect_exact("(1) ")
        os.killpg(referee.pid, signal)
        referee.expect(pexpect.EOF)
        assert "himmelbett:" not in referee.paper.text


@pytest.mark.slow
def test_a_window_that_was_killed_leaves_the_seat_free(processes, tmp_path):
    play(processes, f"pty:{tmp_path}/line").expect("tty ")
    descriptor = processes.terminal(tmp_path / "line").child_fd
    window = processes.spawn(*unprivileged(*HIMMELBETT, "tty", tmp_path / "line"))
    window.expect_exact("(1) ")
    assert is_locked(descriptor)
    kill(window)
    await_unlocking(descriptor)
    picocom = processes.spawn(*unprivileged(need("picocom"), tmp_path / "line"))
    picocom.expect_exact("(1) ")
    picocom.send("\x01\x18")
    assert exit_status(picocom) == 0


@pytest.mark.slow
def test_a_reader_that_was_there_first_is_named_and_play_goes_on_when_it_leaves(processes):
    link, bomber = processes.socat("line")
    cat = processes.spawn("cat", link)
    bomber.send("HELLO")
    cat.expect("HELLO")
    referee = play(processes, link)
    referee.expect(rf"another program has it open, and may take its keys \(cat, process {cat.pid}\)")
    bomber.expect_exact("(1) ")
    bomber.send(" ")
    kill(cat)
    bomber.send("5 3\r")
    bomber.expect_exact("(2) ")
    referee.kill(15)
    assert exit_status(referee) == 143 and "socat" not in referee.paper.text and "down" not in referee.paper.text


def test_ports_that_ask_together_share_one_survey_and_a_later_one_has_its_own(monkeypatch):
    ports, surveys = [f"/dev/port{number}" for number in range(8)], []
    everybody = threading.Barrier(len(ports))

    class AfterEverybodyHasAsked(threading.Semaphore):
        def __enter__(self):
            if not surveys:
                everybody.wait()
            self.acquire()

    def users_by_file():
        surveys.append({ports[3]: [f"survey {len(surveys) + 1}"]})
        return surveys[-1]

    monkeypatch.setattr(rivals, "_users_by_file", users_by_file)
    monkeypatch.setattr(rivals._survey, "_lock", AfterEverybodyHasAsked())
    with ThreadPoolExecutor(len(ports)) as threads:
        assert list(threads.map(rivals.other_users, ports)) == [""] * 3 + ["survey 1"] + [""] * 4
    assert rivals.other_users(ports[3]) == "survey 2"
