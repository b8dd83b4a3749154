"""Noticing other programs that use our port. Only Linux can be asked. Each call may block."""

import contextlib
import fcntl
import os
import termios
import threading
from array import array
from pathlib import Path

TCGETS2, TCSETS2 = 0x802C542A, 0x402C542B  # Unlike tcgetattr, these give speeds such as 45 as numbers.
DATA_BITS = {termios.CS5: 5, termios.CS6: 6, termios.CS7: 7, termios.CS8: 8}
PTY_MAKERS = {"/dev/ptmx", "/dev/pts/ptmx"}
PROCESSES = Path("/proc")


class PortSettings:
    """All of a port's settings at one moment. Raises OSError."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._words = array("I", [0] * 16)
        fcntl.ioctl(descriptor, TCGETS2, self._words)
        self.baud, self.data_bits = self._words[10], DATA_BITS[self._words[2] & termios.CSIZE]

    def restore(self) -> str:
        """Put them back. Returns what had been changed, if anything."""
        found = PortSettings(self._descriptor)
        if found._words == self._words:
            return ""
        fcntl.ioctl(self._descriptor, TCSETS2, self._words)
        return "its settings" if found.baud == self.baud else f"its speed to {found.baud} baud"


class _Survey:
    """Who has which files open. A kiosk opens many ports at once, so one survey serves all that were waiting for it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._begun = 0
        self._users: dict[str, list[str]] = {}

    def users_of(self, device: str) -> list[str]:
        begun_before = self._begun
        with self._lock:
            if self._begun == begun_before:
                self._begun += 1
                self._users = _users_by_file()
            return self._users.get(device, [])


_survey = _Survey()


def other_users(path: str) -> str:
    """Name the other processes that have a port open, as far as we may see them."""
    return "; ".join(_survey.users_of(os.path.realpath(path)))


def _users_by_file() -> dict[str, list[str]]:
    users: dict[str, list[str]] = {}
    for process in PROCESSES.glob("[0-9]*"):
        with contextlib.suppress(OSError):
            # The maker of a pty, such as socat, holds our end open without reading it.
            if _is_ours(process) or (files := _open_files(process)) & PTY_MAKERS:
                continue
            name = f"{(process / 'comm').read_text(errors='replace').strip()}, process {process.name}"
            for file in files:
                users.setdefault(file, []).append(name)
    return users


def _open_files(process: Path) -> set[str]:
    files = set()
    for entry in os.listdir(process / "fd"):
        with contextlib.suppress(OSError):  # It may have been closed since it was listed.
            files.add(os.readlink(f"{process}/fd/{entry}"))
    return files


def _is_ours(process: Path) -> bool:
    """Whether it is this process or a child of it."""
    parent = (process / "stat").read_bytes().rpartition(b")")[2].split()[1]
    return os.getpid() in (int(process.name), int(parent))
