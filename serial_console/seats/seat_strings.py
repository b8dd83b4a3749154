"""Reading a seat string, such as /dev/ttyUSB0,asr33,echo=local."""

import math
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from serial_console.errors import Problem, suggestion
from tactics.players import LEVELS
from teletype.terminal.profiles import ECHO_MODES, FASTEST_BAUD, PARITIES, PROFILES, SLOWEST_BAUD, Profile

PLACES = (
    "a device path, console, pty, pty:LINK, tape:FILE, machine[:LEVEL], "
    + "listen:[HOST:]PORT, socket://HOST:PORT, rfc2217://HOST:PORT"
)
FLAGS = ("terse", "coach", "reader", "raw")
CHOICES = {"echo": ECHO_MODES, "parity": PARITIES}
RANGES = {"fill": (0, 20), "width": (32, 255), "height": (24, 96)}
KEYS = ("baud", "port-baud", "pass", *CHOICES, *RANGES)
NETWORK_KINDS = ("listen", "socket", "rfc2217")
HOST_AND_PORT = re.compile(
    r"(?:(?:\[([0-9a-fA-F:.]+)\]|([A-Za-z0-9_-]{1,63}(?:\.[A-Za-z0-9_-]{1,63})*))?:)?([0-9]{1,5})"
)
PASS_PHRASE = re.compile(r"[A-Za-z0-9 .-]{6,60}")  # What every keyboard can type.
SCREEN_WIDTH = 80
WITHHELD = "?"


@dataclass(frozen=True)
class SeatSpec:
    kind: str
    address: str
    profile: Profile
    coach: bool
    port_baud: float
    options: dict[str, str]  # As they were given; a flag has an empty value.

    @property
    def name(self) -> str:
        return self.address if self.kind == "device" else ":".join(filter(None, (self.kind, self.address)))

    @property
    def text(self) -> str:
        """The seat string again."""
        return ",".join([self.name, *(f"{key}={value}" if value else key for key, value in self.options.items())])

    @property
    def public_text(self) -> str:
        """For a file that may be passed on."""
        return replace(self, options=self.options | {"pass": WITHHELD}).text if "pass" in self.options else self.text

    @property
    def raw(self) -> bool:
        """Whether a network line goes without telnet's commands, which would be letters to a five-bit machine."""
        return "raw" in self.options or self.profile.five_bit

    @property
    def host_and_port(self) -> tuple[str, int]:
        # pyserial's URLs may end in options, and none of them is needed here.
        found = HOST_AND_PORT.fullmatch(self.address.removeprefix("//").partition("?")[0].rstrip("/"))
        if not found or int(found[3]) > 65535:
            raise Problem(f"seat {self.name}: give [HOST:]PORT, with a port up to 65535")
        return found[1] or found[2] or "127.0.0.1", int(found[3])


def parse_baud(text: str, name: str = "baud") -> float:
    try:
        baud = float(text)
    except ValueError:
        baud = math.nan
    if baud != 0 and not SLOWEST_BAUD <= baud <= FASTEST_BAUD:
        raise Problem(f"{name} must be from 45.45 to {FASTEST_BAUD:g}, or 0 for unpaced, not '{text}'")
    return baud


def parse_seat(text: str, baud: float | None = None) -> SeatSpec:
    place, *words = (word.strip() for word in text.split(","))
    kind, address = _parse_place(place)
    options = dict(_parse_option(word) for word in words if word)
    for exclusive in (tuple(PROFILES), ("terse", "coach")):
        if len(given := [word for word in options if word in exclusive]) > 1:
            raise Problem(f"seat {place}: choose one of {' and '.join(given)}")
    stock = PROFILES[next((word for word in options if word in PROFILES), "asr33" if kind == "device" else "glass")]
    changes: dict[str, Any] = {key: options[key] for key in CHOICES if key in options}
    changes |= {key: int(options[key]) for key in RANGES if key in options}
    pace = parse_baud(options["baud"]) if "baud" in options else stock.baud if baud is None else baud
    profile = replace(stock, baud=pace, **changes)
    port_baud = parse_baud(options.get("port-baud", "0"), "port-baud") or pace or stock.baud
    coach = "coach" in options or (kind == "console" and "terse" not in options)
    return _checked(SeatSpec(kind, address, profile, coach, port_baud, options))


def _checked(spec: SeatSpec) -> SeatSpec:
    host = spec.host_and_port[0] if spec.kind in NETWORK_KINDS else ""
    private = re.fullmatch(r"localhost|::1|127(\.[0-9]+){3}", host)
    faults = {
        "anyone who can reach that address could read this board: add pass=PHRASE": (
            spec.kind == "listen" and not private and "pass" not in spec.options
        ),
        "pass= is only for listen: seats": "pass" in spec.options and spec.kind != "listen",
        f"a screen needs width={SCREEN_WIDTH} or more": spec.profile.screen and spec.profile.width < SCREEN_WIDTH,
        "reader needs an ASCII typewriter": "reader" in spec.options and (spec.profile.five_bit or spec.profile.screen),
    }
    for fault, found in faults.items():
        if found:
            raise Problem(f"seat {spec.name}: {fault}")
    return spec


def check_distinct(specs: Sequence[SeatSpec]) -> None:
    taken: set[str] = set()
    for spec in specs:
        if spec.kind in ("machine", "tape") or spec.name in ("pty", "listen:0"):
            continue
        identity = os.path.realpath(spec.address) if spec.kind in ("device", "pty") else spec.name
        if identity in taken:
            raise Problem(f"two seats are the same line, {spec.name}: each side needs its own")
        taken.add(identity)


def _parse_place(place: str) -> tuple[str, str]:
    word, _, address = place.partition(":")
    kind = word.lower()
    if kind == "machine":
        if address and address.lower() not in LEVELS:
            raise Problem(f"no machine player is called '{address}': the levels are {', '.join(LEVELS)}")
        return kind, address.lower()
    if kind in NETWORK_KINDS:
        return kind, address
    if (kind == "console" and not address) or kind == "pty" or (kind == "tape" and address):
        return kind, os.path.expanduser(address)
    if os.sep in word or os.path.lexists(place):
        return "device", os.path.expanduser(place)
    raise Problem(f"'{place}' is no such port or place{suggestion(kind, ('console', 'machine'))}: use {PLACES}")


def _parse_option(word: str) -> tuple[str, str]:
    key, equals, value = (part.strip() for part in word.partition("="))
    key = key.lower()
    if key in (*PROFILES, *FLAGS) and not equals:
        return key, ""
    if key not in KEYS or not equals:
        known = [*PROFILES, *FLAGS, *(f"{name}=" for name in KEYS)]
        raise Problem(f"unknown seat option '{word}'{suggestion(key, known)}: the options are {', '.join(known)}")
    if key in CHOICES:
        value = value.lower()
        if value not in CHOICES[key]:
            raise Problem(f"{key}= must be one of {', '.join(CHOICES[key])}, not '{value}'")
    if key == "pass" and not PASS_PHRASE.fullmatch(value):
        raise Problem("pass= must be 6 to 60 letters, figures, spaces, full stops or hyphens")
    if key in RANGES and value not in map(str, range(RANGES[key][0], RANGES[key][1] + 1)):
        raise Problem(f"{key}= must be from {RANGES[key][0]} to {RANGES[key][1]}, not '{value}'")
    return key, value
