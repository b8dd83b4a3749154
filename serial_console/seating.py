"""Opening the seats that seat strings describe, and closing them again whatever happens."""

import asyncio
import os
import shlex
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace

from serial_console.lines.console import STDIN, Console, StandardOutput
from serial_console.lines.device import Device
from serial_console.lines.line import Line
from serial_console.lines.virtual import VirtualLine
from serial_console.problems import Problem, announce, own_command
from serial_console.seat import Seat
from serial_console.seat_strings import SeatSpec, check_distinct
from serial_console.tape import PipedSeat, TapeSeat, load_tape


@asynccontextmanager
async def open_seats(specs: dict[str, SeatSpec]) -> AsyncIterator[dict[str, Seat]]:
    """Each key says who the seat is for, as in `the Bomber`. On the way out every seat finishes printing."""
    everyone = list(specs.values())
    check_distinct(everyone)
    seats = {who: _make_seat(spec, everyone) for who, spec in specs.items()}
    with ExitStack() as opened:
        # The console comes last, so that what is said about the other lines is said in its ordinary mode.
        for who in sorted(seats, key=lambda who: specs[who].kind == "console"):
            opened.callback(seats[who].close)
            await seats[who].line.open()
            _say_how_to_join(who, specs[who], seats[who].line)
        try:
            yield seats
        except Problem:
            await _finish(seats)
            raise
        await _finish(seats)


async def _finish(seats: dict[str, Seat]) -> None:
    await asyncio.gather(*(seat.finish() for seat in seats.values()))


def _make_seat(spec: SeatSpec, everyone: Sequence[SeatSpec]) -> Seat:
    person_has_console = os.isatty(STDIN) and any(other.kind == "console" for other in everyone)
    shared = sum(other.kind in ("tape", "console") for other in everyone) > 1
    if spec.kind == "tape":
        line = Line() if person_has_console else StandardOutput(whole_lines=shared)
        profile = replace(spec.profile, baud=0) if person_has_console else spec.profile
        return TapeSeat(spec.address, line, profile, spec.coach, load_tape(spec.address))
    if spec.kind == "console" and not person_has_console:
        return PipedSeat("standard input", StandardOutput(whole_lines=shared), spec.profile, spec.coach)
    return seat_on(_make_line(spec), spec)


def seat_on(line: Line, spec: SeatSpec) -> Seat:
    return Seat(spec.name, line, spec.profile, spec.coach)


def _make_line(spec: SeatSpec) -> Line:
    if spec.kind == "console":
        return Console()
    if spec.kind == "pty":
        return VirtualLine(spec.address)
    return Device(spec.address, spec.profile, spec.port_baud)


def _say_how_to_join(who: str, spec: SeatSpec, line: Line) -> None:
    if isinstance(line, VirtualLine):
        path = shlex.quote(line.path)
        announce(f"To join as {who}, in another window (picocom works too):\n    {own_command()} tty {path}")
