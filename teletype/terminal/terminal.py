"""One terminal's decoder, editor, display, encoder and pacer, joined together."""

from collections import deque
from collections.abc import Iterable, Sequence

from teletype.terminal.backlog import QUIET_SECONDS
from teletype.terminal.character_codes import CTRL_C, CTRL_U, DC1, DC3, code_for
from teletype.terminal.display import Display, Said
from teletype.terminal.echoes import CurrentLoop, ReflectionDetector
from teletype.terminal.editor import OVERRUN, BadLine, Cancelled, Editor
from teletype.terminal.fence import Fence
from teletype.terminal.keyboard import ENTER, Keyboard
from teletype.terminal.pacer import InputLimit, Pacer
from teletype.terminal.paper import Paper
from teletype.terminal.profiles import Profile
from teletype.terminal.screen import Screen

MOST_KEYS_AHEAD = 4096
CALM_SECONDS = 2  # If no key comes for this long while the printer is still, the hammering is over.
PAUSE_INPUT_BACKLOG = 8000  # Keys are left waiting while this much is unprinted, since each reply would only add to it.


class Terminal:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._code = code_for(profile)
        self.display: Display = (
            Screen(profile, profile.controls, self._code) if profile.controls else Paper(profile, self._code)
        )
        self._keyboard = Keyboard(profile.character_seconds)
        self._editor = Editor(self._echo, self._erase)
        self.pacer = Pacer(profile.character_seconds)
        self._input_limit = InputLimit(profile.character_seconds, MOST_KEYS_AHEAD)
        self._current_loop = CurrentLoop(profile.five_bit) if profile.echo == "loop" else None
        self._reflections = ReflectionDetector()
        self._fence = Fence(self.display)
        self._keys: deque[str] = deque()
        self._codes = bytearray()
        self._shown_prompt: str | None = None
        self._last_line = ""
        self._last_dropped = b""
        self._secret = False
        self._echo_clipped = False
        self._just_typed = False
        self._escape_pending = False
        self._last_input_time = float("-inf")
        self.stopped = False  # True while the terminal has stopped our output with XOFF.
        self.reflecting = False
        self.refuses_echo = False  # True while a telnet client has turned our echo off.
        self.typed_early = False  # True if the last line read was ended before the news ahead of it had been shown.

    def change_pace(self, character_seconds: float) -> None:
        self.pacer.change_to(character_seconds)
        self.display.change_pace(character_seconds)

    # Coming in.

    def receive(self, data: bytes, now: float) -> str:
        """Take bytes from the line, and return the keys that they held."""
        pause, self._last_input_time = now - self._last_input_time, now
        if pause > (QUIET_SECONDS + CALM_SECONDS if self.display.backlog else CALM_SECONDS):
            self.display.forgive()
        allowed = self._input_limit.allow(len(data), now)
        keys = self._decode(data[:allowed], now)
        self._escape_pending = self._keyboard.after_escape and self.typing
        # Keep the last code dropped. If it is Return, the typist is then told of the overrun without pressing Return
        # again.
        self._last_dropped = data[allowed:][-1:]
        if self._last_dropped:
            self._queue(OVERRUN)
        return keys

    @property
    def hold_seconds(self) -> float | None:
        """If the meaning of the last code depends on the next, how long to wait before calling `release`."""
        holding = self._code.holding or self._keyboard.holding or self._last_dropped or self._escape_pending
        return self._keyboard.hold_seconds if holding else None

    def release(self, now: float) -> str:
        """Stop waiting for further codes, and return the keys that were held back."""
        keys, self._last_dropped = self._decode(self._last_dropped, now), b""
        held = self._keyboard.keys(self._code.release(), now) + self._keyboard.release()
        if self._escape_pending:  # No sequence followed, so it was the Escape key, which cancels the line.
            self._escape_pending, held = False, held + CTRL_U
        return keys + self._press(held, now)

    def put_keys(self, keys: str) -> None:
        self._keys.extend(keys)

    def take_keys(self) -> str:
        """Remove the keys that are waiting, unprinted, and return them."""
        keys = "".join(self._keys)
        self.forget_typing()
        return keys

    def take_key(self) -> str:
        """Remove the first of the keys that are waiting, for a computer that does its own editing."""
        return self._keys.popleft()

    def forget_typing(self) -> None:
        self._keys.clear()
        self._keyboard.release()
        self._editor.clear()
        self._fence.early_lines = 0

    def cancel_typing(self) -> None:
        """Forget what has been typed, and mark any part of it that is on show."""
        if self._editor.text and self._shown_prompt is not None:
            self._cancel_line()
        self.forget_typing()

    def button_keys(self, lines: Sequence[str]) -> bytes:
        """The keys that type a button's lines afresh, in place of any line that has been begun."""
        self._fence.end_ignored_line()
        cancel = CTRL_U if self.typing else ""
        return (cancel + "".join(line + ENTER for line in lines)).encode()

    def mark_news(self) -> None:
        """Lines that are ended before all that has been said is shown will be read as `typed_early`."""
        if self.profile.baud:
            self._fence.put_up(lines_waiting=self._keys.count(ENTER))

    def ignore_keys_until_shown(self) -> None:
        self._fence.put_up_deaf()

    @property
    def ignoring_keys(self) -> bool:
        return self._fence.deaf

    @property
    def prints_own_keys(self) -> bool:
        return self.profile.echo != "host" or self.refuses_echo

    @property
    def keys_waiting(self) -> bool:
        return bool(self._keys)

    @property
    def typing(self) -> bool:
        return bool(self._keys or self._editor.text)

    def read(self, prompt: str, secret: bool = False) -> str | None:
        """Show the prompt if it is not showing, and edit the waiting keys. Returns a line once there is one."""
        self._secret = secret
        self._show_prompt(prompt)
        while self._keys and self.display.backlog < PAUSE_INPUT_BACKLOG:
            key, self._just_typed = self._keys.popleft(), True
            if key == CTRL_C:
                self.display.cut()
                continue
            if key == ENTER:
                self.typed_early = self._fence.take_line()
                if self._echo_clipped:
                    self._shown_prompt = None  # Print the line again, since the paper must show the whole answer.
                    self._show_prompt(prompt)
            self._last_line = self._editor.text
            try:
                line = self._editor.press(key)
            except Cancelled:
                if key == ENTER:  # The stroke that he typed at its end is mark enough.
                    self._end_line()
                    self.not_an_answer(mistake=True)
                elif self._last_line:
                    self._cancel_line()
                self._show_prompt(prompt)
                continue
            except BadLine:
                self._end_line()
                raise
            if line is not None:
                self._end_line()
                return line
        if self._just_typed:  # Shed output only just after typing, so that news of the game is printed in full.
            self._just_typed = False
            if self.display.shed():
                self._echo_clipped = True
        return None

    def not_an_answer(self, mistake: bool) -> None:
        """Note that the last line read was a mistake, or else a request such as MAP."""
        self.display.not_an_answer(self._last_line, mistake)

    def refuse(self, refusal: str) -> None:
        self.not_an_answer(mistake=True)
        self._reflections.said(refusal)
        self.display.refuse(refusal)
        self._shown_prompt = None

    def _decode(self, data: bytes, now: float) -> str:
        pressed = ""
        for code in data:
            if self._current_loop and self._current_loop.is_ours(code, now):
                if self._current_loop.slipped:
                    self.forget_typing()
                continue
            for character in self._code.decode(code):
                ours = self._reflections.is_ours(character, now)
                self.reflecting = self._reflections.reflecting(now)
                if ours:
                    self.forget_typing()
                    pressed = ""
                elif character in (DC1, DC3):  # A terminal may send these even in the middle of an arrow key.
                    self.stopped = character == DC3 and not self.profile.hard_copy
                else:
                    pressed += self._press(self._keyboard.keys(character, now), now)
        return pressed

    def _press(self, keys: str, now: float) -> str:
        for key in keys:
            self.stopped = False  # Any key stands in for an XON that was lost.
            if key == CTRL_C:
                self.display.cut()
                if self._keys:
                    self._queue(key)  # It must also cut the replies to what was typed before it.
            elif not self.display.control(key) and self._fence.lets_in(key, now):
                self._queue(key)
                if key >= " " or key == ENTER:
                    self.display.hurry()
        return keys

    def _queue(self, key: str) -> None:
        if len(self._keys) < MOST_KEYS_AHEAD:
            self._keys.append(key)
        else:
            self._keys[-1] = OVERRUN

    # Going out.

    def say(self, lines: Sequence[str], cuttable: bool = False) -> Said:
        for line in lines:
            self._reflections.said(line)
        self._shown_prompt = None
        return self.display.say(lines, cuttable)

    def ring(self) -> None:
        self.display.ring()

    def signal(self, controls: Iterable[str]) -> None:
        """Send control codes ahead of whatever is waiting to be shown."""
        self._codes += b"".join(map(self._code.encode, controls))

    def relay(self, text: str) -> None:
        """Send text as it is, for a computer that works the carriage by itself."""
        for line in text.splitlines():
            self._reflections.said(line)
        self.signal(text)

    def withdraw(self, text: str) -> None:
        """Take back relayed text, unless it has begun to be sent."""
        self._codes = self._codes.replace(b"".join(map(self._code.encode, text)), b"")

    @property
    def codes_waiting(self) -> int:
        return len(self._codes)

    def clear(self) -> None:
        """Drop whatever is typed but not read, or said but not shown."""
        self.forget_typing()
        self.display.reset()
        self._fence = Fence(self.display)
        self._shown_prompt = None

    def reset(self) -> None:
        """Forget the terminal's state too, because another terminal may be there when a line comes back."""
        self.clear()
        self._code.reset()
        self._keyboard = Keyboard(self.profile.character_seconds)
        self._codes.clear()
        self.stopped = False
        if self._current_loop:
            self._current_loop.forget()

    def transmit(self, now: float) -> bytes:
        """The codes that are due by now."""
        if not self.has_codes():
            return b""
        allowance = self.pacer.allowance(now)
        while len(self._codes) < allowance and (more := self.display.next_codes()):
            self._codes += more
        codes = bytes(self._codes[:allowance])
        del self._codes[:allowance]
        self.pacer.spend(len(codes))
        self._reflections.sent(len(codes), now)
        if self._current_loop:
            self._current_loop.sent(codes, now)
        return codes

    def next_due(self) -> float | None:
        """When to call `transmit` again, or None if there is nothing to send."""
        if self.has_codes():
            return self.pacer.due
        self.pacer.rest()
        return None

    def has_codes(self) -> bool:
        if not self._codes and not self.stopped:
            self._codes += self.display.next_codes()
        return bool(self._codes) and not self.stopped

    def _show_prompt(self, prompt: str) -> None:
        if self._shown_prompt != prompt:
            self._shown_prompt, self._echo_clipped = prompt, False
            self._reflections.said(prompt)
            self.display.prompt(prompt)
            self.display.echo(self._masked(self._editor.text), struck=False)

    def _end_line(self) -> None:
        self.display.end_line()
        self._shown_prompt = None

    def _cancel_line(self) -> None:
        self.display.cancel_line()
        self._shown_prompt = None

    def _masked(self, text: str) -> str:
        return "X" * len(text) if self._secret else text

    def _echo(self, text: str) -> None:
        self.display.echo(self._masked(text), struck=self.prints_own_keys or self.reflecting)

    def _erase(self) -> None:
        self.display.erase(struck=self.prints_own_keys or self.reflecting)
