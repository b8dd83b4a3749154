"""What the program needs of any system. `make test-windows` runs these on Windows' Python too."""

import ast
import asyncio
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from serial_console import event_loop, system
from serial_console.errors import Problem, Stopped
from serial_console.saving import durable
from serial_console.saving.archive import Archive, in_play
from serial_console.saving.game_file import GameFile
from serial_console.saving.outputs import write_file
from serial_console.system.threads import MOST_WAITING_BYTES, Reader, Writer

from tests.support.processes import PATIENCE_SECONDS
from tests.support.samples import ROOT

EVERY_BYTE = bytes(range(256)) + b"\r\n\n\x1a"
FLOOD = """
import asyncio, sys
from serial_console import event_loop, system

async def flood():
    sent = 0
    while taken := system.write_now(1, b"x" * 512):
        sent += taken
    print("full", file=sys.stderr, flush=True)
    system.write_all(1, b" %d" % sent)

event_loop.run(flood())
"""


def functions(pattern):
    modules = [ast.parse(file.read_bytes()) for file in Path(system.__file__).parent.glob(pattern)]
    found = (node for module in modules for node in module.body if isinstance(node, ast.FunctionDef))
    return {(one.name, ast.unparse(one.args), ast.unparse(one.returns)) for one in found if one.name[0] != "_"}


def test_windows_has_every_call_that_the_others_have():
    assert len(functions("posix.py")) > 20 and not functions("posix.py") - functions("windows/*.py")


def test_files_get_exactly_their_bytes_and_no_draft_is_left(tmp_path):
    for data in (b"old" * 500, EVERY_BYTE):
        durable.write_whole(tmp_path / "kept é 棋", data)
        write_file(str(tmp_path / "named é 棋"), data)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [EVERY_BYTE] * 2


