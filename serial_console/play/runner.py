"""Running one game: making its players, saving it, and debriefing it. `himmelbett play` and the kiosk both use this."""

from collections.abc import Mapping
from functools import partial

from firmware.codes import BOTH
from serial_console.event_loop import THINKING, in_thread
from serial_console.play.game_loop import MoveGetter, play_game
from serial_console.play.players import Occupant, new_player, seat_text
from serial_console.referee.game import Game
from serial_console.saving.order_store import OrderStore
from serial_console.saving.recorder import Recorder
from serial_console.seats.seat import Seat
from teletype.game.history import History
from teletype.game.notation import SIDE_NAMES, SIDE_WORDS
from teletype.printouts.debrief import debrief_lines


class GameRunner:
    def __init__(self, recorder: Recorder, occupants: Mapping[int, Occupant], order_store: OrderStore | None) -> None:
        self._recorder = recorder
        self.seats = {side: occupant for side, occupant in occupants.items() if isinstance(occupant, Seat)}
        duel = len(self.seats) == len(occupants)
        self.players = {
            side: new_player(recorder.game, side, one, duel, order_store) for side, one in occupants.items()
        }
        recorder.note_seats({side: seat_text(occupant) for side, occupant in occupants.items()})

    async def run(self, get_move: MoveGetter | None = None) -> None:
        await self._recorder.flush()
        for side, seat in self.seats.items():
            seat.line_state.watch(partial(self._tell_of_line, BOTH - side))
        await play_game(self._recorder.game, self.players, get_move)

    def take_over(self, side: int, level: str) -> None:
        """Let the machine play on for a person who has left."""
        self.players[side] = new_player(self._recorder.game, side, level, against_person=False)
        self._recorder.note(f"takeover {SIDE_WORDS[side]} {seat_text(level)}")
        self.players[BOTH - side].notice(f"THE MACHINE HAS TAKEN OVER FROM THE {SIDE_NAMES[side]}")

    def _tell_of_line(self, side: int, up: bool) -> None:
        self.players[side].notice("THE OTHER LINE IS BACK" if up else "THE OTHER LINE IS DOWN")


async def say_debrief(game: Game, side: int, seat: Seat) -> History:
    history = await in_thread(THINKING, game.history)
    seat.terminal.forget_typing()  # An N or S that was meant for a bomber must not answer the next question.
    seat.show([])
    seat.say(*debrief_lines(history, game.plan_of(side)), cuttable=True)
    return history
