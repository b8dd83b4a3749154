"""The standard streams, and the console.

The event loop can watch only sockets here, so a thread copies standard input to one.
"""

import asyncio
import codecs
import ctypes
import errno
import functools
import io
import re
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from ctypes.wintypes import DWORD, HANDLE

from serial_console.system.threads import Reader, Writer
from serial_console.system.windows.kernel import POLL_SECONDS, READ_BYTES, call, handle_of, kernel32, write_file

assert sys.platform == "win32"

READER_LEFT = (errno.EPIPE, errno.EINVAL)
PATIENCE_SECONDS = 0.02  # How long the loop waits for a standard stream, before it leaves a write to the thread.

PROCESSED_INPUT, LINE_INPUT, ECHO_INPUT, VIRTUAL_TERMINAL_INPUT = 0x1, 0x2, 0x4, 0x200
PROCESSED_OUTPUT, VIRTUAL_TERMINAL_OUTPUT, NO_AUTO_RETURN = 0x1, 0x4, 0x8
INPUT_RECORD = struct.Struct("<H2xiH4x2s4x")  # Its kind, whether the key is down, its repeats, and its character.
KEY_EVENT = 1
WAIT_MILLISECONDS, WAIT_TIMED_OUT = 100, 258


def prepare_streams() -> None:
    """A file or a pipe gets the same bytes as on any other system, and not a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def standard_input() -> int:
    return _input_reader().descriptor


@functools.cache
def _input_reader() -> Reader:
    if not is_terminal(0):
        return Reader(functools.partial(_read_pipe, handle_of(0)))
    handle, decoder = handle_of(0), codecs.getincrementaldecoder("utf-16-le")("replace")
    return Reader(lambda: decoder.decode(_read_keys(handle)).encode())


def _read_pipe(handle: HANDLE) -> bytes:
    # A read that waits would hold up every other use of the pipe, which can include the loading of a library.
    count = DWORD()
    if kernel32.PeekNamedPipe(handle, None, 0, None, ctypes.byref(count), None) and not count.value:
        time.sleep(POLL_SECONDS)
        return b""
    data = ctypes.create_string_buffer(READ_BYTES)
    call("ReadFile", handle, data, READ_BYTES, ctypes.byref(count), None)
    if not count.value:
        raise EOFError
    return data.raw[: count.value]


def _read_keys(handle: HANDLE) -> bytes:
    """Return UTF-16. No read is left waiting, since it could take the first keys that were meant for the shell."""
    if kernel32.WaitForSingleObject(handle, WAIT_MILLISECONDS) == WAIT_TIMED_OUT:
        return b""
    records, count = ctypes.create_string_buffer(READ_BYTES), DWORD()
    call("ReadConsoleInputW", handle, records, READ_BYTES // INPUT_RECORD.size, ctypes.byref(count))
    events = INPUT_RECORD.iter_unpack(records.raw[: count.value * INPUT_RECORD.size])
    return b"".join(key * repeats for kind, down, repeats, key in events if kind == KEY_EVENT and down and any(key))


_writers: dict[int, Writer] = {}


def _writer(descriptor: int) -> Writer:
    if descriptor not in _writers:
        _writers[descriptor] = _new_writer(descriptor)
    return _writers[descriptor]


def _new_writer(descriptor: int) -> Writer:
    if not is_terminal(descriptor):
        return Writer(functools.partial(write_file, handle_of(descriptor)))
    handle, decoder = handle_of(descriptor), codecs.getincrementaldecoder("utf-8")("replace")
    # A console may show a fill character as a space.
    return Writer(lambda data: _write_console(handle, decoder.decode(data).replace("\0", "")))


def _write_console(handle: HANDLE, text: str) -> None:
    data, count = text.encode("utf-16-le"), DWORD()
    while data:
        call("WriteConsoleW", handle, data, len(data) // 2, ctypes.byref(count), None)
        data = data[2 * count.value :]


def write_now(descriptor: int, data: bytes) -> int:
    """A console takes nothing while text is selected in it, so a thread does the writing."""
    writer = _writer(descriptor)
    was_keeping_up = not writer.waiting
    taken = writer.offer(data)
    if was_keeping_up:
        writer.wait(PATIENCE_SECONDS)  # This keeps the two streams in order.
    return taken


def write_all(descriptor: int, data: bytes) -> None:
    writer = _writer(descriptor)
    while not writer.wait() or data:
        data = data[writer.offer(data) :]


def finish_writing() -> None:
    for descriptor in _writers:
        with suppress(OSError):  # Its reader has left.
            write_all(descriptor, b"")


_output_timers: dict[int, asyncio.TimerHandle] = {}


def watch_output(descriptor: int, writable: Callable[[], None]) -> None:
    unwatch_output(descriptor)
    _output_timers[descriptor] = asyncio.get_running_loop().call_later(POLL_SECONDS, writable)


def unwatch_output(descriptor: int) -> None:
    if timer := _output_timers.pop(descriptor, None):
        timer.cancel()


def _console_mode(descriptor: int) -> int:
    mode = DWORD()
    call("GetConsoleMode", handle_of(descriptor), ctypes.byref(mode))
    return mode.value


def is_terminal(descriptor: int) -> bool:
    """`os.isatty` would say yes to NUL too."""
    try:
        _console_mode(descriptor)
    except OSError:
        return False
    return True


def is_same_stream(first: int, second: int) -> bool:
    """Windows gives every pipe the same identity, so none is known to be another."""
    return False


def in_foreground(descriptor: int) -> bool:
    return True


@contextmanager
def _changed_mode(descriptor: int, on: int, off: int) -> Iterator[None]:
    saved = _console_mode(descriptor)
    kernel32.SetConsoleMode(handle_of(descriptor), saved & ~off | on)
    try:
        yield
    finally:
        kernel32.SetConsoleMode(handle_of(descriptor), saved)


@contextmanager
def raw_mode(descriptor: int, signals: bool) -> Iterator[None]:
    cooked = PROCESSED_INPUT | LINE_INPUT | ECHO_INPUT | VIRTUAL_TERMINAL_INPUT
    with ExitStack() as modes:
        modes.enter_context(_changed_mode(descriptor, PROCESSED_INPUT if signals else 0, cooked))
        if is_terminal(1):
            modes.enter_context(_changed_mode(1, PROCESSED_OUTPUT | VIRTUAL_TERMINAL_OUTPUT | NO_AUTO_RETURN, 0))
        try:
            yield
        finally:
            with suppress(OSError):  # The last codes must be shown before the console forgets what they mean.
                _writer(1).wait()


def on_suspension(before: Callable[[], None], after: Callable[[], None]) -> None:
    """Windows has no job control."""


def quote(word: str) -> str:
    """Double quotes suit both cmd and PowerShell, which give a comma a meaning too."""
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else '"' + re.sub(r"(\\+)$", r"\1\1", word) + '"'


def has_desktop() -> bool:
    return True
