"""Talking to whoever started the program. Nothing said here may give away a game in progress."""

import difflib
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from serial_console.output import LOG, OUTPUT
from serial_console.output import harmless as harmless

MOST_UNREAD_LOG_BYTES = 64 * 1024


class Problem(Exception):
    """Something the operator must put right. It is told in one line, and ends the program."""

    status = 2


def columns(rows: Sequence[Sequence[str]]) -> str:
    """A table. The last cell of a row may run on."""
    widths = [max(len(row[at]) for row in rows if at < len(row) - 1) for at in range(max(map(len, rows)) - 1)]
    lines = ("  ".join([*map(str.ljust, row[:-1], widths), row[-1]]) for row in rows)
    return "\n".join(harmless(line).rstrip() for line in lines)


def warn(text: str) -> None:
    if len(LOG.pending) < MOST_UNREAD_LOG_BYTES:
        # The console may be in raw mode, where a line feed alone does not return the carriage.
        end = "\r\n" if sys.stderr.isatty() else "\n"
        LOG.write(f"himmelbett: {harmless(text)}{end}")
        if len(LOG.pending) >= MOST_UNREAD_LOG_BYTES:
            LOG.write(f"himmelbett: nothing was reading this log, so some lines may be missing here{end}")


def announce(text: str) -> None:
    """Print on standard output, without keeping the event loop waiting."""
    OUTPUT.write("".join(f"{harmless(line)}\n" for line in text.split("\n")))


def cause(error: BaseException) -> str:
    return (getattr(error, "strerror", None) or str(error) or type(error).__name__).rstrip(".")


def suggestion(word: str, known: Sequence[str]) -> str:
    close = difflib.get_close_matches(word, known, n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def own_command() -> str:
    """This program, named so that it runs when pasted into another window."""
    script = Path(sys.executable).with_name("himmelbett")
    started = Path(sys.argv[0])
    if started.name == script.name:
        return shlex.quote(str(started.absolute()))
    return shlex.quote(str(script)) if script.exists() else f"{shlex.quote(sys.executable)} -m serial_console"
