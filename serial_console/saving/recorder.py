"""Keeping one game's file up to date. What a failing disk would not take is written as soon as it will."""

import json
import operator
import os
import time
import zlib
from collections.abc import Iterable, Mapping
from itertools import takewhile
from pathlib import Path

from serial_console.game import Game
from serial_console.loop import DISK, in_thread
from serial_console.problems import Problem, cause, warn
from serial_console.saving import durable
from serial_console.saving.archive import Archive, lock, read_game_file
from serial_console.saving.checked_lines import Sealer
from serial_console.saving.move_text import move_text
from serial_console.saving.record import ABANDONED, SIDE_WORDS, Record, opening_texts, read_record
from teletype.orders import Move


class Recorder:
    def __init__(self, archive: Archive, game: Game, texts: Iterable[str] = ()) -> None:
        self.game = game
        self.archive = archive
        self._lines = Sealer(texts or opening_texts(game, time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())))
        self._machines: set[int] = set()
        self._worth_keeping = bool(game.moves)
        # From here on, only the disk's thread touches these.
        self._path: Path | None = None
        self._lock: int | None = None
        self._safe_bytes = 0
        self._damaged = b""

    @classmethod
    def reopen(cls, archive: Archive, path: Path) -> tuple["Recorder", Record]:
        data = read_game_file(path)
        record = read_record(str(path), data)
        recorder = cls(archive, record.game, record.texts)
        try:
            recorder._path, recorder._lock = path, lock(path)
        except OSError as error:
            raise Problem(f"cannot take up {path}: {cause(error)}") from None
        recorder._safe_bytes = sum(takewhile(bool, map(operator.eq, data, recorder._lines.data)))
        if record.damage and record.unfinished:
            recorder._damaged = data
            warn(f"{record.damage}: going on from its last whole move, and keeping it as {recorder._spare(path).name}")
        return recorder, record

    def note(self, text: str) -> None:
        """It goes to disk with the next move."""
        self._lines.add(text)

    def note_seats(self, seats: Mapping[int, str]) -> None:
        for side, seat in seats.items():
            self.note(f"seat {SIDE_WORDS[side]} {seat}")
        self._machines = {side for side, seat in seats.items() if seat.startswith("machine")}

    async def save(self, move: Move) -> None:
        """The move has been played, and nobody has been told."""
        placing = not self.game.turn
        if placing and move.words and (plan := self.game.plans.get(move.side)):
            self.note(f"plan {SIDE_WORDS[move.side]} {json.dumps([plan.name, *plan.parts])}")
        self.note(f"{SIDE_WORDS[move.side]} {move_text(move, placing)}")
        if self.game.winner:
            self.note(f"end {SIDE_WORDS[self.game.winner]}-wins")
        # A game that only the machine has set up must not come between a person and the one he means to resume.
        self._worth_keeping |= move.side not in self._machines or not placing
        await self.flush()

    async def abandon(self) -> None:
        if not self.game.winner:
            self.note(f"end {ABANDONED}")
            await self.flush()

    async def flush(self) -> None:
        if self._worth_keeping:
            data = bytes(self._lines.data)
            self.archive.report(await in_thread(DISK, lambda: self._try_to_write(data)))

    def close(self) -> None:
        in_thread(DISK, self._unlock)

    def _try_to_write(self, data: bytes) -> OSError | None:
        try:
            self._write(data)
        except OSError as error:
            return error
        return None

    def _write(self, data: bytes) -> None:
        if self._path is None or not self._path.exists():
            self._unlock()
            self._path, self._lock = self.archive.new_file()
            self._safe_bytes = 0
        if self._damaged:
            durable.write_whole(self._spare(self._path), self._damaged)
            self._damaged = b""
        durable.write_from(self._path, self._safe_bytes, data[self._safe_bytes :])
        if not self._safe_bytes:
            durable.sync_folder(self._path.parent)
        self._safe_bytes = len(data)

    def _spare(self, path: Path) -> Path:
        return path.with_name(f"{path.name}.damaged-{zlib.crc32(self._damaged):08x}")

    def _unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None
