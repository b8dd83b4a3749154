"""The test pattern, and what a few typed keys tell about a terminal."""

from teletype.terminal.profiles import Profile

SAMPLE = "RADIO 123"  # It has codes with odd and with even numbers of bits, which tells the parities apart.
ENDINGS = {"\r\n": "CR LF", "\n\r": "LF CR", "\r\0": "CR NUL", "\r": "CR", "\n": "LF"}


def pattern_lines(profile: Profile) -> list[str]:
    """Make the test pattern. R and Y have opposite, alternating bits in five-bit code, so they are the usual test."""
    columns = profile.columns
    ruler = "".join(f"{mark:.>10}" for mark in range(10, columns + 1, 10)).ljust(columns - 1, ".")
    return [
        "(LINE TEST)",
        ("RY" * columns)[:columns],
        "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG 0123456789 ()?.,-/:",
        (ruler + "/")[:columns],
        f"(THAT RULER IS {columns} WIDE, AND SHOULD FIT ON ONE LINE)",
    ]


def ending_of(text: str) -> str:
    return next((name for ending, name in ENDINGS.items() if ending in text), "none")
