"""The far end of a line: a teleprinter made out of an ordinary window."""

import codecs
from dataclasses import replace

from teletype.terminal.character_codes import CTRL_C, CTRL_U, DC1, DC3, FIGS, LETTERS, LTRS, NUL, Ascii
from teletype.terminal.keyboard import Keyboard
from teletype.terminal.profiles import Profile

# A five-bit keyboard has no way to erase but to cancel the line, and BREAK is a run of blanks.
FIVE_BIT_KEYS = str.maketrans({"\x7f": "/\r", "\b": "/\r", CTRL_U: "/\r", CTRL_C: NUL, "\t": " ", "~": "?"})
UNPRINTED = (NUL + DC1 + DC3 + "\x7f").encode()


class VirtualTeletype:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._ascii = Ascii(replace(profile, controls=None))
        self._utf8 = codecs.getincrementaldecoder("utf-8")("replace")
        self._keyboard = Keyboard(character_seconds=0)
        self._shift = LTRS

    def print(self, codes: bytes) -> bytes:
        """What the window shows for these codes."""
        if not self.profile.five_bit:
            return "".join(map(self._ascii.decode, codes)).encode().translate(None, UNPRINTED)
        text = ""
        for code in (code & 0x1F for code in codes):
            self._shift = code if code in (FIGS, LTRS) else self._shift
            text += (self.profile.figures if self._shift == FIGS else LETTERS)[code]
        return text.replace("~", "").encode().translate(None, UNPRINTED)

    def press(self, keys: bytes, now: float = 0) -> bytes:
        """The codes that these keys send. A character that the machine lacks becomes a question mark."""
        text = self._utf8.decode(keys)
        if not self.profile.hard_copy and self.profile.parity == "none":
            return text.encode()
        text = text.encode("ascii", "replace").decode()
        if not self.profile.five_bit:
            return b"".join(map(self._ascii.encode, text.upper() if self.profile.hard_copy else text))
        codes = bytearray()
        # Five-bit code has no ESC, so the referee could not tell an arrow key from a letter.
        for key in (self._keyboard.keys(text, now) + self._keyboard.release()).translate(FIVE_BIT_KEYS).upper():
            # Send a shift before every character. It costs nothing here, and the shifts can never get out of step.
            if key in LETTERS:
                codes += bytes([LTRS, LETTERS.index(key)] if key.isalpha() else [LETTERS.index(key)])
            elif key in self.profile.figures:
                codes += bytes([FIGS, self.profile.figures.index(key)])
            elif key.isprintable():
                codes += bytes([FIGS, self.profile.figures.index("?")])
        return bytes(codes)
