"""A serial port, or one end of a socat pair."""

import contextlib
import errno
import fcntl
import os
import re
import termios
from array import array

import serial

from serial_console.lines import adapters
from serial_console.lines.line import Redialling
from serial_console.problems import Problem, cause, warn
from teletype.terminal.profiles import Profile

PORT_ERRORS = (OSError, termios.error, ValueError)  # SerialException is an OSError; termios.error is not.
TCGETS2 = 0x802C542A  # Unlike tcgetattr, it gives speeds such as 45 as numbers.
DATA_BITS = {termios.CS5: 5, termios.CS6: 6, termios.CS7: 7, termios.CS8: 8}
LINK_GRACE_SECONDS = 2  # socat may set a pty's owner just after making the link.
BUSY = "it is busy: another program has it open"
CAUSES = {
    errno.ENOENT: "no such port. `himmelbett ports` lists those that are plugged in",
    errno.EACCES: "permission denied. Join its group (sudo usermod -aG dialout $USER), then log in again",
    errno.EBUSY: BUSY,
    errno.EAGAIN: BUSY,
    errno.EISDIR: "it is a folder, not a serial port",
}


def is_pty(path: str) -> bool:
    return bool(re.fullmatch(r"/dev/(pts/|ttys)\d+", path))


def open_port(path: str, profile: Profile, baud: float) -> serial.Serial:
    try:
        port = serial.Serial(path, round(baud), profile.data_bits, stopbits=profile.stop_bits, exclusive=True)
    except PORT_ERRORS as error:
        fallback = "it is not a serial port" if "Inappropriate ioctl" in str(error) else cause(error)
        raise Problem(f"cannot open {path}: {CAUSES.get(getattr(error, 'errno', 0), fallback)}") from None
    with contextlib.suppress(termios.error):  # If it has gone already, the first read will say so.
        settings = termios.tcgetattr(port.fileno())
        settings[0] &= ~termios.BRKINT  # Or BREAK would never arrive.
        termios.tcsetattr(port.fileno(), termios.TCSANOW, settings)
    return port


def check_settings(port: serial.Serial, path: str, profile: Profile, baud: float) -> None:
    fault = adapters.shortcoming(adapters.driver_of(path), profile, baud)
    with contextlib.suppress(*PORT_ERRORS):  # Only Linux can be asked.
        settings = array("I", [0] * 16)
        fcntl.ioctl(port.fileno(), TCGETS2, settings)
        fault = fault or adapters.disagreement(profile, baud, settings[10], DATA_BITS[settings[2] & termios.CSIZE])
    if fault:
        warn(f"{path}: {fault}")


class Device(Redialling):
    def __init__(self, path: str, profile: Profile, port_baud: float) -> None:
        self._path = path
        self._profile = profile
        self._port_baud = port_baud
        self._port: serial.Serial | None = None
        self._spent_name: tuple[int, int] | None = None

    async def open(self) -> None:
        virtual = is_pty(os.path.realpath(self._path))
        name = self._vouch_for_pty() if virtual else None
        self._port = open_port(self._path, self._profile, self._port_baud)
        self._spent_name = name
        if not virtual:
            check_settings(self._port, self._path, self._profile, self._port_baud)
        # If two adapters came back with each other's numbers, each player would get the other's board.
        self._path = adapters.stable_name(self._path)
        self.attach(self._port.fileno())

    def undelivered(self) -> bool:
        with contextlib.suppress(*PORT_ERRORS):
            return bool(self._port and self._port.out_waiting)
        return False

    def release(self) -> None:
        if self._port:
            with contextlib.suppress(*PORT_ERRORS):
                if self.undelivered():
                    self._port.reset_output_buffer()  # Or closing would block until it had all been printed.
            with contextlib.suppress(*PORT_ERRORS):
                self._port.close()
            self._port = None

    def _vouch_for_pty(self) -> tuple[int, int] | None:
        """A pty's number goes to the next window that opens, so only a link made for this very pty is believed."""
        try:
            link, pty = os.lstat(self._path), os.stat(self._path)
        except OSError as error:
            raise Problem(f"cannot open {self._path}: {CAUSES.get(error.errno or 0, cause(error))}") from None
        name = (link.st_ino, link.st_ctime_ns) if os.path.islink(self._path) else (0, 0)
        if name == self._spent_name or link.st_ctime < pty.st_ctime - LINK_GRACE_SECONDS:
            raise Problem(f"{self._path} is a stale link, and may lead to somebody else's terminal: restart socat")
        return name
