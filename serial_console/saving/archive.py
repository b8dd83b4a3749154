"""The folder of saved games. They are numbered, not dated, because a Pi's clock may jump."""

import argparse
import contextlib
import fcntl
import os
import re
from collections.abc import Iterator
from pathlib import Path

from serial_console.problems import Problem, cause, warn
from serial_console.saving import durable
from serial_console.saving.record import Record, read_record
from serial_console.text_files import read_bytes

MOST_RECORD_BYTES = 4 * 1024 * 1024
BLOCK_BYTES = 4096  # However short a file is, it takes this much of the card.
OUR_FILE = re.compile(r"([0-9]{6,})\.game(\..+)?")
ENDED = re.compile(rb"\nend [a-z-]+ \*[0-9a-f]{8}\s*$")


def add_state_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--state-dir", metavar="DIR", help="where games are kept, if not in your own state folder")


def state_folder(given: str | None) -> Path:
    if given:
        return Path(os.path.expanduser(given)).absolute()
    from platformdirs import user_state_path

    return user_state_path("himmelbett")


def read_game_file(path: Path) -> bytes:
    return read_bytes(path, "saved game", MOST_RECORD_BYTES)


def load(path: Path) -> Record:
    return read_record(str(path), read_game_file(path))


def lock(path: Path, flags: int = 0) -> int:
    """A game being played is locked until the returned descriptor is closed, or its process dies."""
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK | flags, durable.PRIVATE_FILE)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise
    except OSError:
        pass  # Some file systems have no locks.
    return descriptor


def in_play(path: Path) -> bool:
    try:
        os.close(lock(path))
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def has_ended(path: Path) -> bool:
    """Quicker than replaying it."""
    try:
        return bool(ENDED.search(read_game_file(path)[-64:]))
    except Problem:
        return False


class Archive:
    def __init__(self, state: Path, most_bytes: int | None = None) -> None:
        self.state = state
        self.folder = state / "games"
        self.trouble = ""
        self._most_bytes = most_bytes

    def path_of(self, number: int) -> Path:
        return self.folder / f"{number:06}.game"

    def paths(self) -> list[Path]:
        """Oldest first."""
        try:
            return [self.folder / name for _, name in self._files() if name.endswith(".game")]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise Problem(f"cannot read {self.folder}: {cause(error)}") from None

    def interrupted(self) -> Iterator[Path]:
        """Games with no end that nobody is playing, newest first."""
        return (path for path in reversed(self.paths()) if not has_ended(path) and not in_play(path))

    def new_file(self) -> tuple[Path, int]:
        """Its path, and its lock."""
        durable.make_folder(self.folder)
        files = self._files()
        self._prune([self.folder / name for _, name in files])
        number = files[-1][0] if files else 0
        while True:
            number += 1
            with contextlib.suppress(FileExistsError, BlockingIOError):  # Another process was quicker.
                return self.path_of(number), lock(self.path_of(number), os.O_CREAT | os.O_EXCL)

    def report(self, error: OSError | None) -> None:
        """Tell the operator when saving fails, and when it works again, but not at every move."""
        trouble = f"cannot save games in {self.folder}: {cause(error)}" if error else ""
        if trouble != self.trouble:
            warn(f"{trouble}. Play goes on" if trouble else f"games are being saved in {self.folder} again")
        self.trouble = trouble

    def _files(self) -> list[tuple[int, str]]:
        return sorted((int(ours[1]), name) for name in os.listdir(self.folder) if (ours := OUR_FILE.fullmatch(name)))

    def _prune(self, paths: list[Path]) -> None:
        if self._most_bytes is None:
            return
        total = BLOCK_BYTES  # For the game that is beginning.
        for path in reversed(paths):
            with contextlib.suppress(OSError):
                total += max(1, -(-path.stat().st_size // BLOCK_BYTES)) * BLOCK_BYTES
                if total > self._most_bytes and not in_play(path):
                    path.unlink()
