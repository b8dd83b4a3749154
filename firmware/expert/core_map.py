"""The second page of core, which Bell's own game does without, and the expert rules' codes."""

from firmware.codes import BOMBER, BOMBERS, BOTH, FIGHTER, FIGHTERS, GRIDS, NEITHER
from firmware.core_map import PAGE_WORDS, reserve

HOLD_SAFE = reserve("HOLD_SAFE", 1, BOTH, "1 if only entering a swept cube kills", origin=PAGE_WORDS)
SEALED = reserve("SEALED", 1, BOTH, "1 if the Bomber names his square at set-up")
PACIFIC = reserve("PACIFIC", 1, BOTH, "1 if the raid flies west")
WARNING = reserve("WARNING", 1, BOTH, "1 if a bomber knows when radar holds it")
JAMMING = reserve("JAMMING", 1, BOTH, "1 if it may then jam")
LICHTENSTEIN = reserve("LICHTENSTEIN", 1, BOTH, "1 if fighters carry radar")
WINDOW = reserve("WINDOW", 1, BOTH, "1 if bombers carry foil")
WIND = reserve("WIND", 1, BOTH, "1 if there is a wind")
WEATHER = reserve("WEATHER", 1, BOTH, "1 if there is cloud")
MALFUNCTION = reserve("MALFUNCTION", 1, BOTH, "1 if radars and engines can fail")
GUNNERS = reserve("GUNNERS", 1, BOTH, "1 if bombers fire back")
FLAK = reserve("FLAK", 1, BOTH, "1 if the target has guns")
DOGFIGHT = reserve("DOGFIGHT", 1, BOTH, "1 if dice settle an interception")

DICE_WORDS = 3
SEED = reserve("SEED", DICE_WORDS, NEITHER, "the generator, which moves on once a turn")
DICE = reserve("DICE", DICE_WORDS, NEITHER, "the throw in hand")
WIND_STEP = reserve("WIND_STEP", 1, BOTH, "the way that the wind blows, as a step")
CLOUD_BASE = reserve("CLOUD_BASE", 1, BOTH, "the lower of the cloud's two altitudes, or 0")

HELD = reserve("HELD", 1, BOMBER, "bit b is set while bomber b knows that radar holds it")
JAMS_LEFT = reserve("JAMS_LEFT", 1, BOMBER, "tries at jamming")
BUNDLES_LEFT = reserve("BUNDLES_LEFT", 1, BOMBER, "bundles of Window")
ENGINE_FAILED = reserve("ENGINE_FAILED", 1, BOMBER, "bit b is set once bomber b has had its engine trouble")
BOMBER_NEWS_WORDS = 4
BOMBER_NEWS = reserve("BOMBER_NEWS", BOMBER_NEWS_WORDS, BOMBER, "who drifted, had trouble, escaped or fell to flak")
JAMMED = reserve("JAMMED", FIGHTERS, NEITHER, "1 if its next order will be garbled")
FOIL = reserve("FOIL", GRIDS, NEITHER, "turns for which Window will still blind each grid")
BLIND_GRIDS = reserve("BLIND_GRIDS", 1, FIGHTER, "bit g is set while grid g shows no bombers")
MISSED = reserve("MISSED", FIGHTERS, FIGHTER, "the bombers that each fighter attacked in vain this move")

DRIFTED, TROUBLED, ESCAPED, FLAK_VICTIMS = range(BOMBER_NEWS_WORDS)

# Further words of the Bomber's order. In play each names a bomber, from 1, or is 0.
TARGET_ROW = BOMBERS
JAMMER = BOMBERS
FOIL_DROPPER = BOMBERS + 1

CANNOT_JAM = 8
CANNOT_DROP = 9

# Messages. A set of bombers has a bit for each.
SAY_BOMBER_NEWS = 9  # which of BOMBER_NEWS, bombers
SAY_HELD = 10  # bombers
SAY_MISSED = 11  # fighter, bombers
SAY_FOIL = 12  # grid
SAY_RADAR_FAILED = 13  # grid
SAY_ECHOES = 14  # three cubes
SAY_JAMMED = 15  # fighter, the cube that it reached
SAY_FIGHTER_DRIFTED = 16  # fighter, cube
SAY_TARGET_WAS = 17  # row
