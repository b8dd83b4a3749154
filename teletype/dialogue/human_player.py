"""A person as the game loop sees him: he is told his reports, and is asked to move or to wait."""

from typing import NoReturn

from firmware import codes
from firmware import core_map as at
from teletype.conversation import WAITING, Conversation, Question, Refusal
from teletype.dialogue.context import Adviser, Context, Resigned
from teletype.dialogue.setting_up import set_up
from teletype.dialogue.turns import take_turn, teach_moving
from teletype.game.moves import Move
from teletype.game.notation import SIDE_NAMES
from teletype.game.plans import Plan
from teletype.game.view import View
from teletype.printouts import positions
from teletype.printouts.maps import map_lines
from teletype.printouts.messages import report_lines
from teletype.printouts.rulebook import rules_in_force
from teletype.printouts.screen_board import board_picture

QUICK_MAP_CHARACTER_SECONDS = 1 / 120  # At 1200 baud a map takes three seconds, so the coach can print one each turn.
# The coach explains each of these messages the first time that it appears.
GLOSSES = {
    codes.SAY_OVERHEARD: "THAT IS THEIR RADIO: THE STEPS THE FIGHTERS JUST FLEW",
    codes.SAY_SEES: "THAT IS FIGHTER, BOMBER, X Y ALT. FLY WHERE IT WILL GO NEXT",
}


class HumanPlayer:
    def __init__(
        self, conversation: Conversation, view: View, adviser: Adviser, against_person: bool, plan: Plan | None
    ) -> None:
        self._conversation = conversation
        self._context = Context(conversation, view, adviser, plan)
        self._against_person = against_person
        self._unglossed = dict(GLOSSES)
        self._taught = False
        self._opponent = SIDE_NAMES[codes.BOTH - view.side]

    def recall(self, view: View) -> None:
        """Store a report without printing it, as when a saved game is resumed."""
        self._context.views.append(view)

    def greet(self) -> None:
        """Say all that someone needs who has just sat down, at whatever point in the game."""
        view = self._context.view
        self._conversation.reminder = self.greet
        self._conversation.show(board_picture(view, self._conversation.profile))
        self._conversation.say(f"(HIMMELBETT. YOU ARE THE {SIDE_NAMES[view.side]}. TYPE ? FOR HELP)")
        self._conversation.say(*rules_in_force(view))
        if view.placed:
            self._conversation.say(positions.score_line(view), *positions.grids_lines(view))
            self._conversation.say(*positions.where_lines(view, view.own_aircraft))
        self._conversation.say(*report_lines(view))

    def hear(self, view: View) -> None:
        was_placed, turn = self._context.view.placed, self._context.view[at.TURN]
        self.recall(view)
        self._conversation.show(board_picture(view, self._conversation.profile))
        self._conversation.say(*positions.dawn_lines(view) if view[at.TURN] != turn else (), *report_lines(view))
        if view[at.WINNER]:
            return
        if self._conversation.coach and not was_placed:
            self._conversation.say(*positions.grids_lines(view))
        for message in view.messages:
            if message.code in self._unglossed:
                self._context.coach(self._unglossed.pop(message.code))

    def notice(self, text: str) -> None:
        self._conversation.say(f"({text})")

    async def move(self) -> Move:
        view = self._context.view
        try:
            if not view.placed:
                words = await set_up(self._context)
                # Both players are told this. Telling only the first to finish would reveal how far the other had got.
                if self._against_person:
                    self._context.coach("READY. THE GAME BEGINS WHEN BOTH OF YOU ARE")
                return Move.of(view.side, words, self._context.plan)
            self._coach_turn(view)
            self._context.to_move = True
            return Move.of(view.side, await take_turn(self._context))
        except Resigned:
            return Move(view.side, None)
        finally:
            self._context.to_move = False

    async def wait(self) -> Move:
        """Answer questions until cancelled. The only move that can be made out of turn is to resign."""
        view = self._context.view
        if self._against_person and view[at.TURN] and not self._conversation.profile.screen:
            self._context.coach(f"THE {self._opponent} IS MOVING")
        try:
            await self._context.ask(Question(WAITING, f"WAIT FOR THE {self._opponent} TO MOVE", _refuse_order))
        except Resigned:
            return Move(view.side, None)

    def _coach_turn(self, view: View) -> None:
        profile = self._conversation.profile
        if not self._conversation.coach:
            return
        if profile.screen:
            pass  # The board is always in sight.
        elif profile.hard_copy or profile.character_seconds > QUICK_MAP_CHARACTER_SECONDS:
            self._conversation.say(positions.positions_line(view))
        else:
            self._conversation.say(*map_lines(view, key=not self._taught), cuttable=True)
        if not self._taught:
            self._taught = True
            teach_moving(self._context)


def _refuse_order(line: str) -> NoReturn:
    raise Refusal("WAIT")
