"""One game as the opponent knows it: a machine player, the reports that it is shown, and the order being typed."""

from collections.abc import Mapping, Sequence

from firmware import codes
from firmware.codes import BOMBER, BOMBERS, FIGHTER, FIGHTERS, GRIDS
from himmelbett.moves import Move, fighter_steps
from himmelbett.notation import bomber_place_text, cube_text, square_text, steps_text
from himmelbett.players.protocol import Player
from himmelbett.view import Message, View
from serial_console.opponent.paper import Position
from serial_console.opponent.reports import Reports
from teletype.printouts.messages import GRIDS_PROMPT, aircraft_prompt


class PaperGame:
    def __init__(self, side: int, rules: Mapping[str, str], machine: Player) -> None:
        self.side = side
        self._machine = machine
        self._reports = Reports(side, rules)
        self._move: Move | None = None
        self._awaits_news = False
        self.answers: dict[str, str] = {}  # The order, by the prompts that it answers.
        self.answered = 0
        self._show()

    @property
    def placed(self) -> bool:
        return self._view.placed

    def take_over(self, positions: Sequence[Position], grids: Sequence[int]) -> None:
        self._reports.take_over(positions, grids)
        self._awaits_news = self.side == FIGHTER
        self._show()

    def needs_kills(self, messages: Sequence[Message]) -> bool:
        """The news does not say which fighter made a kill."""
        fallen = [message.second for message in messages if message.code == codes.SAY_BOMBER_FELL]
        return self.side == FIGHTER and self._awaits_news and codes.DESTROYED in fallen

    def decide(self, messages: Sequence[Message], positions: Sequence[Position], complete: bool, refused: bool) -> None:
        """Bring the report up to date with all that has been read, and choose the order unless it still stands."""
        is_new_turn, self._awaits_news = self._awaits_news, False
        if is_new_turn:
            self._reports.hear(messages)
        if positions:
            self._reports.correct(positions, complete)
        if refused:
            self._reports.forgo_bonus()
        if is_new_turn or self._reports.latest().words != self._view.words:
            self._show()
        if not self._move:
            self._move = self._machine.move()
            self.answers, self.answered = answers_for(self._move, self._view), 0

    def answer_taken(self) -> bool:
        """Returns whether that has completed the order."""
        self.answered += 1
        if not self._move or self.answered < len(self.answers):
            return False
        was_placed = self.placed
        if was_placed:
            self._reports.order(self._move)
        else:
            self._reports.place(self._move)
        self._move = None
        self._awaits_news = was_placed or self.side == FIGHTER
        if not was_placed or self.side == FIGHTER:
            self._show()
        return True

    def _show(self) -> None:
        self._view, self._move = self._reports.latest(), None
        self._machine.observe(self._view)


def answers_for(move: Move, view: View) -> dict[str, str]:
    """Spell an order in the ways that both the tape and `play` take."""
    words = move.words or ()
    if not view.placed and move.side == BOMBER:
        return {aircraft_prompt(one + 1): bomber_place_text(words[one]) for one in range(BOMBERS)}
    if not view.placed:
        places = {aircraft_prompt(one + 1): cube_text(words[GRIDS + one]) for one in range(FIGHTERS)}
        return {GRIDS_PROMPT: " ".join(map(square_text, words[:GRIDS])), **places}
    flying = [one for one in view.own_aircraft if one.in_play]
    if move.side == FIGHTER:
        return {aircraft_prompt(one.number): steps_text(fighter_steps(words, one.index)) for one in flying}
    return {aircraft_prompt(first.number): steps_text(words[one.index] for one in flying) for first in flying[:1]}
