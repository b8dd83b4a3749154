"""How a running kiosk tells `himmelbett status` what it is doing. Holding the socket also keeps a second kiosk out."""

import asyncio
import contextlib
import errno
import json
import os
import socket
import sys
import zlib
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from serial_console.problems import Problem, cause, warn

PATIENCE_SECONDS = 5


def _address(state_dir: Path) -> str:
    """Linux's abstract sockets need no disk, and so can still report that it has failed."""
    if sys.platform == "linux":
        return f"\0himmelbett-{zlib.crc32(os.fsencode(os.path.realpath(state_dir))):08x}"
    return str(state_dir / "status.socket")


@contextlib.asynccontextmanager
async def serving_status(state_dir: Path, status: Callable[[], dict[str, Any]]) -> AsyncIterator[None]:
    class Answer(asyncio.Protocol):
        def connection_made(self, transport: Any) -> None:
            transport.write(json.dumps(status()).encode())
            transport.close()

    with contextlib.ExitStack() as stack:
        try:
            stack.callback((await asyncio.get_running_loop().create_unix_server(Answer, _address(state_dir))).close)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise Problem(f"another kiosk is already running with state_dir {state_dir}") from None
            warn(f"himmelbett status will not work: {cause(error)}")
        yield


def ask_status(state_dir: Path) -> dict[str, Any] | None:
    """None if no kiosk is running there."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(PATIENCE_SECONDS)
        try:
            connection.connect(_address(state_dir))
            with connection.makefile("rb") as answer:
                return dict(json.load(answer))
        except (ConnectionRefusedError, FileNotFoundError):
            return None
        except (OSError, ValueError) as error:
            raise Problem(f"the kiosk does not answer: {cause(error)}") from None
