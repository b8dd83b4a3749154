"""A line whose terminal is a web page. It keeps the paper and the picture, so that a page can leave and come back."""

import asyncio
import json
from collections.abc import Mapping
from typing import Protocol

from serial_console.lines.line import Line, Listener
from serial_console.web.browser import Browser, Refused
from serial_console.web.server import WebServer
from teletype.terminal.profiles import Profile

KEPT_PAPER_BYTES = 64 * 1024
ABSENCE_SECONDS = 15  # A reload is quicker than this, and the other player need not hear of it.
MOST_SPECTATORS = 64
FASTER_BAUDS = (300, 1200, 2400)
SKIP_KEY = "\x18"  # A button sends this first, if its answer has overtaken the coaching.
SPEED_KEYS = "\x1c\x1d\x1e\x1f"  # The first asks for the seat's own pace, and the others for each faster one.


class PageListener(Listener, Protocol):
    def came_back(self) -> None: ...

    def skip(self) -> None: ...

    def change_baud(self, baud: float) -> None: ...


class WebLine(Line):
    listener: PageListener
    up = False
    graphic = True

    def __init__(
        self, address: tuple[str, int], token: str, proxy: str, profile: Profile, may_hurry: bool, watching: bool
    ) -> None:
        """`proxy` is the address at which people reach the server, if that is not its own."""
        self._address = address
        self._token = token
        self._proxy = proxy
        self._columns = profile.width
        self._watching = watching
        faster = [baud for baud in FASTER_BAUDS if may_hurry and 0 < profile.baud < baud]
        self._speeds = dict(zip(SPEED_KEYS, [profile.baud, *faster] if faster else [], strict=False))
        self._paper = bytearray()
        self._picture: dict[str, object] = {"baud": profile.baud, "scene": None, "replay": None, "question": None}
        self._browsers: list[Browser] = []
        self._absence: asyncio.TimerHandle | None = None
        self._server: WebServer | None = None

    async def open(self) -> None:
        self._server = await WebServer.at(self._address)
        self.place = self._server.add(self._token, self, self._proxy)

    def close(self) -> None:
        super().close()
        self.up = False
        if self._absence:
            self._absence.cancel()
        if self._server:
            self._server.remove(self._token)

    def write(self, data: bytes) -> int:
        for browser in self._browsers:
            browser.post(data)
        self._paper += data
        if len(self._paper) > KEPT_PAPER_BYTES:
            del self._paper[: self._paper.find(b"\n", len(self._paper) - KEPT_PAPER_BYTES) + 1 or len(data)]
        return len(data)

    def draw(self, picture: Mapping[str, object]) -> None:
        self._picture |= picture
        text = _json(picture)
        for browser in self._browsers:
            browser.post(text)

    def restore_settings(self) -> None:
        if self._speeds:
            self._change_speed(SPEED_KEYS[0])

    def _change_speed(self, key: str) -> None:
        self.listener.change_baud(self._speeds[key])
        self.draw({"baud": self._speeds[key]})

    # What the server calls.

    def admit(self, browser: Browser) -> None:
        """Raises Refused."""
        if self._watching and len(self._browsers) >= MOST_SPECTATORS:
            raise Refused(f"This link already has {MOST_SPECTATORS} spectators, so please try again later.")
        for earlier in [] if self._watching else self._browsers:
            # The same tab may come back before we have noticed that its old connection is dead.
            if not (browser.takes_over or (browser.tab and browser.tab == earlier.tab)):
                raise Refused("This seat is open in another tab or on another device.", in_use=True)
            self._browsers.remove(earlier)
            earlier.dismiss(Refused("This seat has moved to another tab or device.", in_use=True))
        self._browsers.append(browser)
        speeds = [{"baud": baud, "key": key} for key, baud in self._speeds.items()]
        hello = {"paper": self._paper.decode(), "columns": self._columns, "watching": self._watching, "speeds": speeds}
        browser.post(_json({"hello": hello} | self._picture))
        if self._absence:
            self._absence.cancel()
        if not self.up:
            self.up = True
            self.listener.came_back()

    def take_keys(self, browser: Browser, keys: str) -> None:
        if browser not in self._browsers or self._watching:
            return
        if keys in self._speeds:
            self._change_speed(keys)
        elif keys == SKIP_KEY:
            self.listener.skip()
        else:
            self.listener.received(keys.encode())

    def release(self, browser: Browser) -> None:
        if browser in self._browsers:
            self._browsers.remove(browser)
            if self.up and not self._browsers:
                self._absence = asyncio.get_running_loop().call_later(ABSENCE_SECONDS, self._go_down)

    def _go_down(self) -> None:
        self.up = False
        self.listener.went_down()


def _json(message: Mapping[str, object]) -> str:
    return json.dumps(message, separators=(",", ":"))
