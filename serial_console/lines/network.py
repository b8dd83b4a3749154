"""A line that is a TCP connection, and the terminal servers that we call."""

import asyncio
import contextlib
import os
import socket

from serial_console.lines.line import DescriptorLine, Redialling
from serial_console.lines.telnet import SERIAL_PORT, Telnet, port_settings
from serial_console.problems import Problem, cause, warn
from teletype.terminal.profiles import Profile

CONNECT_SECONDS = 5
LEFTOVER_BYTES = 1 << 20
HANDING_ON_SECONDS = 1
# A far end that vanishes without a word is given up after about half a minute, so that it can come back.
KEEPALIVE = {"TCP_NODELAY": 1, "TCP_KEEPIDLE": 15, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 30_000}


def network_cause(error: OSError) -> str:
    return os.strerror(error.errno) if error.errno and error.errno > 0 else cause(error)


class Connection(DescriptorLine):
    _socket: socket.socket | None = None

    def adopt(self, connected: socket.socket, telnet: Telnet | None) -> None:
        self._socket, self._telnet = connected, telnet
        connected.setblocking(False)
        with contextlib.suppress(OSError):
            connected.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            for name, value in KEEPALIVE.items():
                if hasattr(socket, name):
                    connected.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        self.attach(connected.fileno())
        self._negotiate()

    def deliver(self, data: bytes) -> None:
        keys = self._telnet.keys(data) if self._telnet else data
        self._negotiate()
        super().deliver(keys)

    def notice_hang_up(self) -> None:
        """Look now, without waiting for the event loop to."""
        with contextlib.suppress(BlockingIOError):
            try:
                if self._socket and self._socket.recv(1, socket.MSG_PEEK):
                    return
            except ConnectionError:
                pass
            self.lost()

    def release(self) -> None:
        if self._socket:
            with contextlib.suppress(OSError):
                self._socket.recv(LEFTOVER_BYTES)  # Closing on unread input resets the call, and loses our last words.
            self._socket.close()
            self._socket = None

    def _negotiate(self) -> None:
        if self._telnet and self._telnet.outgoing and self._socket:
            with contextlib.suppress(OSError):
                self._socket.send(self._telnet.outgoing)
            self._telnet.outgoing = b""


class TerminalServer(Connection, Redialling):
    """socket:// and rfc2217://. pyserial's own would block the loop while connecting, and pass telnet on as keys."""

    _handed_on_at = 0.0

    def __init__(self, url: str, address: tuple[str, int], profile: Profile, port_baud: float, raw: bool) -> None:
        self._url = url
        self._address = address
        self._raw = raw
        self._port_baud = port_baud
        self._settings = port_settings(profile, port_baud) if url.startswith("rfc2217") else b""

    async def open(self) -> None:
        try:
            connected = await asyncio.to_thread(socket.create_connection, self._address, CONNECT_SECONDS)
        except OSError as error:
            raise Problem(f"cannot reach {self._url}: {network_cause(error)}") from None
        telnet = Telnet(SERIAL_PORT if self._settings else (), self._settings)
        telnet.port_reports = self._check_speed
        self.adopt(connected, None if self._raw and not self._settings else telnet)

    def write(self, data: bytes) -> int:
        self._handed_on_at = self._loop.time() + HANDING_ON_SECONDS
        return super().write(data)

    def undelivered(self) -> bool:
        """A server drops what it holds when the call ends, and never says whether it holds anything."""
        return self._loop.time() < self._handed_on_at

    def _check_speed(self, baud: int) -> None:
        if abs(baud - self._port_baud) > 1:
            warn(f"{self._url} runs at {baud} baud, not {self._port_baud:g}: its adapter cannot do that speed")
