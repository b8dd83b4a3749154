"""A sitting: games one after another, each with its debrief, until somebody has had enough."""

import asyncio
from collections.abc import Mapping
from contextlib import closing

from firmware.codes import BOMBER, FIGHTER
from serial_console.errors import announce
from serial_console.event_loop import THINKING, in_thread, running
from serial_console.play.game_loop import play_game
from serial_console.play.players import Occupant, seat_players, seat_text
from serial_console.referee.game import Game, derived_seed
from serial_console.saving.order_store import Cabinet
from serial_console.saving.recorder import Recorder
from serial_console.seats.seat import Seat
from serial_console.seats.tape import BadTape
from teletype.conversation import ask, choice
from teletype.game.history import Chronicle
from teletype.game.plans import Plan
from teletype.printouts.debrief import debrief_lines, tracks_lines
from teletype.printouts.messages import report_lines

AGAIN = choice(
    "AGAIN? YES, NO, SWAP OR TRACKS",
    "YES PLAYS AGAIN, SWAP CHANGES SIDES, TRACKS LISTS EVERY ORDER",
    ("YES", "NO", "SWAP", "TRACKS"),
)


async def hold_sitting(
    recorder: Recorder, occupants: Mapping[int, Occupant], once: bool, baud: float | None = None
) -> None:
    seats = [occupant for occupant in occupants.values() if isinstance(occupant, Seat)]
    while True:
        game = recorder.game
        if baud is not None:
            recorder.note(f"baud {baud:g}")
        recorder.note_seats({side: seat_text(occupant) for side, occupant in occupants.items()})
        with closing(recorder):
            await recorder.flush()
            await play_game(game, seat_players(game, occupants, Cabinet(recorder.archive.state)), recorder.save)
        if not seats:
            _print_machines_game(game.chronicle(), once)
        if once or not seats:
            return
        answers = await _debrief(game, {side: one for side, one in occupants.items() if isinstance(one, Seat)})
        if "NO" in answers:
            for seat in seats:
                seat.say("(GOOD NIGHT)")
            return
        if "SWAP" in answers:
            occupants = {BOMBER: occupants[FIGHTER], FIGHTER: occupants[BOMBER]}
        recorder = Recorder(recorder.archive, Game(derived_seed(game.seed, "next game"), game.rules))


def _print_machines_game(chronicle: Chronicle, once: bool) -> None:
    result = report_lines(chronicle.frames[-1].reports[FIGHTER])[-1]
    announce("\n".join([result] if once else [result, *debrief_lines(chronicle), *tracks_lines(chronicle)]))


async def _debrief(game: Game, seats: Mapping[int, Seat]) -> list[str]:
    """One no is enough to end the sitting, but each still has his debrief in full."""
    answers: list[str] = []
    chronicle, company = await in_thread(THINKING, game.chronicle), len(seats) > 1
    jobs = (_offer_again(chronicle, game.plans.get(side), seat, company) for side, seat in seats.items())
    async with running(*jobs) as offers:
        for offer in asyncio.as_completed(offers):
            answers.append(await offer)
            if answers[-1] == "NO":
                break
    return answers


async def _offer_again(chronicle: Chronicle, plan: Plan | None, seat: Seat, company: bool) -> str:
    seat.terminal.forget_typing()  # An N or S meant for a bomber is not an answer to this.
    seat.show(None)
    seat.say(*debrief_lines(chronicle, plan), cuttable=True)
    try:
        while (answer := await ask(seat, AGAIN)) == "TRACKS":
            seat.say(*await in_thread(THINKING, lambda: tracks_lines(chronicle)), cuttable=True)
    except BadTape:
        return "NO"  # Nobody can know how many turns a tape will need, so what is left over is no fault.
    if company and answer != "NO":
        seat.say("(THE NEXT GAME BEGINS WHEN BOTH AGREE)")
    return answer
