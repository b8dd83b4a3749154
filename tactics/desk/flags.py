"""The desk's aids from flags, for scripts. Each has a function that adds its flags, and one that answers them."""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from serial_console.errors import Problem, harmless, warn
from serial_console.saving.archive import state_folder
from serial_console.saving.order_store import Cabinet
from serial_console.saving.record import SIDES_BY_WORD
from serial_console.text_files import write_text
from tactics.desk import straddle
from tactics.desk.airpower import attack as air_attack
from tactics.desk.airpower.tables import AIRCRAFT, NATIONS, TARGETS, WEAPONS
from tactics.desk.battleboard import cutting
from tactics.desk.battleboard.leapfrog import MOST_SHIPS, Floor, read_course
from tactics.desk.dice import Dice, Throw, Thrower, read_throw
from tactics.desk.measures import measure
from tactics.desk.orders import form
from tactics.desk.orders.form import FIELDS, MOST_TASKS, Order, order_lines, read_name, read_words
from tactics.matrix.reading import read_table
from tactics.matrix.solver import solve
from tactics.matrix.table import BadMatrix
from tactics.matrix.working import working_lines
from teletype.game.plans import read_plan

PASS_WORD_VARIABLE = "HIMMELBETT_PASS_WORD"


def _require(options: Namespace, *names: str) -> None:
    if missing := [f"--{name.replace('_', '-')}" for name in names if getattr(options, name) is None]:
        raise Problem(f"desk {options.aid} also needs {' and '.join(missing)}")


