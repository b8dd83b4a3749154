"""Telling of a line going down and coming back, so that a line which keeps doing so costs only one notice."""

import asyncio
from collections.abc import Callable

BRIEF_SECONDS = 10


class Outages:
    """A line that last stayed up only briefly, with no key pressed, must prove itself before it is said to be back.

    It does so with a key, or by staying up twice as long as last time.
    """

    def __init__(self, report: Callable[[bool], None], forgiven: int = 0) -> None:
        """So many brief spells in a row are `forgiven`, and reported as they happen."""
        self._forgiven = forgiven
        self._brief_spells = 0
        self._report = report
        self._loop = asyncio.get_running_loop()
        self._up_since = self._loop.time()
        self._proof_seconds = 0.0
        self._proof: asyncio.TimerHandle | None = None
        self.down = False

    def went_down(self) -> None:
        self.close()
        uptime = self._loop.time() - self._up_since
        self._brief_spells = self._brief_spells + 1 if uptime < BRIEF_SECONDS else 0
        self._proof_seconds = max(self._proof_seconds, 2 * uptime) if self._brief_spells > self._forgiven else 0
        if not self.down:
            self.down = True
            self._report(False)

    def came_up(self) -> None:
        self.close()
        self._up_since = self._loop.time()
        if self.down and self._proof_seconds:
            self._proof = self._loop.call_later(self._proof_seconds, self._is_back)
        else:
            self._is_back()

    def key_pressed(self) -> None:
        self._up_since = float("-inf")
        self._is_back()

    def close(self) -> None:
        if self._proof:
            self._proof.cancel()

    def _is_back(self) -> None:
        if self.down:
            self.down = False
            self._report(True)
