"""`himmelbett linetest`: print a test pattern, and work out a terminal's seat string from a few typed keys."""

import argparse
import asyncio
import contextlib
import shlex
from dataclasses import replace

from serial_console import event_loop
from serial_console.errors import Problem
from serial_console.output import announce
from serial_console.seats.opening import open_seats
from serial_console.seats.receiver import REFLECTION_REMEDY
from serial_console.seats.seat import Seat
from serial_console.seats.seat_strings import parse_baud, parse_seat
from serial_console.seats.spec import SeatSpec
from teletype.terminal.character_codes import code_for
from teletype.terminal.echoes import CurrentLoop
from teletype.terminal.line_test import SAMPLE, ending_of, pattern_lines
from teletype.terminal.parity import parity_of

SETTLE_SECONDS = 0.3  # Time for our own output to come back, or for the second half of a line ending to arrive.
TYPING_SECONDS = 120
PAUSE_SECONDS = 10
ANSWER_SECONDS = 20
MOST_CODES = 1000


class LineFault(Problem):
    status = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("seat", metavar="SEAT", help="such as /dev/ttyUSB0,asr33")
    parser.add_argument("--baud", metavar="N", type=parse_baud, help="unless the seat has baud=")


def run(options: argparse.Namespace) -> None:
    spec = parse_seat(options.seat, options.baud)
    if not spec.kind.has_terminal:
        raise Problem(f"linetest needs a terminal, not {spec.name}")
    if options.baud is not None:
        spec = replace(spec, options={"baud": f"{options.baud:g}"} | spec.options)
    announce(event_loop.run(_test(spec)))


async def _test(spec: SeatSpec) -> str:
    plain = replace(spec, profile=replace(spec.profile, controls=None))
    async with open_seats({"the tester": plain}) as seats:
        return await examine(seats["the tester"], spec)


async def examine(seat: Seat, spec: SeatSpec) -> str:
    """Run the test, and begin it again whenever somebody new joins the line."""
    while True:
        joined = asyncio.Event()
        seat.reminder = joined.set
        if seat.line.up:
            report = await event_loop.first_of(Probe(seat).examine(spec), joined.wait())
            if isinstance(report, str):
                return report
        await joined.wait()


class Probe:
    """Reads the line's raw codes, because decoding would hide their parity, echo and line endings."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._codes = bytearray()
        self._arrived = asyncio.Event()
        self._own_output = CurrentLoop(seat.profile.five_bit)
        self._reflects = False
        seat.sender.tap, seat.tap = self.sent, self.received

    def sent(self, codes: bytes) -> None:
        self._own_output.sent(codes, event_loop.now())

    def received(self, codes: bytes) -> None:
        keys = [code for code in codes if not (self._reflects and self._own_output.is_ours(code, event_loop.now()))]
        self._codes += bytes(keys[: MOST_CODES - len(self._codes)])
        self._arrived.set()

    async def examine(self, spec: SeatSpec) -> str:
        await self._print(*pattern_lines(self._seat.profile))
        reflection = self._text()
        self._reflects = "RYRYRYRY" in reflection
        if self._reflects and reflection.count("\r\n") != reflection.count("\n"):
            raise LineFault(f"{spec.name} {REFLECTION_REMEDY}")

        codes, text = await self._ask(f"(TYPE {SAMPLE} AND PRESS RETURN)", TYPING_SECONDS)
        if not codes:
            raise LineFault(f"no key came from {spec.name}: check that it is on line, and swap transmit and receive")
        parity, ending = "none" if spec.profile.five_bit else parity_of(codes), ending_of(text)
        if parity is None or ending == "none":
            raise LineFault(
                f"{spec.name} sent garbage ({codes[:12].hex(' ')}): check its speed, or try another profile"
            )

        echo = "loop" if self._reflects else await self._ask_about_echo(spec)
        found = replace(spec, options=spec.options | ({} if spec.profile.five_bit else {"parity": parity}))
        found = replace(found, options=found.options | {"echo": echo})
        self._seat.say(f"(PARITY {parity}. ECHO {echo}. LINES END {ending})".upper())
        heard = " ".join(text.replace("\0", "").upper().split())
        doubt = "" if heard == SAMPLE else f"  (not {SAMPLE}: if that is what was typed, check the speed)"
        return (
            f"Keys:        {heard!r}{doubt}\nParity:      {parity}\nEcho:        {echo}\n"
            f"Line ending: {ending} (any works)\nSeat string: {shlex.quote(found.text)}"
        )

    async def _ask_about_echo(self, spec: SeatSpec) -> str:
        """We echoed nothing, and only the typist can see whether the keys printed anyway."""
        _, answer = await self._ask("(DID THOSE KEYS PRINT AS YOU TYPED? YES OR NO)", ANSWER_SECONDS)
        return {"Y": "local", "N": "host"}.get(answer.strip().upper()[:1], spec.profile.echo)

    async def _print(self, *lines: str) -> None:
        self._seat.say(*lines)
        await self._seat.sender.finish()
        await asyncio.sleep(SETTLE_SECONDS)

    async def _ask(self, question: str, seconds: float) -> tuple[bytes, str]:
        self._codes.clear()
        self._own_output.forget()
        await self._print(question)
        with contextlib.suppress(TimeoutError):
            while ending_of(self._text()) == "none" and len(self._codes) < MOST_CODES:
                self._arrived.clear()
                await asyncio.wait_for(self._arrived.wait(), PAUSE_SECONDS if self._codes else seconds)
        await asyncio.sleep(SETTLE_SECONDS + self._seat.profile.character_seconds)
        return bytes(self._codes), self._text()

    def _text(self) -> str:
        seven_bit = replace(self._seat.profile, parity="mark")  # The eighth bit is judged apart from the text.
        return "".join(map(code_for(seven_bit).decode, self._codes))