def _add_dice(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--odds", action="store_true", help="print the exact chance, and throw nothing")
    either.add_argument("--rolls", metavar="N,N", help="your own throws of two dice, as totals, in order")


@asynccontextmanager
async def _thrower(options: Namespace) -> AsyncIterator[Thrower | None]:
    if options.rolls is None:
        yield None if options.odds else Dice(options.dice_seed).throw
        return
    throws = [read_throw(word) for word in re.split(r"[\s,]+", options.rolls.strip(" ,"))]

    async def next_throw(purpose: str) -> Throw:
        if not throws:
            raise Problem(f"--rolls needs another throw, {purpose.lower()}")
        return throws.pop(0)

    yield next_throw
    if throws:
        warn(f"not needed from --rolls: {', '.join(map(str, throws))}")


def _add_airpower(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--attack", metavar="WEAPONS", help=f"{', '.join(WEAPONS).lower()}; or such as '2 20mm, 4 7.9mm'"
    )
    parser.add_argument("--guns", metavar="N", type=int, help="so many of that gun")
    parser.add_argument("--target", metavar="TARGETS", help=f"{', '.join(TARGETS).lower()}; or such as '6 men'")
    parser.add_argument("--range", metavar="INCHES")
    parser.add_argument("--flak", action="store_true", help="the guns are on the ground")
    parser.add_argument("--ground-range", metavar="INCHES", help="of a flak gun, by the land rules")
    parser.add_argument(
        "--nation", type=str.lower, choices=[name.lower() for name in NATIONS], help="of an aircraft target"
    )
    parser.add_argument("--engines", metavar="N", type=int, choices=range(1, 9), help="of an aircraft target")
    parser.add_argument("--bombing", "--strafing", action="store_true", help="the aircraft target is doing either")
    _add_dice(parser)


async def _airpower(options: Namespace) -> list[str]:
    _require(options, "attack", *["target"] * (not options.flak))
    weapons = air_attack.read_weapons(
        options.attack if options.guns is None else f"{max(0, options.guns)} {options.attack}"
    )
    attack = air_attack.Attack(weapons, air_attack.read_targets(options.target or AIRCRAFT), options.flak)
    if AIRCRAFT not in attack.targets and (options.nation or options.engines or options.bombing):
        raise Problem("--nation, --engines and --bombing describe an aircraft that is the target")
    inches, ground_range = (
        text and measure(text, "IN", "A RANGE") for text in (options.range or None, options.ground_range or None)
    )
    attack = replace(attack, inches=inches, ground_range=ground_range, attacking=options.bombing)
    attack = replace(attack, nation=(options.nation or "other").upper(), engines=options.engines or 1).check()
    async with _thrower(options) as thrower:
        return (await air_attack.resolve(attack, thrower))[0] if thrower else air_attack.odds_lines(attack)


def _add_straddle(parser: ArgumentParser) -> None:
    parser.add_argument("--range", metavar="YARDS")
    parser.add_argument("--move", metavar="INCHES", help="the target's last")
    parser.add_argument("--secondary-range", metavar="YARDS", help="if that battery has another target")
    parser.add_argument("--secondary-move", metavar="INCHES")
    _add_dice(parser)


async def _straddle(options: Namespace) -> list[str]:
    secondary = options.secondary_range is not None or options.secondary_move is not None
    _require(options, "range", "move", *["secondary_range", "secondary_move"] * secondary)
    given = [(options.range, options.move), *[(options.secondary_range, options.secondary_move)] * secondary]
    salvos = [straddle.Salvo(straddle.read_range(yards), straddle.read_move(move)) for yards, move in given]
    async with _thrower(options) as thrower:
        return await straddle.fire(salvos, thrower)


def _add_battleboard(parser: ArgumentParser) -> None:
    parser.add_argument("--cut", action="store_true", help="print the measurements of Keith's own board")
    parser.add_argument("--sheet", metavar="WxH", help="use the largest board that fits, such as 24x36 or 594x841mm")
    parser.add_argument("--regular", action="store_true", help="a regular hexagon, not his proportions")
    parser.add_argument("--svg", metavar="FILE", help="draw a full-size template")
    parser.add_argument("--laid", metavar="'2 NE 1'", action="append", help="where a board lies; may be repeated")
    parser.add_argument("--ship", metavar="'1 10E 3S'", action="append", help="its board and place; may be repeated")
    parser.add_argument("--course", help="a point such as NNE, or degrees")


async def _battleboard(options: Namespace) -> list[str]:
    keiths = f"{cutting.KEITHS_WIDTH} BY {cutting.KEITHS_HEIGHT}"
    floor = Floor(cutting.read_sheet(options.sheet or keiths, options.regular))
    if options.svg:
        write_text(options.svg, cutting.template_svg(floor.board))
    if not (options.ship or options.laid or options.course):
        return cutting.cutting_list(floor.board)
    _require(options, "ship", "course")
    if len(options.ship) > MOST_SHIPS:
        raise Problem(f"give at most {MOST_SHIPS} ships")
    for text in options.laid or ():
        floor.lay(text)
    return floor.leapfrog(list(map(floor.read_ship, options.ship)), read_course(options.course))


def _add_matrix(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--row", metavar="'2 1'", action="append", help="its numbers, parted by spaces; may be repeated"
    )


async def _matrix(options: Namespace) -> list[str]:
    try:
        table = read_table("\n".join(options.row))
    except BadMatrix as fault:
        raise Problem(re.sub(r"\bline (?=[0-9])", "row ", str(fault))) from None
    return list(map(harmless, working_lines(table, solve(table.matrix))))


def _add_orders(parser: ArgumentParser) -> None:
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--new", metavar="NAME", help="write and file an order from the flags below")
    job.add_argument("--find", metavar="WORDS", help="print one, by name or by the enemy course that it assumes")
    job.add_argument("--list", action="store_true")
    job.add_argument("--remove", metavar="NAME")
    parser.add_argument(
        "--pass-word", metavar="WORD", help=f"or set {PASS_WORD_VARIABLE}, which other users cannot see"
    )
    parser.add_argument("--subordinate", metavar="UNIT", help="with --find: derive and file his order")
    parser.add_argument("--issue", action="store_true", help="with --find: file that OPLAN as an OPORD")
    parser.add_argument("--replace", action="store_true", help="an order of the same name")
    parser.add_argument("--task", metavar="UNIT=TASK", action="append", help="may be repeated")
    for side, parts in (
        ("bomber", "each bomber, as '5 3 2H 11E'"),
        ("fighter", "the grids and each fighter, as '2 4 5 NEWS'"),
    ):
        parser.add_argument(f"--{side}-plan", metavar="PARTS", help=f"{parts}, parted by semicolons")
    for one in FIELDS.values():
        parser.add_argument(f"--{one.key}", metavar="TEXT", help=one.wants.lower())


async def _orders(options: Namespace) -> list[str]:
    drawer = await Cabinet(state_folder(options.state_dir))(options.pass_word or os.environ.get(PASS_WORD_VARIABLE, ""))
    orders, troubles = await drawer.orders()
    for trouble in troubles:
        warn(trouble.lower())
    names = [order.name for order in orders]
    if options.list:
        return [order.summary for order in orders] or ["NOTHING IS FILED UNDER THAT PASS WORD"]
    if options.remove is not None:
        if read_words(options.remove) not in names:
            raise Problem(f"no order is called {options.remove} under that pass word")
        await drawer.remove(read_words(options.remove))
        return ["REMOVED"]
    order = _found_order(options, orders) if options.find is not None else _new_order(options)
    if options.new or options.subordinate or options.issue:
        if order.plan and not drawer.locked:
            raise Problem("a plan needs --pass-word, so that an opponent cannot call it up")
        if order.name in names and not options.replace:
            raise Problem(f"an order is already called {order.name}: add --replace, or choose another name")
        await drawer.file(order)
    return list(order_lines(order))


def _found_order(options: Namespace, orders: list[Order]) -> Order:
    found = form.find(orders, read_words(options.find))
    if len(found) != 1:
        fault = (
            f"several match: {', '.join(order.name for order in found)}"
            if found
            else "none matches under that pass word"
        )
        raise Problem(f"no one order is found by '{options.find}': {fault}")
    order = form.issued(found[0]) if options.issue else found[0]
    return form.derived(order, read_name(options.subordinate)) if options.subordinate else order


def _new_order(options: Namespace) -> Order:
    if options.new is None:
        raise Problem("desk orders needs --new, --find, --list or --remove")
    _require(options, "mission")
    name, pairs = read_name(options.new), [text.partition("=") for text in options.task or ()]
    if not all(equals for _, equals, _ in pairs):
        raise Problem("give each --task as UNIT=TASK")
    tasks = {read_name(unit): read_words(task) for unit, _, task in pairs}
    if not len(pairs) == len(tasks) <= MOST_TASKS:
        raise Problem(f"give one task for each unit, and at most {MOST_TASKS}")
    plans = [
        read_plan(name, side, text.strip("; ").split(";"))
        for word, side in SIDES_BY_WORD.items()
        if (text := getattr(options, f"{word}_plan"))
    ]
    if len(plans) > 1:
        raise Problem("an order carries a plan for one side only")
    fields = {key: read_words(text) for key in FIELDS if (text := getattr(options, key)) is not None}
    return Order(name, fields, tasks, plans[0] if plans else None)


AIDS: dict[str, tuple[Callable[[ArgumentParser], None], Callable[[Namespace], Coroutine[Any, Any, list[str]]]]] = {
    "orders": (_add_orders, _orders),
    "airpower": (_add_airpower, _airpower),
    "straddle": (_add_straddle, _straddle),
    "battleboard": (_add_battleboard, _battleboard),
    "matrix": (_add_matrix, _matrix),
}
