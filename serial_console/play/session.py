"""A session: games one after another, each with its debrief, until somebody has had enough."""

import asyncio
from collections.abc import Mapping
from contextlib import closing

from firmware.codes import BOMBER, FIGHTER
from serial_console.event_loop import THINKING, in_thread, running
from serial_console.output import announce
from serial_console.play.players import Occupant
from serial_console.play.runner import GameRunner, say_debrief
from serial_console.referee.game import Game
from serial_console.referee.seeds import derived_seed
from serial_console.saving.order_store import OrderStore
from serial_console.saving.recorder import Recorder
from serial_console.seats.seat import Seat
from serial_console.seats.tape import BadTape
from teletype.conversation import ask, choice
from teletype.game.history import History
from teletype.printouts.debrief import debrief_lines, tracks_lines
from teletype.printouts.messages import report_lines

AGAIN = choice(
    "AGAIN? YES, NO, SWAP OR TRACKS",
    "YES PLAYS AGAIN, SWAP CHANGES SIDES, TRACKS LISTS EVERY ORDER",
    ("YES", "NO", "SWAP", "TRACKS"),
)


async def play_session(
    recorder: Recorder, occupants: Mapping[int, Occupant], once: bool, baud: float | None = None
) -> None:
    while True:
        game = recorder.game
        if baud is not None:
            recorder.note(f"baud {baud:g}")
        runner = GameRunner(recorder, occupants, OrderStore(recorder.archive.state))
        with closing(recorder):
            await runner.run()
        seats = runner.seats
        if not seats:
            _print_machines_game(game.history(), once)
        if once or not seats:
            return
        answers = await _debrief(game, seats)
        if "NO" in answers:
            for seat in seats.values():
                seat.say("(GOOD NIGHT)")
            return
        if "SWAP" in answers:
            occupants = {BOMBER: occupants[FIGHTER], FIGHTER: occupants[BOMBER]}
        recorder = Recorder(recorder.archive, Game(derived_seed(game.seed, "next game"), game.rules))


def _print_machines_game(history: History, once: bool) -> None:
    result = report_lines(history.frames[-1].reports[FIGHTER])[-1]
    announce("\n".join([result] if once else [result, *debrief_lines(history), *tracks_lines(history)]))


async def _debrief(game: Game, seats: Mapping[int, Seat]) -> list[str]:
    """Debrief each person, and collect their answers to AGAIN.

    The first NO ends the asking, but the other person's debrief is still printed in full.
    """
    answers: list[str] = []
    jobs = (_offer_again(game, side, seat, company=len(seats) > 1) for side, seat in seats.items())
    async with running(*jobs) as offers:
        for offer in asyncio.as_completed(offers):
            answers.append(await offer)
            if answers[-1] == "NO":
                break
    return answers


async def _offer_again(game: Game, side: int, seat: Seat, company: bool) -> str:
    history = await say_debrief(game, side, seat)
    try:
        while (answer := await ask(seat, AGAIN)) == "TRACKS":
            seat.say(*await in_thread(THINKING, lambda: tracks_lines(history)), cuttable=True)
    except BadTape:
        return "NO"  # A tape's author cannot know how long the game will last, so lines left over are not an error.
    if company and answer != "NO":
        seat.say("(THE NEXT GAME BEGINS WHEN BOTH AGREE)")
    return answer
