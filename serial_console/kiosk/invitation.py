"""What an idle teletype prints."""

import re

from teletype.conversation import plain

TITLE = "(HIMMELBETT, 1942: A NIGHT RAID BY TELETYPE)"
PRESS_ANY_KEY = "(PRESS ANY KEY TO PLAY)"


def printed_name(name: str) -> str:
    """Spell a name in characters that every terminal has. Brackets are left out, so it cannot pose as a message."""
    return " ".join(re.sub(r"[^A-Z0-9'.,/:-]", " ", plain(name).replace("&", " AND ")).split())


def invitation_lines(museum: str) -> list[str]:
    return [*([f"(WELCOME TO {printed_name(museum)})"] if museum else []), TITLE, PRESS_ANY_KEY]
