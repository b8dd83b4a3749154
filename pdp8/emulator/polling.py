"""Noticing that a program is only waiting, whatever its loop looks like and wherever it is.

A machine that comes back to the same registers and the same core, having done nothing to a device but test its flag,
will go round in the same way until a flag changes.
"""


class PollWatch:
    """Brent's cycle finder: each state is compared with one that is kept, which is renewed at doubling intervals."""

    def __init__(self, core: list[int]) -> None:
        self._core = core
        self._kept_core: list[int] = []
        self.forget()

    def forget(self) -> None:
        self._kept_registers: tuple[int, ...] = ()
        self._tests = 0
        self._renewal = 4  # A busy program seldom tests so many flags in a row, which spares copying its core.

    def has_seen(self, registers: tuple[int, ...]) -> bool:
        """Note the state at a test of a flag, and say whether the machine has been in it before."""
        if registers == self._kept_registers and self._core == self._kept_core:
            return True
        self._tests += 1
        if self._tests == self._renewal:
            self._kept_registers, self._kept_core = registers, self._core.copy()
            self._renewal *= 2
        return False
