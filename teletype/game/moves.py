"""One side's set-up, move or resignation, in the form that the referee takes, and its spelling as text."""

from collections.abc import Sequence
from dataclasses import dataclass

from firmware.codes import BOMBER, BOMBERS, FIGHTERS
from firmware.core_map import FIGHTER_BONUS, MOST_STEPS, ORDER_WORDS, STEPS
from firmware.expert import core_map as ex
from teletype.game.notation import steps_text
from teletype.game.plans import Plan
from teletype.game.view import View

PLACING_EXTRAS = {"TARGET": ex.TARGET_ROW}
MOVING_EXTRAS = {"JAM": ex.JAMMER, "WINDOW": ex.FOIL_DROPPER}


@dataclass(frozen=True)
class Move:
    side: int
    words: tuple[int, ...] | None  # Laid out as in firmware/core_map.py. None is a resignation.
    plan: Plan | None = None  # The filed plan that a set-up came from.

    @classmethod
    def of(cls, side: int, words: Sequence[int], plan: Plan | None = None) -> "Move":
        return cls(side, (*words, *[0] * (ORDER_WORDS - len(words))), plan)


def fighter_steps(words: Sequence[int], fighter: int) -> tuple[int, ...]:
    return tuple(filter(None, words[fighter * MOST_STEPS : (fighter + 1) * MOST_STEPS]))


def extras(move: Move, placing: bool) -> dict[str, int]:
    """What the expert rules have added to a Bomber's order, as he types it."""
    names = PLACING_EXTRAS if placing else MOVING_EXTRAS
    return {name: move.words[at] for name, at in names.items() if move.side == BOMBER and move.words and move.words[at]}


def order_text(move: Move) -> str:
    """Spell a move that follows the set-up: EEEEHHHHC, or NEWS CCCC with a dash for a fighter that is lost."""
    words = move.words or ()
    if move.side == BOMBER:
        return " ".join([steps_text(words[:BOMBERS]), *(f"{name} {who}" for name, who in extras(move, False).items())])
    return " ".join(steps_text(fighter_steps(words, fighter)) or "-" for fighter in range(FIGHTERS))


def order_as_typed(move: Move, view: View) -> str:
    """Spell a move as a player would type it.

    Aircraft that are out of play are left out. The steps come after any JAM or WINDOW, because typing them ends the
    turn.
    """
    words, flying = move.words or (), [one.index for one in view.own_aircraft if one.in_play]
    if move.side != BOMBER:
        orders = [steps_text(fighter_steps(words, fighter)) for fighter in flying]
        # Under some rules two short orders on one line would be read as one order with its bonus.
        one_order = len("".join(orders)) == view[STEPS] + view[FIGHTER_BONUS + flying[0]]
        return (", THEN " if one_order else " ").join(orders)
    letters = steps_text(words[bomber] for bomber in flying)
    first = [f"{name} {bomber}" for name, bomber in extras(move, placing=False).items()]
    return ", THEN ".join([*first, f"ALL {letters[0]}" if len(set(letters)) == 1 else letters])
