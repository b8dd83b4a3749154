"""A strip of five-hole tape to head a page. Its holes really spell the text."""

from teletype.svg import element
from teletype.terminal.character_codes import code_for
from teletype.terminal.profiles import PROFILES

TRACKS = (1, 2, 4, 5, 6)  # For each bit, its distance from the edge of the tape. The feed holes run between them.
FEED_TRACK = 3
WIDTH = 7
LENGTH = 120


def punched(text: str) -> str:
    codes = b"".join(map(code_for(PROFILES["ita2"]).encode, text)).center(LENGTH, b"\0")
    holes = [element("circle", cx=place + 0.5, cy=FEED_TRACK, r=0.2) for place in range(LENGTH)]
    holes += [
        element("circle", cx=place + 0.5, cy=track, r=0.36)
        for place, code in enumerate(codes)
        for bit, track in enumerate(TRACKS)
        if code >> bit & 1
    ]
    strip = element("rect", width=LENGTH, height=WIDTH)
    return f'<svg class="tape" viewBox="0 0 {LENGTH} {WIDTH}" aria-hidden="true">{strip}{"".join(holes)}</svg>'
