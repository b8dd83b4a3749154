"""The event loop, and the network."""

import asyncio
import ctypes
import ipaddress
import math
import os
import selectors
import signal
import socket
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes.wintypes import DWORD

from serial_console.system.windows.kernel import POLL_SECONDS, READ_BYTES

assert sys.platform == "win32"

MOST_SELECTED = 512  # Python's select takes no more sockets than this.
FIRST_SOCKET_ERROR = 10000
ADDRESS_TABLE_BYTES, ADDRESS_ROW = 65536, struct.Struct("<4sI16x")  # A row has an address and its interface.


class _WideSelector(selectors.SelectSelector):
    """A selector for any number of sockets. Beyond what select can take, it looks at a batch at a time."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout is not None:
            timeout = math.ceil(timeout * 1000) / 1000  # A shorter wait may be no wait, and the loop would spin.
        if len(self.get_map()) <= MOST_SELECTED:
            return super().select(timeout)
        keys, ready = list(self.get_map().values()), []
        for start in range(0, len(keys), MOST_SELECTED):
            with selectors.SelectSelector() as batch:
                for key in keys[start : start + MOST_SELECTED]:
                    batch.register(key.fileobj, key.events, key.data)
                ready += batch.select(0)
        if not ready:
            time.sleep(POLL_SECONDS if timeout is None else min(timeout, POLL_SECONDS))
        return ready


class _FineLoop(asyncio.SelectorEventLoop):
    """Windows' usual clock and timer tick 64 times a second, which is slower than a line at 1200 baud."""

    def __init__(self) -> None:
        super().__init__(_WideSelector())
        self._clock_resolution = time.get_clock_info("perf_counter").resolution  # Timers may fire this much early.
        ctypes.WinDLL("winmm").timeBeginPeriod(1)  # It lasts until the process ends.

    def time(self) -> float:
        return time.perf_counter()


def new_loop() -> asyncio.AbstractEventLoop:
    return _FineLoop()


@contextmanager
def stop_signals(stop: Callable[[int], None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    # A handler runs only once the main thread is awake, so each signal also writes to a socket that the loop watches.
    woken, waker = socket.socketpair()
    with woken, waker, ExitStack() as undo:
        waker.setblocking(False)
        loop.add_reader(woken, woken.recv, READ_BYTES)
        undo.callback(loop.remove_reader, woken)
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(waker.fileno()))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            before = signal.signal(number, lambda received, _: loop.call_soon_threadsafe(stop, received))
            undo.callback(signal.signal, number, before)
        yield


@contextmanager
def _borrowed(descriptor: int) -> Iterator[socket.socket]:
    borrowed = socket.socket(socket.AF_INET, socket.SOCK_STREAM, 0, descriptor)
    try:
        yield borrowed
    finally:
        borrowed.detach()


def read(descriptor: int, most_bytes: int) -> bytes:
    with _borrowed(descriptor) as source:
        return source.recv(most_bytes)


def write(descriptor: int, data: bytes) -> int:
    with _borrowed(descriptor) as sink:
        return sink.send(data)


def allow_descriptors(count: int) -> None:
    """Windows has no such limit to raise."""


def routed_address() -> str:
    """This machine's address on the network that has the default route, or else on any other. It may be empty."""
    tables, best = ctypes.WinDLL("iphlpapi"), DWORD()
    table = ctypes.create_string_buffer(ADDRESS_TABLE_BYTES)
    if tables.GetIpAddrTable(table, ctypes.byref(DWORD(len(table))), False):
        return ""
    tables.GetBestInterface(0, ctypes.byref(best))
    count, rows = int.from_bytes(table.raw[:4], "little"), table.raw[4:]
    ranks = {}
    for packed, interface in ADDRESS_ROW.iter_unpack(rows[: count * ADDRESS_ROW.size]):
        address = ipaddress.IPv4Address(packed)
        if not (address.is_loopback or address.is_unspecified):
            ranks[str(address)] = (address.is_link_local, interface != best.value)
    return min(ranks, key=ranks.__getitem__, default="")


def error_text(number: int) -> str:
    return ctypes.FormatError(number).rstrip(". \r\n") if number >= FIRST_SOCKET_ERROR else os.strerror(number)
