"""Writing a move as a line of a saved game, and reading it back."""

import re

from firmware.codes import BOMBER, BOMBERS, FIGHTERS, GRIDS
from firmware.core_map import MOST_STEPS
from firmware.space import cube_at
from teletype.game.moves import MOVING_EXTRAS, PLACING_EXTRAS, Move, extras, order_text
from teletype.game.notation import COLUMN_LABELS, STEP_LETTERS, cube_text, square_text


def move_text(move: Move, placing: bool) -> str:
    if move.words is None:
        return "resigns"
    if not placing:
        return f"moves {order_text(move)}"
    if move.side == BOMBER:
        places = [cube_text(cube) for cube in move.words[:BOMBERS]]
    else:
        places = [*map(square_text, move.words[:GRIDS]), *map(cube_text, move.words[GRIDS : GRIDS + FIGHTERS])]
    target = [f"{name} {value}" for name, value in extras(move, placing=True).items()]
    return " ".join(["places", *(place.replace(" ", "") for place in places), *target])


def read_move(side: int, text: str) -> Move:
    """Raises ValueError."""
    match text.split():
        case [verb, *earlier, name, figure] if side == BOMBER and name in (names := _extras_of(verb)):
            words = list(read_move(side, " ".join([verb, *earlier])).words or ())
            words[names[name]] = range(BOMBERS + 1).index(int(figure))
            return Move.of(side, words)
        case ["resigns"]:
            return Move(side, None)
        case ["places", *places] if len(places) == (BOMBERS if side == BOMBER else GRIDS + FIGHTERS):
            return Move.of(side, [_cube(place) for place in places])
        case ["moves", letters] if side == BOMBER:
            return Move.of(side, _steps(letters, BOMBERS))
        case ["moves", first, second] if side != BOMBER:
            return Move.of(side, _steps(first, MOST_STEPS) + _steps(second, MOST_STEPS))
    raise ValueError(text)


def _extras_of(verb: str) -> dict[str, int]:
    return {"places": PLACING_EXTRAS, "moves": MOVING_EXTRAS}.get(verb, {})


def _cube(place: str) -> int:
    if not re.fullmatch("[B0-9T][1-9][1-9]?", place):
        raise ValueError(place)
    return cube_at(COLUMN_LABELS.index(place[0]), int(place[1]), int(place[2:] or 0))


def _steps(letters: str, length: int) -> list[int]:
    if len(letters) > length:
        raise ValueError(letters)
    return [STEP_LETTERS.index(letter) for letter in letters.removeprefix("-").ljust(length, "H")]
