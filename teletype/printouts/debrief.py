"""What was hidden, told to both sides after the result."""

from firmware import core_map as at
from firmware.codes import DESTROYED, IN_PLAY
from teletype.conversation import bracketed
from teletype.game.history import Chronicle, Track
from teletype.game.notation import counted, cube_text, route_text, square_text, steps_text
from teletype.game.plans import Plan
from teletype.printouts.maps import FIGHTER_MARK, Square, board, square_of
from teletype.printouts.positions import arrivals_text, grouped


def debrief_lines(chronicle: Chronicle, own_plan: Plan | None = None) -> list[str]:
    """Short enough to wait for, and to tear off and keep. A plan may be used again, so only its owner is shown it."""
    last = chronicle.last
    grids = " AND ".join(map(square_text, last.grids)) or "NOT PLACED"
    lines = [f"(DEBRIEF: {counted(last[at.TURN], 'TURN')}. {arrivals_text(last)}. GRIDS {grids})"]
    lines += board(last, _marks(chronicle))
    lines.append("(KEY  - RADAR  O TRACK  X FELL  F FIGHTER AT END)")
    fallen = [bomber for bomber in last.bombers if not bomber.in_play]
    ends = grouped(fallen, lambda bomber: _end(chronicle.bombers[bomber.index]))
    lines += [f"({numbers} {end})" for end, numbers in ends.items()]
    return lines + (own_plan.beside_what_happened(chronicle) if own_plan else [])


def tracks_lines(chronicle: Chronicle) -> list[str]:
    """Every order of the game."""
    bombers = chronicle.last.bombers if chronicle.bombers else []
    routes = grouped(bombers, lambda bomber: _bomber_route(chronicle.bombers[bomber.index]))
    sentences = [f"RAF {numbers} {route}" for route, numbers in routes.items()]
    for track in chronicle.fighters:
        kills = counted(chronicle.last[at.FIGHTER_KILLS + track.index], "KILL")
        orders = " ".join(map(steps_text, track.orders)) or "NO MOVE"
        crash = {IN_PLAY: "", DESTROYED: ", SHOT DOWN"}.get(track.fate, ", CRASHED")
        sentences.append(f"NIGHT FIGHTER {track.index + 1} FROM {cube_text(track.cubes[0])}, {kills}{crash}: {orders}")
    return bracketed(*sentences)


def _marks(chronicle: Chronicle) -> dict[Square, str]:
    marks = {square_of(cube): "O" for track in chronicle.bombers for cube in track.cubes}
    marks |= {square_of(track.cubes[-1]): "X" for track in chronicle.bombers if track.fate != IN_PLAY}
    return {square_of(track.cubes[-1]): FIGHTER_MARK for track in chronicle.fighters} | marks


def _end(track: Track) -> str:
    how = "SHOT DOWN" if track.fate == DESTROYED else "CAME DOWN"
    return f"{how} AT {cube_text(track.cubes[-1])}, TURN {track.fell_in_turn}"


def _bomber_route(track: Track) -> str:
    return f"FROM {cube_text(track.cubes[0])}: {route_text(steps[0] for steps in track.orders) or 'NO MOVE'}"
