"""The kinds of terminal, and what each needs."""

from dataclasses import dataclass

SLOWEST_BAUD = 45.0
FASTEST_BAUD = 115200.0
ECHO_MODES = ("host", "local", "loop")
PARITIES = ("none", "even", "odd", "mark")


@dataclass(frozen=True)
class Profile:
    name: str
    baud: float  # 0 is unpaced.
    stop_bits: float = 1
    data_bits: int = 8  # Parity is added in software: a pty opened with 7 bits and parity cannot be opened again.
    width: int = 80
    height: int = 24
    fill: int = 0
    parity: str = "none"
    echo: str = "host"
    hard_copy: bool = False
    screen: bool = False
    utf8: bool = False  # The far end is known to be a modern window, whose eighth bit is never parity.

    @property
    def five_bit(self) -> bool:
        return self.data_bits == 5

    @property
    def character_seconds(self) -> float:
        """A character takes its whole frame, start and stop bits too."""
        return (1 + self.data_bits + self.stop_bits) / self.baud if self.baud else 0.0

    def port_seconds(self, port_baud: float, stop_bits: float) -> float:
        """How long a real port takes to send a character. It runs at a whole number of baud, so 45.45 becomes 45."""
        return (1 + self.data_bits + stop_bits) / round(min(port_baud, self.baud or port_baud))

    @property
    def columns(self) -> int:
        """A glass terminal may wrap by itself at its last column, so that one is left empty."""
        return self.width if self.hard_copy else self.width - 1


PROFILES = {
    profile.name: profile
    for profile in (
        Profile("asr33", 110, stop_bits=2, width=72, fill=2, hard_copy=True),
        Profile("glass", 1200),
        Profile("ita2", 50, stop_bits=1.5, data_bits=5, width=69, fill=2, hard_copy=True),
        Profile("ustty", 45.45, stop_bits=1.5, data_bits=5, width=72, fill=2, hard_copy=True),
        Profile("vt100", 9600, screen=True),
        Profile("vt52", 9600, screen=True),
        Profile("adm3a", 9600, screen=True),
    )
}
