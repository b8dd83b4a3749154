"""Telling our own output from the player's keys, on lines that send it back."""

from collections import deque

LOOP_SECONDS = 1.0
LOOK_AHEAD = 3  # Survives two codes in a row going missing.
MOST_IN_FLIGHT = 32_000


class Loop:
    """A single current loop returns every code, unchanged and in order."""

    def __init__(self) -> None:
        self._expected: deque[int] = deque(maxlen=MOST_IN_FLIGHT)
        self._last_time = float("-inf")

    def sent(self, codes: bytes, now: float) -> None:
        self._expire(now)
        self._expected.extend(codes)
        self._last_time = now

    def is_ours(self, code: int, mask: int, now: float) -> bool:
        self._expire(now)
        for place in range(min(LOOK_AHEAD, len(self._expected))):
            if self._expected[place] & mask == code & mask:
                for _ in range(place + 1):
                    self._expected.popleft()
                self._last_time = now
                return True
        return False

    def _expire(self, now: float) -> None:
        if now - self._last_time > LOOP_SECONDS:
            self._expected.clear()


SIGNATURE_LENGTH = 7
SIGNATURES_KEPT = 64
QUIET_SECONDS = 1.0
UNANSWERED_CODES = 12


class Mirror:
    """Notices a line that reflects us by mistake, perhaps with changes, such as a pty with its echo left on.

    No answer begins with a bracket, so the opening of one of our messages coming back gives it away.
    """

    def __init__(self) -> None:
        self._signatures: deque[str] = deque(maxlen=SIGNATURES_KEPT)
        self._recent = ""
        self._last_sent = float("-inf")
        self._unanswered = 0
        self._reflecting = False

    def said(self, line: str) -> None:
        opening = "".join(line.split())[:SIGNATURE_LENGTH]
        if opening.startswith("(") and len(opening) == SIGNATURE_LENGTH:
            self._signatures.append(opening)

    def sent(self, count: int, now: float) -> None:
        self._last_sent = now
        self._unanswered += count

    def reflecting(self, now: float) -> bool:
        """The fault has been mended once a whole message goes out and nothing comes back."""
        if self._unanswered >= UNANSWERED_CODES and now - self._last_sent > QUIET_SECONDS:
            self._reflecting = False
        return self._reflecting

    def is_ours(self, character: str, now: float) -> bool:
        if self.reflecting(now):
            if now - self._last_sent > QUIET_SECONDS:
                return False
        elif character > " ":
            self._recent = self._recent[1 - SIGNATURE_LENGTH :] + character
            self._reflecting = self._recent in self._signatures
        self._unanswered = 0
        return self._reflecting
