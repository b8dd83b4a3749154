"""`tape:FILE`: a file of answers."""

import os
from collections.abc import Sequence
from dataclasses import replace

from serial_console.lines.console import STDIN
from serial_console.lines.line import Line
from serial_console.seats.kinds.console import has_console, shared_output
from serial_console.seats.seat import Seat
from serial_console.seats.spec import Kind, SeatSpec
from serial_console.seats.tape import TapeSeat, load_tape


class TapeKind(Kind):
    usage = "tape:FILE"
    has_terminal = False
    uses_standard_output = True
    unsaved = "a tape's place"

    def read_address(self, text: str) -> str | None:
        return os.path.expanduser(text) or None

    def make_seat(self, spec: SeatSpec, everyone: Sequence[SeatSpec]) -> Seat:
        tape = load_tape(spec.address, spec.profile)
        if os.isatty(STDIN) and has_console(everyone):  # The person there must not see the other side's paper.
            return TapeSeat(spec.address, Line(), replace(spec.profile, baud=0), spec.coach, tape)
        return TapeSeat(spec.address, shared_output(everyone), spec.profile, spec.coach, tape)
