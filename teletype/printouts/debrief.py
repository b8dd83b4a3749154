"""What was hidden, told to both sides after the result."""

from firmware import core_map as at
from firmware.codes import BOMBER, DESTROYED, FIGHTER, IN_PLAY
from teletype.conversation import bracketed
from teletype.game.history import History, Track
from teletype.game.notation import counted, cube_text, numbers_text, route_text, square_text, steps_text
from teletype.game.plans import Plan
from teletype.printouts.maps import FIGHTER_MARK, Square, board, square_of
from teletype.printouts.positions import arrivals_text, grouped


def debrief_lines(history: History, own_plan: Plan | None = None) -> list[str]:
    """Sum up the game, briefly enough to wait for on a Teletype.

    A plan may be used again, so only its owner is shown it.
    """
    last = history.last
    grids = " AND ".join(map(square_text, last.grids)) or "NOT PLACED"
    lines = [f"(DEBRIEF: {counted(last[at.TURN], 'TURN')}. {arrivals_text(last)}. GRIDS {grids})"]
    lines += board(last, _marks(history))
    lines.append("(KEY  - RADAR  O TRACK  X FELL  F FIGHTER AT END)")
    fallen = [bomber for bomber in last.bombers if not bomber.in_play]
    ends = grouped(fallen, lambda bomber: _end(history.bombers[bomber.index]))
    lines += [f"({numbers} {end})" for end, numbers in ends.items()]
    return lines + (_plan_beside_flight(own_plan, history) if own_plan else [])


def tracks_lines(history: History) -> list[str]:
    """Every order of the game."""
    bombers = history.last.bombers if history.bombers else []
    routes = grouped(bombers, lambda bomber: _bomber_route(history.bombers[bomber.index]))
    sentences = [f"RAF {numbers} {route}" for route, numbers in routes.items()]
    for track in history.fighters:
        kills = counted(history.last[at.FIGHTER_KILLS + track.index], "KILL")
        orders = _flown(track, FIGHTER) or "NO MOVE"
        crash = {IN_PLAY: "", DESTROYED: ", SHOT DOWN"}.get(track.fate, ", CRASHED")
        sentences.append(f"NIGHT FIGHTER {track.index + 1} FROM {cube_text(track.cubes[0])}, {kills}{crash}: {orders}")
    return bracketed(*sentences)


def _marks(history: History) -> dict[Square, str]:
    marks = {square_of(cube): "O" for track in history.bombers for cube in track.cubes}
    marks |= {square_of(track.cubes[-1]): "X" for track in history.bombers if track.fate != IN_PLAY}
    return {square_of(track.cubes[-1]): FIGHTER_MARK for track in history.fighters} | marks


def _end(track: Track) -> str:
    how = "SHOT DOWN" if track.fate == DESTROYED else "CAME DOWN"
    return f"{how} AT {cube_text(track.cubes[-1])}, TURN {track.fell_in_turn}"


def _flown(track: Track, side: int) -> str:
    """Every order that an aircraft was given: a bomber's as a route, and a fighter's turn by turn."""
    if side == BOMBER:
        return route_text(steps[0] for steps in track.orders)
    return " ".join(map(steps_text, track.orders))


def _bomber_route(track: Track) -> str:
    return f"FROM {cube_text(track.cubes[0])}: {_flown(track, BOMBER) or 'NO MOVE'}"


def _plan_beside_flight(plan: Plan, history: History) -> list[str]:
    stories: dict[tuple[str, str], list[int]] = {}
    for track in history.bombers if plan.side == BOMBER else history.fighters:
        if plan.side == BOMBER:
            planned = route_text(plan.route(track.index))
        else:
            planned = " ".join(steps_text(plan.steps(track.index, turn + 1)) for turn in range(len(track.orders)))
        stories.setdefault((planned, _flown(track, plan.side)), []).append(track.index)
    lines = [f"(YOUR PLAN: {plan.name})"]
    for (planned, flown), aircraft in stories.items():
        who = numbers_text(aircraft)
        lines += [f"({who} PLANNED {planned or 'NOTHING YET'})", f"({who} FLEW    {flown or 'NOTHING'})"]
    return lines
