"""The machine players. Each is handed its own side's reports and nothing else.

Apart from machine.py and books.py they are plain functions of arrays, like the firmware, so that they can be compiled.
Only `observe` remembers anything, so a player can take up a game at any point by being shown its reports.
"""

LEVELS = ("cadet", "veteran", "ace")
NOVICES_LEVEL = "cadet"
USUAL_LEVEL = "veteran"
