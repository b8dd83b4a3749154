"""Lines of text that each end in a checksum. It covers all earlier lines too, so a missing line is noticed."""

import re
import zlib
from collections.abc import Iterable, Iterator

from serial_console.errors import Problem
from serial_console.output import harmless


class Sealer:
    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.data = bytearray()
        self._check = 0
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        plain = harmless(text).strip()
        self._check = zlib.crc32(plain.encode(), self._check)
        self.data += f"{plain} *{self._check:08x}\n".encode()


def lines_of(data: bytes) -> list[str]:
    return [line for piece in data.decode("utf-8-sig", errors="replace").split("\n") if (line := piece.strip())]


def sound_texts(lines: Iterable[str]) -> Iterator[str]:
    """Yield each line's text, stopping at the first line whose checksum is wrong."""
    check = 0
    for line in lines:
        text, _, written = line.rstrip("\0").rpartition(" *")
        check = zlib.crc32(text.encode(), check)
        if written != f"{check:08x}":
            return
        yield text


def refuse_newer(name: str, first_line: str, kind: str, known_version: int) -> None:
    """Raise Problem if the file is in a later format. The checksum is ignored, as that format may use another kind."""
    found = re.match(rf"{kind} ([0-9]{{1,9}})\b", first_line)
    if found and int(found[1]) > known_version:
        raise Problem(
            f"{name} is in format version {found[1]}, and this program reads up to version {known_version}: "
            "upgrade Himmelbett to open it"
        )
