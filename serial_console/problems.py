"""Talking to whoever started the program. Nothing said here may give away a game in progress."""

import contextlib
import shlex
import sys
from pathlib import Path


class Problem(Exception):
    """Something the operator must put right. It is told in one line, and ends the program."""

    status = 2


def warn(text: str) -> None:
    line = "".join(character if character.isprintable() else "?" for character in text)
    with contextlib.suppress(OSError):
        # The console may be in raw mode, where a line feed alone does not return the carriage.
        print(f"himmelbett: {line}", end="\r\n" if sys.stderr.isatty() else "\n", file=sys.stderr, flush=True)


def announce(text: str) -> None:
    with contextlib.suppress(OSError):
        print(text, flush=True)


def cause(error: BaseException) -> str:
    return (getattr(error, "strerror", None) or str(error) or type(error).__name__).rstrip(".")


def own_command() -> str:
    """This program, named so that it runs when pasted into another window."""
    script = Path(sys.executable).with_name("himmelbett")
    started = Path(sys.argv[0])
    if started.name == script.name:
        return shlex.quote(str(started.absolute()))
    return shlex.quote(str(script)) if script.exists() else f"{shlex.quote(sys.executable)} -m serial_console"
