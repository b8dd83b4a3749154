"""The two kinds of player that the game loop can drive: a person at a seat, and the machine."""

import asyncio
from collections import deque
from typing import Protocol

from serial_console.event_loop import THINKING, in_thread
from serial_console.play.adviser import MachineAdviser
from serial_console.referee.game import Game
from serial_console.referee.seeds import derived_seed
from serial_console.saving.order_store import OrderStore
from serial_console.seats.seat import Seat
from tactics.players.books import shipped_book
from tactics.players.machine import Machine
from teletype.dialogue.human_player import HumanPlayer
from teletype.game.moves import Move
from teletype.game.view import View

Occupant = Seat | str  # A person's seat, or the level of a machine.


class Player(Protocol):
    def recall(self, view: View) -> None: ...

    def greet(self) -> None: ...

    def hear(self, view: View) -> None: ...

    def notice(self, text: str) -> None: ...

    async def move(self) -> Move: ...

    async def wait(self) -> Move:
        """Wait while the other side moves. This returns only if the player resigns."""


class MachinePlayer:
    def __init__(self, level: str, side: int, seed: int) -> None:
        self._side = side
        self._machine = Machine(shipped_book(level, side), side, seed)
        self._unread: deque[View] = deque()

    def recall(self, view: View) -> None:
        self._unread.append(view)

    hear = recall

    def greet(self) -> None:
        pass

    def notice(self, text: str) -> None:
        pass

    async def move(self) -> Move:
        return await in_thread(THINKING, self._think)  # In a thread, so that the lines keep printing.

    async def wait(self) -> Move:
        return await asyncio.Future[Move]()

    def _think(self) -> Move:
        while self._unread:
            self._machine.observe(self._unread.popleft().words)
        return Move.of(self._side, self._machine.order())


def seat_text(occupant: Occupant) -> str:
    return f"machine:{occupant}" if isinstance(occupant, str) else occupant.text


def new_player(
    game: Game, side: int, occupant: Occupant, against_person: bool, order_store: OrderStore | None = None
) -> Player:
    """The player is told all that the side has been told so far, and is given nothing else of the game."""
    player: Player
    if isinstance(occupant, str):
        player = MachinePlayer(occupant, side, derived_seed(game.seed, f"machine {side}"))
    else:
        adviser = MachineAdviser(side, derived_seed(game.seed, f"adviser {side}"), order_store)
        player = HumanPlayer(occupant, game.first_views[side], adviser, against_person, game.plan_of(side))
    for view in game.views(side):
        player.recall(view)
    return player
