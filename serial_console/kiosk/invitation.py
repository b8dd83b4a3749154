"""What an idle teletype prints."""

import re

from teletype.conversation import plain

TITLE = "(HIMMELBETT, 1942: A NIGHT RAID BY TELETYPE)"


def printed_name(name: str) -> str:
    """Spell a name in characters that every terminal has. Brackets are left out, so it cannot pose as a message."""
    return " ".join(re.sub(r"[^A-Z0-9'.,/:-]", " ", plain(name).replace("&", " AND ")).split())


def invitation_lines(museum: str, motor_off: bool) -> list[str]:
    """While a teleprinter's motor is off, BREAK is the only key that works."""
    welcome = [f"(WELCOME TO {printed_name(museum)})"] if museum else []
    return [*welcome, TITLE, f"(PRESS {'BREAK' if motor_off else 'ANY KEY'} TO PLAY)"]
