"""Tokens for a kiosk's web seats that stay the same from one start to the next."""

import base64
import hmac
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from serial_console.errors import cause
from serial_console.output import warn
from serial_console.saving import durable

KEY_BYTES = 32
TOKEN_BYTES = 18


class Tokens:
    """Each is derived from one key and its seat's name, so no token gives away another."""

    def __init__(self, state_dir: Path) -> None:
        self._path = state_dir / "links.key"

    def of(self, name: str) -> str:
        return base64.urlsafe_b64encode(hmac.digest(self._key, name.encode(), "sha256")[:TOKEN_BYTES]).decode()

    @cached_property
    def _key(self) -> bytes:
        with suppress(OSError):
            if len(key := self._path.read_bytes()) == KEY_BYTES:
                return key
        key = os.urandom(KEY_BYTES)
        try:
            durable.write_whole(self._path, key)
        except OSError as error:
            warn(f"cannot write {self._path}: {cause(error)}. The web links will change at the next start")
        return key
