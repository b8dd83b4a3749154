"""A parsed seat string, and the base class for each kind of place that a seat string can name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from serial_console.errors import Problem
from serial_console.lines.line import Line
from serial_console.seats.motor import MotorSeat, Relay
from serial_console.seats.seat import Seat
from teletype.terminal.profiles import Profile

HOST_AND_PORT = re.compile(
    r"(?:(?:\[([0-9a-fA-F:.]+)\]|([A-Za-z0-9_-]{1,63}(?:\.[A-Za-z0-9_-]{1,63})*))?:)?([0-9]{1,5})"
)
SCREEN_HEIGHTS = (24, 96)
WITHHELD = "?"


@dataclass(frozen=True)
class SeatSpec:
    kind: "Kind"
    word: str  # The word that names its kind, such as pty. A device path has none.
    address: str
    profile: Profile
    coach: bool
    port_baud: float
    options: dict[str, str]  # As they were given; a flag has an empty value.
    watching: bool = False  # It is a spectator's.
    token: str = field(default="", repr=False)  # The secret part of its link, if that must be the same at each start.

    @property
    def name(self) -> str:
        return ":".join(filter(None, (self.word, self.address)))

    @property
    def text(self) -> str:
        """The seat string again."""
        return ",".join([self.name, *(f"{key}={value}" if value else key for key, value in self.options.items())])

    @property
    def public_text(self) -> str:
        """The seat string without its pass phrase, for a file that may be passed on."""
        return replace(self, options=self.options | {"pass": WITHHELD}).text if "pass" in self.options else self.text

    @property
    def raw(self) -> bool:
        """Whether a network line goes without telnet's commands, which would be letters to a five-bit machine."""
        return "raw" in self.options or self.profile.five_bit

    @property
    def relay(self) -> Relay | None:
        """How the teleprinter's motor is switched, if it is."""
        if "motor" not in self.options:
            return None
        run_up = self.options.get("run-up", Relay.run_up_seconds)
        return Relay(self.options["motor"], int(run_up), int(self.options.get("motor-idle", Relay.idle_seconds)))

    @property
    def host_and_port(self) -> tuple[str, int]:
        # pyserial's URLs may end in options, and none of them is needed here.
        found = HOST_AND_PORT.fullmatch(self.address.removeprefix("//").partition("?")[0].rstrip("/"))
        if not found or int(found[3]) > 65535:
            raise Problem(f"seat {self.name}: give [HOST:]PORT, with a port up to 65535")
        return found[1] or found[2] or "127.0.0.1", int(found[3])


class Needs(NamedTuple):
    """What a seat asks of the system, so that a kiosk's config can be checked before it runs."""

    device: str = ""
    link: str = ""
    port: int = 0


class Kind:
    """A kind of place. The defaults suit a line that leads to a terminal."""

    usage = ""  # How it is written, for help and error messages.
    profile = "glass"
    coached = False
    is_machine = False
    has_terminal = True
    uses_standard_output = False  # If it does, a kiosk cannot use it.
    own_options: tuple[str, ...] = ()  # Those that no other kind takes.
    spectators_baud = 0.0  # A spectator's pace, if that is not the profile's.
    has_link = False  # If it has, a kiosk gives it a lasting token.
    motor_fault = "this seat has no RTS or DTR wire"  # Why `motor=` cannot work here. It is empty if it can.
    worth_waiting_for = True  # If its line cannot be opened, a kiosk keeps trying.
    unsaved = ""  # Names anything that `--resume` would need but that is not saved, for the error message.

    def read_address(self, text: str) -> str | None:
        """Read the text after the colon. Returns None if it is not an address of this kind."""
        return text

    def check(self, spec: SeatSpec) -> None:
        """Raise Problem if the seat string cannot be used."""

    def identity(self, spec: SeatSpec) -> str:
        """Identify the line, so that two seats cannot share it. An empty identity never clashes with another."""
        return spec.name if self.has_terminal else ""

    def needs(self, spec: SeatSpec) -> Needs:
        return Needs()

    def make_line(self, spec: SeatSpec) -> Line:
        return Line()

    def make_seat(self, spec: SeatSpec, everyone: Sequence[SeatSpec]) -> Seat:
        return seat_on(self.make_line(spec), spec)

    def how_to_join(self, who: str, spec: SeatSpec, line: Line) -> str:
        """What to tell the operator once the line is open."""
        return ""

    def make_far_end(self, spec: SeatSpec) -> Line | None:
        """The line by which `himmelbett tty` joins such a place, if it can."""
        return None


def make_line(spec: SeatSpec) -> Line:
    return spec.kind.make_line(spec)


def seat_on(line: Line, spec: SeatSpec) -> Seat:
    parts = (spec.name, line, spec.profile, spec.coach, "reader" in spec.options)
    seat = MotorSeat(*parts, spec.relay) if spec.relay else Seat(*parts)
    seat.text = spec.public_text
    return seat
