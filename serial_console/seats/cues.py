"""Pictures that wait for the paper, so that a graphic display never tells what has not yet been printed."""

from collections import deque

from serial_console.lines.line import Line
from teletype.conversation import Picture
from teletype.terminal.display import Display


class Cues:
    def __init__(self, display: Display, line: Line) -> None:
        self._display = display
        self._line = line
        self._waiting: deque[tuple[int, dict[str, object]]] = deque()

    def add(self, picture: Picture, after_paper: bool) -> None:
        """Unless it is to come `after_paper`, it waits only for earlier pictures."""
        if not self._line.graphic:
            return
        place = self._display.total if after_paper else 0
        if self._waiting and place <= self._waiting[-1][0]:
            self._waiting[-1][1].update(picture())
        else:
            self._waiting.append((place, picture()))
        self.release()

    def release(self) -> None:
        backlog = self._display.backlog
        while self._waiting and (not backlog or self._waiting[0][0] <= self._display.total - backlog):
            self._line.draw(self._waiting.popleft()[1])
