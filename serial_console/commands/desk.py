"""himmelbett desk"""

import argparse

from serial_console import event_loop
from serial_console.errors import Problem
from serial_console.referee.game import derived_seed, fresh_seed
from serial_console.saving.archive import state_folder
from serial_console.saving.order_store import Cabinet
from serial_console.seats.opening import open_seats
from serial_console.seats.seat_strings import SeatSpec, parse_baud, parse_seat
from serial_console.seats.tape import TapeEnded
from tactics.desk import flags
from tactics.desk.menu import AUTHORS, hold_desk, run_aid
from tactics.desk.questions import Clerk
from teletype.conversation import Refusal

COMMON = ("seat", "baud", "seed", "state_dir", "aid", "run")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _add_common(parser, None)
    parser.epilog = "With no aid it offers the menu. An aid with none of its own flags asks its questions on the seat."
    aids = parser.add_subparsers(dest="aid", title="aids", metavar="AID")
    for name, (add_flags, _) in flags.AIDS.items():
        aid = aids.add_parser(name, help=AUTHORS[name.upper()].title(), allow_abbrev=False)
        _add_common(aid, argparse.SUPPRESS)  # Or its defaults would undo what was given before its name.
        add_flags(aid)


def _add_common(parser: argparse.ArgumentParser, default: object) -> None:
    parser.add_argument("--seat", metavar="SEAT", default=default, help="where to ask; the console unless given")
    parser.add_argument("--baud", metavar="N", default=default, type=parse_baud, help="unless the seat has baud=")
    parser.add_argument("--seed", metavar="N", default=default, type=int, help="to repeat the dice")
    parser.add_argument("--state-dir", metavar="DIR", default=default, help="where orders are filed")


def run(options: argparse.Namespace) -> None:
    flagged = any(
        value is not None and value is not False for name, value in vars(options).items() if name not in COMMON
    )
    options.dice_seed = derived_seed(fresh_seed() if options.seed is None else options.seed, "desk")
    if flagged:
        if options.seat:
            raise Problem("give either --seat or the aid's own flags")
        try:
            print(*event_loop.run(flags.AIDS[options.aid][1](options)), sep="\n")
        except Refusal as refusal:
            raise Problem(str(refusal).lower()) from None
        return
    spec = parse_seat(options.seat or "console", 0 if options.baud is None and not options.seat else options.baud)
    if spec.kind == "machine":
        raise Problem("the desk needs a person or a tape, not a machine")
    event_loop.run(_converse(spec, options))


async def _converse(spec: SeatSpec, options: argparse.Namespace) -> None:
    async with open_seats({"the umpire": spec}) as seats:
        clerk, cabinet = Clerk(seats["the umpire"], options.dice_seed), Cabinet(state_folder(options.state_dir))
        try:
            await (run_aid(options.aid.upper(), clerk, cabinet) if options.aid else hold_desk(clerk, cabinet))
        except TapeEnded:
            if not clerk.between_jobs:
                raise
