"""The whole path of a keystroke but for the dialogue: decoder, editor, display, encoder and pacer."""

from collections import deque
from collections.abc import Iterable, Sequence

from teletype.terminal.codes import BELL, CTRL_C, DC1, DC3, code_for
from teletype.terminal.display import Display
from teletype.terminal.echoes import Loop, Mirror
from teletype.terminal.editor import OVERRUN, Cancelled, Editor
from teletype.terminal.keyboard import ENTER, Keyboard
from teletype.terminal.pacer import Pacer
from teletype.terminal.paper import Paper
from teletype.terminal.profiles import Profile
from teletype.terminal.screen import Screen
from teletype.voice import Refusal

MOST_KEYS_AHEAD = 4096
PAUSE_INPUT_BACKLOG = 8000  # Answers make output, so a line that nobody reads must stop being answered.


class Terminal:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._code = code_for(profile)
        self.display: Display = (Screen if profile.screen else Paper)(profile, self._code)
        self._keyboard = Keyboard(profile.character_seconds)
        self._editor = Editor(self._echo, self._erase)
        self._pacer = Pacer(profile.character_seconds)
        self._loop = Loop(profile.five_bit) if profile.echo == "loop" else None
        self._mirror = Mirror()
        self._keys: deque[str] = deque()
        self._codes = bytearray()
        self._shown_prompt: str | None = None
        self._secret = False
        self._stopped = False
        self.reflecting = False

    # Coming in.

    def receive(self, data: bytes, now: float) -> str:
        """Take bytes from the line, and return the keys that they held."""
        pressed = ""
        for code in data:
            if self._loop and self._loop.is_ours(code, now):
                if self._loop.slipped:
                    self.forget_typing()
                continue
            character = self._code.decode(code)
            if not character:
                continue
            ours = self._mirror.is_ours(character, now)
            self.reflecting = self._mirror.reflecting(now)
            if ours:
                self.forget_typing()
                pressed = ""
            elif key := self._keyboard.key(character, now):
                self._press(key)
                pressed += key
        return pressed

    def type(self, text: str) -> None:
        """Take a whole line that needs no decoding, as from a tape."""
        self._keys.extend(text + ENTER)

    def forget_typing(self) -> None:
        self._keys.clear()
        self._editor.clear()

    @property
    def keys_waiting(self) -> bool:
        return bool(self._keys)

    def read(self, prompt: str, secret: bool = False) -> str | None:
        """Show the prompt if it is not showing, and edit the waiting keys. Returns a line once there is one."""
        self._secret = secret
        self._show_prompt(prompt)
        while self._keys and self.display.backlog < PAUSE_INPUT_BACKLOG:
            try:
                line = self._editor.press(self._keys.popleft())
            except Cancelled:
                self._end_line()
                self._show_prompt(prompt)
                continue
            except Refusal:
                self._end_line()
                raise
            if line is not None:
                self._end_line()
                return line
        return None

    def _press(self, key: str) -> None:
        if self.profile.screen:
            self._stopped = key == DC3  # Any key stands in for an XON that was lost.
        if key in (DC1, DC3):
            return
        if key == CTRL_C:
            self.display.cut()
        elif self.display.control(key):
            return
        elif len(self._keys) < MOST_KEYS_AHEAD:
            self._keys.append(key)
        else:
            self._keys[-1] = OVERRUN

    # Going out.

    def say(self, lines: Sequence[str], cuttable: bool = False) -> None:
        for line in lines:
            self._mirror.said(line)
        self.display.say(lines, cuttable)
        self._shown_prompt = None

    def ring(self) -> None:
        self.display.echo(BELL, struck=False)

    def signal(self, controls: Iterable[str]) -> None:
        """Send control codes ahead of whatever is waiting to be shown."""
        self._codes += b"".join(map(self._code.encode, controls))

    def reset(self) -> None:
        """The line was away: nothing half sent or half typed belongs to whoever is there now."""
        self.forget_typing()
        self.display.reset()
        self._codes.clear()
        self._shown_prompt = None
        self._stopped = False
        if self._loop:
            self._loop.forget()

    def transmit(self, now: float) -> bytes:
        """The codes that are due by now."""
        if not self._has_codes():
            return b""
        allowance = self._pacer.allowance(now)
        while len(self._codes) < allowance and (more := self.display.next_codes()):
            self._codes += more
        codes = bytes(self._codes[:allowance])
        del self._codes[:allowance]
        self._pacer.spend(len(codes))
        self._mirror.sent(len(codes), now)
        if self._loop:
            self._loop.sent(codes, now)
        return codes

    def next_due(self) -> float | None:
        """When to call `transmit` again, or None if there is nothing to send."""
        if self._has_codes():
            return self._pacer.due
        self._pacer.rest()
        return None

    def _has_codes(self) -> bool:
        if not self._codes and not self._stopped:
            self._codes += self.display.next_codes()
        return bool(self._codes) and not self._stopped

    def _show_prompt(self, prompt: str) -> None:
        if self._shown_prompt != prompt:
            self._shown_prompt = prompt
            self._mirror.said(prompt)
            self.display.prompt(prompt)
            self.display.echo(self._masked(self._editor.text), struck=False)

    def _end_line(self) -> None:
        self.display.end_line()
        self._shown_prompt = None

    def _masked(self, text: str) -> str:
        return "X" * len(text) if self._secret else text

    def _echo(self, text: str) -> None:
        self.display.echo(self._masked(text), struck=self.profile.echo != "host" or self.reflecting)

    def _erase(self) -> None:
        self.display.erase(struck=self.profile.echo != "host" or self.reflecting)
