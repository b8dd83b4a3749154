"""Writing files so that they outlast a power cut, for their owner's eyes only. All of it blocks, and raises OSError."""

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
    """A new name is not safe until its folder is."""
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
    """The file is as it was, or as it should be, and never in between."""
    make_folder(path.parent)
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    try:
        write_from(draft, 0, data, os.O_CREAT)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)
