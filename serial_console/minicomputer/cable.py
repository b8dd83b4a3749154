"""The cable between one of the PDP-8's Teletype interfaces and a seat."""

import re
from collections import deque

from pdp8.emulator.teletype import Teletype
from pdp8.source.text import RULE_LINES
from serial_console.seats.direct import DirectConversation
from teletype.terminal.character_codes import BACKSPACE, CTRL_U, NUL, RUBOUT
from teletype.terminal.editor import OVERRUN
from teletype.terminal.keyboard import ENTER

MARK = 0o200  # DEC's Teletypes always send the eighth bit.
LOST_KEYS = "#"  # The tape marks its own lost keys with this, and refuses a line that has it.
MOST_UNPRINTED = 64 * 1024  # The other side can make the program print for ever on a line that is down.
MOST_KEYS = 4096
MOST_REPEATED = 1024
MOST_ECHO_HELD = 32
NEW_LINE = "\r\n\0\0"
# A line has answered nothing if it was a question or was cancelled, or if it brought a refusal or a reminder.
NO_ANSWER = re.compile(rf"\A *(\?|HELP|WHERE|BACK)|(/ *{ENTER}|{CTRL_U})\Z")
REFUSAL_OR_REMINDER = re.compile(r"\n\0*\((\? |YOU ARE )")


class Cable:
    """The seat decodes keys and paces the paper. Echo, editing and the carriage are left to the program.

    Keys never wait for the printer. What they print is held back while it is busy, so that hammering can be left out.
    """

    def __init__(self, teletype: Teletype, conversation: DirectConversation) -> None:
        self._teletype = teletype
        self.conversation = conversation
        self._keys: deque[str] = deque()
        self._since_answer = ""
        self._held = ""
        self._prompt = ""  # This was at the carriage when the line was begun.
        self._typed = ""
        self._struck = False  # Whether the program is dealing with a key from this seat.
        self._after_mistake = False  # Whether the last line answered nothing, and there has been no pause since.
        conversation.introduce(self._repeat)
        conversation.draw(lambda: {"board": False})

    @property
    def printing(self) -> bool:
        return bool(self.conversation.codes_waiting or self._held)

    @property
    def _at_carriage(self) -> str:
        return self._since_answer.rpartition("\n")[2].replace(NUL, "")

    def carry_paper(self) -> None:
        text = "".join(chr(code & ~MARK) for code in self._teletype.take_paper())
        self._held += text
        self._since_answer = (self._since_answer + text)[-MOST_REPEATED:]
        is_news = bool(text) and not self._struck
        if is_news:
            self._typed = ""  # News cancels a half-typed line.
        still_hammering = self._after_mistake and bool(self._keys)
        if is_news or not (self.conversation.codes_waiting or still_hammering):
            self._after_mistake = False
            self._release()

    @property
    def has_key(self) -> bool:
        """Whether a key is waiting, and the program has read the last."""
        return bool(self._keys) and not self._teletype.key_flag

    def collect_keys(self) -> None:
        """When too many wait, it is they that are dropped and never the newest, which may be an order."""
        while key := self.conversation.take_key():
            if len(self._keys) == MOST_KEYS:
                self._keys = deque(LOST_KEYS)
            self._keys.append(_on_a_teletype(key))

    def carry_key(self) -> None:
        key = self._keys.popleft()
        if self.conversation.profile.baud:
            self._cut_rules_short()
        if not self._typed:
            self._prompt = self._at_carriage
        self._typed = (self._typed + key)[-MOST_REPEATED:]
        if key == ENTER:
            self._since_answer = ""
        self._struck = True
        self._teletype.strike(ord(key) | MARK)

    def program_idle(self) -> None:
        """All that the last key prints has now come."""
        if self._struck and self._typed.endswith((ENTER, CTRL_U)):
            self._end_line()
        elif self.conversation.profile.baud and len(self._held) > MOST_ECHO_HELD:
            # The echo is far behind, so only its last few characters are kept, on a line of their own.
            self._held = NEW_LINE + "".join(self._held.replace(NUL, "").split())[-MOST_ECHO_HELD // 2 :]
        self._struck = False

    def _cut_rules_short(self) -> None:
        """The tape does this itself at a real Teletype, but here it has finished long before the printer."""
        for line in RULE_LINES:
            self._held = self._held.replace(f"{line})\r\n", "")
            self.conversation.withdraw(f"{line})\r\n")

    def _end_line(self) -> None:
        """A line that answered nothing is left out if it follows another such. The paper then ends as it did."""
        answered_nothing = NO_ANSWER.search(self._typed) or REFUSAL_OR_REMINDER.search(self._since_answer)
        was_mistake = bool(answered_nothing) and self._at_carriage == self._prompt
        if was_mistake and self._after_mistake:
            self._held = ""
        self._release()
        self._after_mistake = was_mistake and bool(self.conversation.profile.baud)
        self._typed = ""

    def _release(self) -> None:
        text, self._held = self._held, ""
        if not self.conversation.profile.fill:
            text = text.replace(NUL, "")
        if text and self.conversation.codes_waiting < MOST_UNPRINTED:
            self.conversation.relay(text)

    def _repeat(self) -> None:
        """Show a newcomer what has been printed since this side's last answer, which ends with the prompt."""
        self._held = self._since_answer
        self._release()


def _on_a_teletype(key: str) -> str:
    """A Model 33 has only capitals, and erases with RUBOUT."""
    if key == OVERRUN:
        return LOST_KEYS
    return RUBOUT if key == BACKSPACE else key.upper() if key.isascii() else "?"
