"""A serial port, or one end of a socat pair."""

import contextlib
import errno
import re
import termios

import serial

from serial_console.lines.line import DescriptorLine
from serial_console.problems import Problem, cause
from teletype.terminal.profiles import Profile

PORT_ERRORS = (OSError, termios.error, ValueError)  # SerialException is an OSError; termios.error is not.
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


class Device(DescriptorLine):
    def __init__(self, path: str, profile: Profile, port_baud: float) -> None:
        self._path = path
        self._profile = profile
        self._port_baud = port_baud
        self._port: serial.Serial | None = None

    async def open(self) -> None:
        self._port = open_port(self._path, self._profile, self._port_baud)
        self.attach(self._port.fileno())

    def undelivered(self) -> int:
        with contextlib.suppress(*PORT_ERRORS):
            return self._port.out_waiting if self._port else 0
        return 0

    def lost(self) -> None:
        super().lost()
        self._release()

    def close(self) -> None:
        super().close()
        self._release()

    def _release(self) -> None:
        if self._port:
            with contextlib.suppress(*PORT_ERRORS):
                if self.undelivered():
                    self._port.reset_output_buffer()  # Or closing would block until it had all been printed.
            with contextlib.suppress(*PORT_ERRORS):
                self._port.close()
            self._port = None
