"""The machine players. Each is handed its own side's reports and nothing else.

Apart from machine.py and books.py they are plain functions of arrays, like the firmware, so that they can be compiled.
Only `observe` remembers anything, so a player can take up a game at any point by being shown its reports.
"""

LEVELS = ("recruit", "cadet", "veteran", "ace")
NOVICES_LEVEL = "recruit"
USUAL_LEVEL = "veteran"


def next_level(level: str, beaten: bool) -> str:
    """The opponent for someone who has not chosen one: a level higher after each win, up to the usual one."""
    return LEVELS[min(LEVELS.index(level) + beaten, LEVELS.index(USUAL_LEVEL))]
