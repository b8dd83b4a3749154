"""The dialogue in a few rows of a screen. It turns the page when it is full, since scrolling would resend every row."""

from teletype.terminal.display import fit

GAP = "  "
ANSWER_ROOM = 10


class Transcript:
    def __init__(self, columns: int) -> None:
        self._columns = columns
        self._lines = [""]  # The last is where the cursor is.
        self._read = 0  # Lines that the player has seen and then answered.
        self._drawn = 0
        self._news = 0  # Where the latest run of messages begins.
        self._answered = False
        self._answer_is_last = False

    def begin_news(self) -> None:
        self._fresh_line()
        if self._answered:
            self._news, self._answered = len(self._lines) - 1, False

    def say(self, line: str, crowded: bool) -> None:
        """Where rows are scarce, short messages share one."""
        self.begin_news()
        last = self._lines[-2] if len(self._lines) - 1 > max(self._news, self._read) else ""
        if crowded and last.endswith(")") and line.startswith("(") and len(last + line) < self._columns:
            self._lines[-2] += " " + line
        else:
            self._lines[-1:] = [*fit(line, self._columns), ""]

    def prompt(self, text: str) -> None:
        # A turn's nine answers go along one row, which keeps the news above them in sight.
        if text and self._answer_is_last and len(self._lines[-2] + GAP + text) + ANSWER_ROOM <= self._columns:
            self._lines[-2:] = [self._lines[-2] + GAP]
            self._read = min(self._read, len(self._lines) - 1)
        else:
            self._fresh_line()
        self.type(text)

    def type(self, text: str) -> None:
        self._answer_is_last = False
        for character in text:
            if character == "\n" or len(self._lines[-1]) >= self._columns - 1:
                self._lines.append("")
            self._lines[-1] += character.strip("\n")

    def erase(self) -> None:
        if not self._lines[-1] and len(self._lines) > 1:
            self._lines.pop()
        self._lines[-1] = self._lines[-1][:-1]

    def end_line(self) -> None:
        self._read = len(self._lines) if self._drawn >= len(self._lines) - 1 else self._drawn
        self._answered = True
        self._answer_is_last = self._lines[-1].startswith("(")
        self._lines.append("")

    def drawn(self) -> None:
        self._drawn = len(self._lines) - 1

    def rows(self, room: int, most: int) -> list[str]:
        """Return the rows to show.

        There are at most `room` of them if the unread lines fit. Otherwise every unread line
        is returned, and the screen must find space for them. `most` is the height of the whole screen.
        """
        if room < most:
            self.drop(min(self._news, self._read))  # Under a board, each turn's news starts the page.
        if len(self._lines) == room + 1 and not self._lines[-1] and self._answered:
            return self._lines[:-1]
        if len(self._lines) > room:
            news_fits = self._news < self._read and len(self._lines) - self._news <= room
            self.drop(self._news if news_fits else self._read)
        return self._lines

    def _fresh_line(self) -> None:
        self._answer_is_last = False
        if self._lines[-1]:
            self._lines.append("")

    def drop(self, count: int) -> None:
        """Forget the first lines, but never the one that the cursor is on."""
        if (count := min(count, len(self._lines) - 1)) > 0:
            del self._lines[:count]
            self._read, self._drawn, self._news = (max(0, at - count) for at in (self._read, self._drawn, self._news))
            self._answer_is_last &= len(self._lines) > 1
