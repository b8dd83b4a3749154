"""Writing files that survive a power cut and that only their owner can read.

Each function blocks, and raises OSError.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700


@contextmanager
def opened(path: Path, flags: int) -> Iterator[int]:
    descriptor = os.open(path, flags, PRIVATE_FILE)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def sync_folder(folder: Path) -> None:
    """Flush a folder to disk. Until that is done, a power cut may lose a file that was just made in it."""
    with opened(folder, os.O_RDONLY) as descriptor:
        os.fsync(descriptor)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        sync_folder(folder.parent)


def write_from(path: Path, offset: int, data: bytes, flags: int = 0) -> None:
    """Replace everything from the offset on, such as the remains of a write that failed."""
    with opened(path, os.O_WRONLY | flags) as descriptor:
        os.ftruncate(descriptor, offset)
        written = 0
        while written < len(data):
            written += os.pwrite(descriptor, data[written:], offset + written)
        os.fsync(descriptor)


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file atomically, so that a power cut leaves either the old contents or the new."""
    make_folder(path.parent)
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    try:
        write_from(draft, 0, data, os.O_CREAT)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)