def test_a_file_is_replaced_once_a_reader_lets_go(tmp_path, monkeypatch):
    (path := tmp_path / "counts").write_bytes(b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr("time.sleep", lambda _: reader.close())
        durable.write_whole(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_another_program_keeps_open_is_still_written(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    (path := tmp_path / "raid.svg").write_bytes(b"a longer picture")
    with path.open("rb"):
        write_file(str(path), "new\n")
    assert [(one, one.read_bytes()) for one in tmp_path.iterdir()] == [(path, b"new\n")]


def test_two_spellings_of_one_file_are_refused(tmp_path):
    (path := tmp_path / "1.game").write_bytes(b"kept")
    with pytest.raises(Problem, match="same file"):
        write_file(f"{tmp_path.as_posix()}/./1.game", "lost", sources=[str(path)])


def test_a_game_in_play_is_locked_and_yet_can_be_read(tmp_path):
    file = GameFile(Archive(tmp_path))
    file.write(b"one\n")
    file.write(b"one\n" + EVERY_BYTE)
    path = file.path
    assert in_play(path) and path.read_bytes() == b"one\n" + EVERY_BYTE
    file.close()
    assert not in_play(path)


def test_a_game_outlasts_an_attempt_to_delete_it_in_play(tmp_path):
    archive = Archive(tmp_path)
    file = GameFile(archive)
    file.write(b"one\n")
    with suppress(PermissionError):
        file.path.unlink()
    file.write(b"one\ntwo\n")
    file.close()
    assert [path.read_bytes() for path in archive.paths()] == [b"one\ntwo\n"]


def test_a_game_that_could_never_be_written_leaves_no_file(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError("the disk is full")

    monkeypatch.setattr(durable, "write_all", fail)
    file = GameFile(archive := Archive(tmp_path))
    with pytest.raises(OSError, match="full"):
        file.write(b"one\n")
    assert archive.paths()
    file.close()
    assert not archive.paths()


def test_a_signal_from_another_thread_wakes_the_loop_and_ends_the_program_tidily():
    tidied = []

    async def wait_for_ever():
        try:
            threading.Thread(target=signal.raise_signal, args=[signal.SIGTERM]).start()
            await asyncio.sleep(PATIENCE_SECONDS)
        finally:
            tidied.append(True)

    with pytest.raises(Stopped) as stop:
        event_loop.run(wait_for_ever())
    assert tidied and stop.value.status == 128 + signal.SIGTERM


def test_no_timer_fires_early_and_the_clock_is_fine():
    async def lateness():
        loop = asyncio.get_running_loop()
        fired, due = loop.create_future(), loop.time() + 0.002
        loop.call_at(due, lambda: fired.set_result(loop.time() - due))
        return await fired

    async def trials():
        return [await lateness() for _ in range(20)]

    found = event_loop.run(trials())
    assert min(found) > -1e-5 and len(set(found)) > 10


def test_the_loop_watches_more_sockets_than_windows_select_can():
    async def hear_the_last():
        loop, heard = asyncio.get_running_loop(), asyncio.Event()
        with ExitStack() as stack:
            for _ in range(600):
                last = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
                last.bind(("127.0.0.1", 0))
                loop.add_reader(last, heard.set)
                stack.callback(loop.remove_reader, last)
            loop.call_soon(last.sendto, b"x", last.getsockname())
            return await asyncio.wait_for(heard.wait(), PATIENCE_SECONDS)

    system.allow_descriptors(1024)
    assert event_loop.run(hear_the_last())


def test_output_that_nobody_reads_holds_nothing_up_and_none_is_lost():
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", FLOOD], cwd=ROOT, **pipes) as child:
        assert child.stderr.readline().strip() == b"full"
        flood, count = child.stdout.read().split()
    assert len(flood) == int(count) > 0


def test_the_null_device_is_no_terminal():
    with open(os.devnull, "rb") as nothing:
        assert not system.is_terminal(nothing.fileno())


def test_a_reader_passes_on_everything_and_then_ends():
    pieces = [b"one", b"", b"two"]

    def read():
        if not pieces:
            raise EOFError
        return pieces.pop(0)

    reader, heard = Reader(read), b""
    while select.select([reader.descriptor], [], [], PATIENCE_SECONDS)[0] and (
        data := system.read(reader.descriptor, 2)
    ):
        heard += data
    reader.close()
    assert heard == b"onetwo"


def test_a_stuck_writer_takes_only_so_much_and_can_be_closed():
    freed = threading.Event()
    writer = Writer(lambda _: freed.wait())
    assert [writer.offer(bytes(MOST_WAITING_BYTES)), writer.offer(b"x")] == [MOST_WAITING_BYTES, 0]
    assert not writer.wait(0)
    writer.close(freed.set)


def test_a_writer_that_has_failed_says_so():
    def fail(_):
        raise BrokenPipeError

    writer = Writer(fail)
    writer.offer(b"x")
    with pytest.raises(BrokenPipeError):
        writer.wait(PATIENCE_SECONDS)
    with pytest.raises(BrokenPipeError):
        writer.offer(b"x")
    writer.close(lambda: None)


LEAVES_A_CHILD = """
import subprocess, sys
waits = "import socket, sys; socket.create_connection(('127.0.0.1', int(sys.argv[1]))).recv(1)"
subprocess.Popen([sys.executable, "-c", waits, sys.argv[1]], stdin=subprocess.DEVNULL)
sys.stdout.buffer.write(sys.stdin.buffer.read())
sys.stderr.write(sys.argv[2])
"""


def test_a_program_has_three_streams_and_its_children_end_with_it():
    def read(descriptor, count):
        data = b""
        while len(data) < count and select.select([descriptor], [], [], PATIENCE_SECONDS)[0]:
            data += system.read(descriptor, count) or pytest.fail(f"it ended after {data}")
        return data

    (word,) = system.split_command('"a b,c"')
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE_SECONDS)
        program = system.Program([sys.executable, "-c", LEAVES_A_CHILD, str(server.getsockname()[1]), word], os.environ)
        try:
            child, _ = server.accept()
            assert program.status is None and system.write(program.input, EVERY_BYTE) == len(EVERY_BYTE)
            program.close_input()
            assert (read(program.output, len(EVERY_BYTE)), read(program.errors, 5)) == (EVERY_BYTE, b"a b,c")
        finally:
            program.kill()
    with child, suppress(ConnectionResetError):
        child.settimeout(PATIENCE_SECONDS)
        assert child.recv(1) == b""
