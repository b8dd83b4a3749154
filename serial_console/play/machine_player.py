"""A machine player as the game loop sees it. It thinks in a thread."""

import asyncio
from collections import deque

from serial_console.event_loop import THINKING, in_thread
from tactics.players.books import shipped_book
from tactics.players.machine import Machine
from teletype.game.moves import Move
from teletype.game.view import View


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
