"""The far end of a line: a teleprinter made out of an ordinary window."""

import re

from teletype.terminal.codes import CTRL_C, CTRL_U, DC1, DC3, FIGS, FIGURES, LETTERS, LTRS, NUL, code_for
from teletype.terminal.profiles import Profile

ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[ -?]*|O)?.?")
# A five-bit keyboard has no way to erase but to cancel the line, and BREAK is a run of blanks.
FIVE_BIT_KEYS = str.maketrans({"\x7f": "/\r", "\b": "/\r", CTRL_U: "/\r", CTRL_C: NUL, "\t": " "})
UNPRINTED = (NUL + DC1 + DC3 + "\x7f~").encode()


class VirtualTeletype:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._ascii = code_for(profile)
        self._shift = LTRS

    def print(self, codes: bytes) -> bytes:
        """What the window shows for these codes."""
        if not self.profile.five_bit:
            return bytes(code & 0x7F for code in codes).translate(None, UNPRINTED[:-1])
        text = ""
        for code in (code & 0x1F for code in codes):
            self._shift = code if code in (FIGS, LTRS) else self._shift
            text += (FIGURES[self.profile.name] if self._shift == FIGS else LETTERS)[code]
        return text.encode().translate(None, UNPRINTED)

    def press(self, keys: bytes) -> bytes:
        """The codes that these keys send."""
        text = keys.decode("ascii", errors="ignore")
        if not self.profile.five_bit:
            return b"".join(map(self._ascii.encode, text.upper() if self.profile.hard_copy else text))
        codes = bytearray()
        for key in ESCAPE_SEQUENCE.sub("", text).translate(FIVE_BIT_KEYS).upper().replace("~", ""):
            # A shift before every character costs nothing here, and cannot get out of step.
            if key in LETTERS:
                codes += bytes([LTRS, LETTERS.index(key)] if key.isalpha() else [LETTERS.index(key)])
            elif key in FIGURES[self.profile.name]:
                codes += bytes([FIGS, FIGURES[self.profile.name].index(key)])
        return bytes(codes)
