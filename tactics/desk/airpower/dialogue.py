"""Jay Richardson's Airpower, one attack at a time."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from tactics.desk.airpower import tables
from tactics.desk.airpower.attack import Attack, odds_lines, read_targets, read_weapons, resolve
from tactics.desk.airpower.tables import AIRCRAFT, BOMBS
from tactics.desk.measures import measure
from tactics.desk.questions import ROLLING, Desk, question, yes_or_no
from teletype.conversation import Question, choose, listed

NATION = question(
    "NATION", f"WHOSE AIRCRAFT: {listed(list(tables.NATIONS))}", lambda line: choose(line, list(tables.NATIONS))
)
ATTACKING = yes_or_no("IS IT BOMBING OR STRAFING")
ENGINES = yes_or_no("HAS IT TWO OR MORE ENGINES")
TARGET_HELP = (listed(tables.TARGETS), "A HEAVY-GUN IS 88MM OR MORE, AND A LIGHT-GUN 20 TO 75MM")


def weapons_question(flak: bool) -> Question[dict[str, int]]:
    def read_flak(line: str) -> dict[str, int]:
        return Attack(read_weapons(line), {AIRCRAFT: 1}, flak=True).check().weapons

    if flak:
        return question("GUNS", "WHAT ATTACKS, AS IN 2 20MM, 1 88MM", read_flak, listed(list(tables.FLAK)))
    return question(
        "WEAPONS", "WHAT ATTACKS, AS IN 2 20MM, 4 7.9MM, OR DIVE BOMBER", read_weapons, listed(tables.WEAPONS)
    )


def targets_question(weapons: dict[str, int]) -> Question[dict[str, int]]:
    wants = "WHAT IS ATTACKED, AS IN TANK OR 6 MEN. AN ATTACK BOMBER MAY HAVE A LIST"
    return question("TARGET", wants, lambda line: Attack(weapons, read_targets(line)).check().targets, *TARGET_HELP)


def _inches(line: str) -> Fraction | None:
    return None if line == "-" else measure(line, "IN", "THE RANGE")


async def ask_range(desk: Desk, attack: Attack) -> Attack:
    if set(attack.weapons) & set(BOMBS):
        return attack
    if attack.flak:
        wants = "HOW FAR THE GUN FIRES BY THE LAND RULES, IN INCHES, OR - TO SKIP"
        attack = replace(attack, ground_range=await desk.ask(question("GROUND RANGE OF THE GUN", wants, _inches)))
        if attack.ground_range is None:
            return attack
    wants = "INCHES TO THE TARGET, OR - TO SKIP. AN AIRCRAFT MUST FACE IT"
    return await desk.ask(
        question("RANGE IN INCHES", wants, lambda line: replace(attack, inches=_inches(line)).check())
    )


async def carry_out(desk: Desk, attack: Attack) -> int | None:
    """How many were destroyed, or None if only the odds were wanted."""
    thrower = desk.thrower(await desk.ask(ROLLING))
    lines, destroyed = await resolve(attack, thrower) if thrower else (odds_lines(attack), None)
    desk.say(*lines)
    return destroyed


async def single_attack(desk: Desk, flak: bool) -> None:
    def next_question(answers: list[Any]) -> Question[Any] | None:
        if not answers:
            return weapons_question(flak)
        questions: list[Question[Any]] = [] if flak else [targets_question(answers[0])]
        if flak or (len(answers) > 1 and AIRCRAFT in answers[1]):
            questions += [NATION, ENGINES, ATTACKING]
        return next(iter(questions[len(answers) - 1 :]), None)

    weapons, *answers = await desk.form(next_question)
    attack = Attack(weapons, {AIRCRAFT: 1} if flak else answers.pop(0), flak)
    if answers:
        attack = replace(attack, nation=answers[0], engines=1 + answers[1], attacking=answers[2])
    await carry_out(desk, await ask_range(desk, attack))
