"""Reading text files as people save them. Every reader of a user's file starts here."""

import codecs
import os
import re

from serial_console.problems import Problem, cause


def read_text(path: str | os.PathLike[str], what: str, most_bytes: int) -> str:
    return decode(read_bytes(path, what, most_bytes))


def read_bytes(path: str | os.PathLike[str], what: str, most_bytes: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise Problem(f"cannot read the {what} {path}: {cause(error)}") from None
    if len(data) > most_bytes:
        raise Problem(f"{path}: a {what} may be at most {most_bytes // 1024} KB")
    return data


def decode(data: bytes) -> str:
    """UTF-8, Notepad's UTF-16 or Windows' own code, with any line ending, to plain lines."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return re.sub("\r+\n|\r", "\n", text).replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a")


def write_text(path: str | os.PathLike[str], text: str) -> None:
    try:
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise Problem(f"cannot write {path}: {cause(error)}") from None
