"""Files."""

import ctypes
import errno
import functools
import os
import re
import sys
import time
from contextlib import suppress
from ctypes.wintypes import HANDLE
from pathlib import Path

from serial_console.system.windows.kernel import call, handle_of, kernel32

assert sys.platform == "win32"

BINARY = os.O_BINARY
GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING, AS_FOLDER = 0x40000000, 0x7, 3, 0x02000000
REPLACE_EXISTING, WRITE_THROUGH = 0x1, 0x8
LOCKED_BYTE = 2**31 - 2  # A lock bars others from reading its bytes, so this is far beyond the end of any file of ours.
LOCK_VIOLATION = 33
REPLACING_TRIES, REPLACING_PAUSE_SECONDS = 20, 0.05


def open_input(name: str, flags: int) -> int:
    return os.dup(0) if name == "/dev/stdin" else os.open(name, flags)


def open_locked(path: Path, flags: int, mode: int) -> int:
    """The file cannot be deleted meanwhile. If it could, it might seem to be there, and vanish when it was closed."""
    descriptor = os.open(path, os.O_RDONLY | flags, mode)
    # Any other failure means that the file system has no locks.
    if not kernel32.LockFile(handle_of(descriptor), LOCKED_BYTE, 0, 1, 0) and ctypes.get_last_error() == LOCK_VIOLATION:
        os.close(descriptor)
        raise BlockingIOError(errno.EWOULDBLOCK, "another program has locked it")
    return descriptor


def sync(descriptor: int) -> None:
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    handle = HANDLE(kernel32.CreateFileW(str(folder), GENERIC_WRITE, SHARE_ALL, None, OPEN_EXISTING, AS_FOLDER, None))
    if handle.value != HANDLE(-1).value:  # Not every file system allows it.
        kernel32.FlushFileBuffers(handle)
        kernel32.CloseHandle(handle)


def replace(draft: Path, path: Path) -> None:
    """Windows refuses while either file is open, as it is for a moment when a virus scanner looks at it."""
    move = functools.partial(call, "MoveFileExW", str(draft), str(path), REPLACE_EXISTING | WRITE_THROUGH)
    for _ in range(REPLACING_TRIES):
        with suppress(PermissionError):
            return move()
        time.sleep(REPLACING_PAUSE_SECONDS)
    return move()


def copy_owner(old: os.stat_result, path: Path) -> None:
    """A new file has the permissions that its folder gives it."""


def is_public(path: str) -> bool:
    """A file's mode says nothing of that here."""
    return False


def check_name(name: str) -> None:
    # After a colon, NTFS would hide the data in a stream of some other file.
    if found := re.search(r'[<>:"|?*\0-\x1f]', os.path.splitdrive(name)[1]):
        sign = found[0] if found[0].isprintable() else "a control character"
        raise OSError(errno.EINVAL, f"a name on Windows cannot have {sign} in it")
