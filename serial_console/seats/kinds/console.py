"""`console`: this terminal, or a pipe in its place."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import replace

from serial_console.errors import Problem
from serial_console.lines.console import STDIN, Console, StandardOutput
from serial_console.lines.line import Line
from serial_console.seats.seat import Seat
from serial_console.seats.spec import SCREEN_HEIGHTS, Kind, SeatSpec, seat_on
from serial_console.seats.tape import PipedSeat


class ConsoleKind(Kind):
    usage = "console"
    coached = True
    uses_standard_output = True

    def read_address(self, text: str) -> str | None:
        return None if text else ""

    def make_seat(self, spec: SeatSpec, everyone: Sequence[SeatSpec]) -> Seat:
        if not os.isatty(STDIN):
            return PipedSeat(shared_output(everyone), spec.profile, spec.coach)
        profile = replace(spec.profile, utf8=True)
        if profile.screen and "height" not in spec.options:
            columns, rows = shutil.get_terminal_size()
            if columns < profile.width or rows < profile.height:
                raise Problem(f"the screen view needs a window of {profile.width} by 24, not {columns} by {rows}")
            profile = replace(profile, height=min(rows, max(SCREEN_HEIGHTS)))
        return seat_on(Console(), replace(spec, profile=profile))


def shared_output(everyone: Sequence[SeatSpec]) -> Line:
    return StandardOutput(whole_lines=sum(spec.kind.uses_standard_output for spec in everyone) > 1)


def has_console(everyone: Sequence[SeatSpec]) -> bool:
    return any(isinstance(spec.kind, ConsoleKind) for spec in everyone)
