"""Writing, filing and finding operations orders."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from firmware.codes import BOMBER, FIGHTER
from tactics.desk.orders import form
from tactics.desk.orders.form import FIELDS, MOST_TASKS, Drawer, Field, Order, order_lines, read_name, read_words
from tactics.desk.questions import Clerk, one_of, question, yes_or_no
from teletype.conversation import Back, Question, Refusal
from teletype.game.plans import Plan, next_part, plan_help

Cabinet = Callable[[str], Awaitable[Drawer]]  # Opens the drawer of a pass word.
SKIP = "-"
PASS_WORD = question(
    "PASS WORD, OR - FOR NONE",
    "YOUR ORDERS ARE FILED UNDER THIS WORD, AND ONLY IT WILL FIND THEM",
    lambda line: "" if line == SKIP else line,
    secret=True,
)
COMMANDS = one_of("FIND TAKES A NAME, OR WORDS OF THE ENEMY COURSE THAT AN OPLAN ASSUMES", "NEW", "FIND", "LIST")
FORMS = one_of(
    "GAME IS SHORT. FULL ASKS ALL. BOMBER OR FIGHTER IS A HIMMELBETT PLAN", "GAME", "FULL", "BOMBER", "FIGHTER"
)
USES = one_of("SUBORDINATE DERIVES HIS ORDER. ISSUE MAKES AN OPLAN AN OPORD", "KEEP", "SUBORDINATE", "ISSUE", "REMOVE")
PLAN_SIDES = {"BOMBER": BOMBER, "FIGHTER": FIGHTER}
PLAN_FIELDS = ("assumptions", "mission")


async def converse(clerk: Clerk, cabinet: Cabinet) -> None:
    drawer = await cabinet(await clerk.ask(PASS_WORD, opening=True))
    while True:
        with suppress(Back):
            command = await clerk.ask(COMMANDS, opening=True)
            try:
                await {"NEW": _write, "FIND": _find, "LIST": _list}[command](clerk, drawer)
            except Refusal as refusal:
                clerk.voice.refuse(str(refusal))


async def _read_drawer(clerk: Clerk, drawer: Drawer) -> list[Order]:
    orders, troubles = await drawer.orders()
    clerk.say(*troubles)
    return orders


async def _list(clerk: Clerk, drawer: Drawer) -> None:
    clerk.say(
        *[order.summary for order in await _read_drawer(clerk, drawer)] or ["NOTHING IS FILED UNDER THAT PASS WORD"]
    )


async def _find(clerk: Clerk, drawer: Drawer) -> None:
    wanted = await clerk.ask(question("NAME, OR ENEMY COURSE", "ANY WORDS OF EITHER", read_words))
    found = form.find(await _read_drawer(clerk, drawer), wanted)
    if len(found) != 1:
        clerk.say(*[order.summary for order in found] or ["NOTHING LIKE THAT IS FILED UNDER THAT PASS WORD"])
        return
    (order,) = found
    clerk.say(*order_lines(order))
    use = await clerk.ask(USES, opening=True)
    if use == "ISSUE":
        await _file(clerk, drawer, form.issued(order))
    elif use == "SUBORDINATE":
        begun = await clerk.ask(
            question("UNIT", "ONE THAT HAS A TASK IN PARAGRAPH 3", lambda line: form.derived(order, read_name(line)))
        )
        clerk.say(f"ITS MISSION: {begun.fields['mission']}")
        await _file(clerk, drawer, await _fill_in(clerk, begun, [FIELDS["maneuver"], FIELDS["fires"]], with_tasks=True))
    elif use == "REMOVE" and await clerk.ask(yes_or_no("REMOVE IT FOR GOOD")):
        await drawer.remove(order.name)
        clerk.say("REMOVED")


async def _write(clerk: Clerk, drawer: Drawer) -> None:
    form, name = await clerk.fixed_form([FORMS, question("NAME", "TO FILE IT UNDER", read_name)])
    if form in PLAN_SIDES and not drawer.locked:
        raise Refusal("A PLAN NEEDS A PASS WORD. QUIT, AND GIVE ONE")
    wanted = [
        one
        for one in FIELDS.values()
        if (one.key in PLAN_FIELDS if form in PLAN_SIDES else one.in_a_game or form == "FULL")
    ]
    clerk.say(f"TYPE {SKIP} TO SKIP A PART, AND ? TO LEARN WHAT IT WANTS")
    order = await _fill_in(clerk, Order(name, {}), wanted, with_tasks=form not in PLAN_SIDES)
    if side := PLAN_SIDES.get(form):
        clerk.say(*plan_help(side))
        order = replace(order, plan=Plan(name, side, tuple(await clerk.form(lambda parts: next_part(side, parts)))))
    await _file(clerk, drawer, order)


def _field_question(one: Field) -> Question[str]:
    def read(line: str) -> str:
        if line == SKIP and one.key == "mission":
            raise Refusal("EVERY ORDER HAS A MISSION")
        return "" if line == SKIP else read_words(line)

    return question(one.title, one.wants, read)


def _next_task(answers: list[Any]) -> Question[Any] | None:
    def read_unit(line: str) -> str:
        if line in (SKIP, "END"):
            return ""
        if len(answers) == 2 * MOST_TASKS or read_name(line) in answers[::2]:
            raise Refusal(f"ONE TASK FOR EACH UNIT, AND AT MOST {MOST_TASKS}. END ENDS THEM")
        return read_name(line)

    if len(answers) % 2:
        return question("ITS TASK", "THIS BECOMES ITS MISSION", read_words) if answers[-1] else None
    return question("SUBORDINATE, OR END", "A MAJOR UNIT THAT HAS A TASK", read_unit)


async def _fill_in(clerk: Clerk, begun: Order, wanted: list[Field], with_tasks: bool) -> Order:
    def next_question(answers: list[Any]) -> Question[Any] | None:
        if len(answers) < len(wanted):
            return _field_question(wanted[len(answers)])
        return _next_task(answers[len(wanted) :]) if with_tasks else None

    answers = await clerk.form(next_question)
    fields = {one.key: text for one, text in zip(wanted, answers, strict=False) if text}
    tasks = answers[len(wanted) :]
    return replace(begun, fields=begun.fields | fields, tasks=dict(zip(tasks[::2], tasks[1::2], strict=False)))


async def _file(clerk: Clerk, drawer: Drawer, order: Order) -> None:
    """It is printed first, so that it is not lost even if it cannot be filed."""
    clerk.say(*order_lines(order))
    taken = {one.name for one in (await drawer.orders())[0]}
    while order.name in taken and not await clerk.ask(yes_or_no("REPLACE THE ORDER OF THAT NAME")):
        name = await clerk.ask(question("ANOTHER NAME", "TO FILE IT UNDER", read_name))
        order = replace(order, name=name, plan=order.plan and replace(order.plan, name=name))
    await drawer.file(order)
    clerk.say(f"FILED AS: {order.name}")
