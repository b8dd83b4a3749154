"""Opening the seats that seat strings describe, and closing them again whatever happens."""

import asyncio
import os
import shlex
import shutil
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace

from serial_console.errors import Problem, announce, own_command, warn
from serial_console.lines.console import STDIN, Console, StandardOutput
from serial_console.lines.device import Device
from serial_console.lines.line import HungUp, Line
from serial_console.lines.pty import VirtualLine
from serial_console.lines.tcp_listener import Switchboard
from serial_console.lines.telnet import CHARACTER_AT_A_TIME, Telnet
from serial_console.lines.terminal_server import TerminalServer
from serial_console.seats.login import Doorkeeper
from serial_console.seats.seat import Seat
from serial_console.seats.seat_strings import RANGES, SeatSpec, check_distinct
from serial_console.seats.tape import PipedSeat, TapeSeat, load_tape


@asynccontextmanager
async def open_seats(specs: dict[str, SeatSpec]) -> AsyncIterator[dict[str, Seat]]:
    """Each key says who the seat is for, as in `the Bomber`. On the way out every seat finishes printing."""
    everyone = list(specs.values())
    check_distinct(everyone)
    seats = {who: _labelled(_make_seat(spec, everyone), spec) for who, spec in specs.items()}
    with ExitStack() as opened:
        # The console comes last, so that what is said about the other lines is said in its ordinary mode.
        for who in sorted(seats, key=lambda who: specs[who].kind == "console"):
            opened.callback(seats[who].close)
            await _open(seats[who])
            say_how_to_join(who, specs[who], seats[who].line)
        try:
            yield seats
        except Problem:
            await _finish(seats)
            raise
        await _finish(seats)


async def _open(seat: Seat) -> None:
    try:
        await seat.line.open()
    except HungUp as problem:
        warn(f"{problem}. Waiting for it")
        seat.line.keep_trying(problem)
        seat.went_down()


async def _finish(seats: dict[str, Seat]) -> None:
    await asyncio.gather(*(seat.finish() for seat in seats.values()))


def _make_seat(spec: SeatSpec, everyone: Sequence[SeatSpec]) -> Seat:
    person_has_console = os.isatty(STDIN) and any(other.kind == "console" for other in everyone)
    shared = sum(other.kind in ("tape", "console") for other in everyone) > 1
    if spec.kind == "tape":
        line = Line() if person_has_console else StandardOutput(whole_lines=shared)
        profile = replace(spec.profile, baud=0) if person_has_console else spec.profile
        return TapeSeat(spec.address, line, profile, spec.coach, load_tape(spec.address, spec.profile))
    if spec.kind == "console" and not person_has_console:
        return PipedSeat(StandardOutput(whole_lines=shared), spec.profile, spec.coach)
    if spec.kind == "console":
        spec = _fitted_to_window(replace(spec, profile=replace(spec.profile, utf8=True)))
    return seat_on(make_line(spec), spec)


def seat_on(line: Line, spec: SeatSpec) -> Seat:
    return _labelled(Seat(spec.name, line, spec.profile, spec.coach, reader="reader" in spec.options), spec)


def _labelled(seat: Seat, spec: SeatSpec) -> Seat:
    seat.text = spec.public_text
    return seat


def _fitted_to_window(spec: SeatSpec) -> SeatSpec:
    if not spec.profile.screen or "height" in spec.options:
        return spec
    columns, rows = shutil.get_terminal_size()
    if columns < spec.profile.width or rows < spec.profile.height:
        raise Problem(f"the screen view needs a window of {spec.profile.width} by 24, not {columns} by {rows}")
    return replace(spec, profile=replace(spec.profile, height=min(rows, RANGES["height"][1])))


def make_line(spec: SeatSpec) -> Line:
    if spec.kind == "console":
        return Console()
    if spec.kind == "pty":
        return VirtualLine(spec.address)
    if spec.kind == "device":
        return Device(spec.address, spec.profile, spec.port_baud)
    if spec.kind != "listen":
        return TerminalServer(spec.name, spec.host_and_port, spec.profile, spec.port_baud, spec.raw)
    offers = CHARACTER_AT_A_TIME if spec.profile.echo == "host" else ()
    doorkeeper = Doorkeeper(spec.name, spec.profile, spec.options.get("pass", ""))
    return Switchboard(spec.host_and_port, lambda: None if spec.raw else Telnet(offers), doorkeeper)


def say_how_to_join(who: str, spec: SeatSpec, line: Line) -> None:
    if isinstance(line, VirtualLine):
        kind = [spec.profile.name] * (spec.profile.name != "glass")
        echo = [f"echo={spec.profile.echo}"] * (spec.profile.echo != "host")
        path = shlex.quote(",".join([line.path, *kind, *echo]))
        other_way = "" if spec.profile.five_bit else " (picocom works too)"
        announce(f"To join as {who}, in another window{other_way}:\n    {own_command()} tty {path}")
    if isinstance(line, Switchboard):
        host, port = line.address
        announce(f"To join as {who}:\n    telnet {socket.gethostname() if host in ('0.0.0.0', '::') else host} {port}")
