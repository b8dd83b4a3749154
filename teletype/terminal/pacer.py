"""When each character may leave. Deadlines are absolute, so one late character does not make the next one late."""

MOST_CATCH_UP_SECONDS = 0.1  # After a stall, a longer burst would overrun the terminal.
UNPACED_BURST = 512
ROUNDING_SECONDS = 1e-6


class Pacer:
    def __init__(self, character_seconds: float) -> None:
        self._character_seconds = character_seconds
        self._resting = True
        self.due = float("-inf")

    def allowance(self, now: float) -> int:
        """How many characters may leave at this moment."""
        if not self._character_seconds:
            self.due = now
            return UNPACED_BURST
        self.due = max(self.due, now if self._resting else now - MOST_CATCH_UP_SECONDS)
        self._resting = False
        return max(0, int((now + ROUNDING_SECONDS - self.due) // self._character_seconds) + 1)

    def spend(self, characters: int) -> None:
        self.due += characters * self._character_seconds

    def rest(self) -> None:
        """There is nothing to send, and idle time earns no credit."""
        self._resting = True
