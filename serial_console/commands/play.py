"""himmelbett play"""

import argparse

from firmware.codes import BOMBER, FIGHTER
from serial_console import loop
from serial_console.game import Game, fresh_seed
from serial_console.seat_strings import PLACES, SeatSpec, parse_baud, parse_seat
from serial_console.seating import open_seats
from serial_console.sitting import hold_sitting

TITLES = {BOMBER: "the Bomber", FIGHTER: "the Fighter"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bomber", metavar="SEAT", help="who flies the nine bombers")
    parser.add_argument("--fighter", metavar="SEAT", help="who has the radar and the two fighters")
    parser.add_argument("--baud", metavar="N", type=parse_baud, help="for each seat without baud=; 0 is unpaced")
    parser.add_argument("--once", action="store_true", help="exit as soon as the result is printed")
    parser.add_argument("--seed", metavar="N", type=int, help="make machine players and dice repeatable")
    parser.epilog = (
        f"A SEAT is a place ({PLACES}), then options after commas, as in /dev/ttyUSB0,asr33,echo=local. "
        "A seat left out is the console if that is free, else the machine."
    )


def run(options: argparse.Namespace) -> None:
    game = Game(fresh_seed() if options.seed is None else options.seed)
    specs = _choose_seats({BOMBER: options.bomber, FIGHTER: options.fighter}, options.baud)
    loop.run(_play(game, specs, options.once))


def _choose_seats(texts: dict[int, str | None], baud: float | None) -> dict[int, SeatSpec]:
    specs = {side: parse_seat(text, baud) for side, text in texts.items() if text is not None}
    for side in texts:
        if side not in specs:
            console_taken = any(spec.kind == "console" for spec in specs.values())
            specs[side] = parse_seat("machine" if console_taken else "console", baud)
    return {side: specs[side] for side in texts}


async def _play(game: Game, specs: dict[int, SeatSpec], once: bool) -> None:
    async with open_seats({TITLES[side]: spec for side, spec in specs.items() if spec.kind != "machine"}) as seats:
        occupants = {side: seats.get(TITLES[side]) or spec.address or "cadet" for side, spec in specs.items()}
        await hold_sitting(game, occupants, once)
