"""The text that is waiting to be printed on paper.

Someone who hammers the keys can cause minutes of echoes and refusals, so the backlog then sheds what is not essential.
"""

import re
from collections import deque
from dataclasses import dataclass

from teletype.terminal.profiles import Profile

FRESH_LINE = "\v"  # A new line, unless the carriage is already at the start of one.
TAB_WIDTH = 8
QUIET_SECONDS = 8  # After hammering, the paper falls silent in about this time.
HAMMERING_MISTAKES = 2  # This many mistakes, made before the printer catches up, count as hammering.
WRONG_ECHO_SECONDS = 3  # A wrong line is echoed for only this long, so that its refusal comes soon.
SHIFTED_RUN = re.compile(r"[A-Z]+|[^A-Z\s]+")


@dataclass(eq=False)
class Passage:
    text: str
    spare: bool  # It may be left out: a print-out, a refusal, or typing that answered nothing.
    prompt_length: int = 0
    printed: int = 0

    @property
    def unprinted(self) -> str:
        return self.text[self.printed :]


class Backlog:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._passages: deque[Passage] = deque()
        self._typing: Passage | None = None  # The prompt and echo of the line being typed.
        self._last_line: Passage | None = None
        self._help_asked = False
        self._mistakes = 0
        self._shedding = False
        self._length = 0
        self.total = 0  # All that has ever been added, whether printed, left out or still waiting.

    def __len__(self) -> int:
        return self._length

    def add(self, text: str, spare: bool = False) -> None:
        self._passages.append(Passage(text, spare))
        self._length += len(text)
        self.total += len(text)
        self._typing = None

    def begin_line(self, prompt: str) -> None:
        self.add(prompt, spare=True)
        self._typing = self._passages[-1]
        self._typing.prompt_length = len(prompt)

    def echo(self, text: str) -> None:
        if not self._typing:
            self.begin_line("")
        typing = self._passages[-1]
        typing.prompt_length -= typing.printed
        typing.text, typing.printed = typing.unprinted + text, 0
        self._length += len(text)
        self.total += len(text)

    def end_line(self) -> None:
        """End the line being typed. It counts as an answer, which is always printed, unless `not_an_answer` follows."""
        self.echo("\n")
        self._last_line, self._typing = self._passages[-1], None
        self._last_line.spare = False

    def not_an_answer(self, line: str, mistake: bool) -> None:
        """Allow the last line to be left out, and count it towards hammering if it was a mistake.

        A request in words, such as MAP, is deliberate. A question mark is one key and may be hit by chance, so a second
        one counts as a mistake.
        """
        if self._last_line:
            self._last_line.spare = True
            if mistake:
                self._clip(self._last_line, WRONG_ECHO_SECONDS)
        help_asked = line.strip() == "?"
        if mistake or (help_asked and self._help_asked):
            self._mistakes += 1
        self._help_asked |= help_asked

    def take(self) -> str:
        """The next character to print, or nothing."""
        if not self._length:
            if not self._shedding:  # Catching up by leaving things out does not show that the hammering is over.
                self.forgive()
            return ""
        while self._passages[0].printed == len(self._passages[0].text):
            self._passages.popleft()
        passage = self._passages[0]
        passage.printed += 1
        self._length -= 1
        return passage.text[passage.printed - 1]

    def forgive(self) -> None:
        self._mistakes = 0
        self._help_asked = self._shedding = False

    def cut(self) -> None:
        """Leave out all that is spare."""
        self._keep([passage for passage in self._passages if not self._may_go(passage)])

    def skip(self) -> None:
        """Like `cut`, but a sentence that is half printed is closed at the end of its word."""
        first = self._passages[0] if self._passages else None
        begun = first.text[: first.printed].rpartition("\n")[2].lstrip(FRESH_LINE) if first else ""
        if first and begun.startswith("(") and self._may_go(first):
            word = re.split(r"[ \n]", first.unprinted)[0]
            first.text = first.text[: first.printed] + word + ("\n" if (begun + word).endswith(")") else " ...)\n")
            first.spare = False
        self.cut()

    def shed(self) -> bool:
        """If the keys are being hammered, leave out what cannot be printed soon. True if some echo was left out."""
        clipped = self._clip(self._typing, QUIET_SECONDS) if self._typing else False
        if clipped:
            self._mistakes = HAMMERING_MISTAKES
        if self._mistakes >= HAMMERING_MISTAKES and self._passages:
            kept = {passage for passage in self._passages if not self._may_go(passage)}
            room = QUIET_SECONDS - sum(map(self._seconds, kept))
            first, *later = self._passages
            # Keep the passage being printed if it fits, so that the paper holds whole lines. Then keep the newest ones.
            for passage in (first, *reversed(later)):
                if passage not in kept and (seconds := self._seconds(passage)) <= room:
                    kept.add(passage)
                    room -= seconds
                elif passage not in kept and passage is not first:
                    break
            self._shedding |= len(kept) < len(self._passages)
            self._keep([passage for passage in self._passages if passage in kept])
        return clipped

    def _clip(self, typing: Passage, seconds: float) -> bool:
        """Shorten the echo of a line until it can be printed in so many seconds. True if that was needed."""
        length, shortest = len(typing.text), max(typing.printed, typing.prompt_length)
        while len(typing.text) > shortest and self._seconds(typing) > seconds:
            typing.text = typing.text[: (shortest + 3 * len(typing.text)) // 4]
        self._length -= length - len(typing.text)
        return len(typing.text) < length

    def _may_go(self, passage: Passage) -> bool:
        return passage.spare and passage is not self._typing

    def _keep(self, passages: list[Passage]) -> None:
        self._passages = deque(passages)
        self._length = sum(len(passage.text) - passage.printed for passage in passages)

    def _seconds(self, passage: Passage) -> float:
        """The longest that it could take to print."""
        text, profile = passage.unprinted, self._profile
        new_lines = text.count("\n") + text.count(FRESH_LINE) + len(text) // profile.columns
        codes = len(text) + new_lines * (1 + profile.fill) + (TAB_WIDTH - 1) * text.count("\t") + 2 * text.count("\b")
        shifts = len(SHIFTED_RUN.findall(text)) if profile.five_bit else 0
        return (codes + shifts) * profile.character_seconds
