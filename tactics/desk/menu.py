"""The desk itself: which aid, and then that aid until the typist leaves it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from tactics.desk import matrix, straddle
from tactics.desk.airpower import battle
from tactics.desk.airpower import dialogue as airpower
from tactics.desk.battleboard import dialogue as boards
from tactics.desk.orders import dialogue as orders
from tactics.desk.questions import Clerk, Leave, one_of
from teletype.conversation import Back

AUTHORS = {
    "ORDERS": "OPERATIONS ORDERS, BY STEPHEN B. PATRICK",
    "AIRPOWER": "AIRPOWER, BY JAY RICHARDSON",
    "STRADDLE": "THE STRADDLE TABLE, BY JAY RICHARDSON",
    "BATTLEBOARD": "THE BATTLEBOARD, BY ROBERT KEITH",
    "MATRIX": "ZERO-SUM GAMES, BY PAUL F. DUBOIS",
}
MENU = replace(one_of("TYPE THE FIRST LETTER OF AN AID, OR QUIT", *AUTHORS), help=list(AUTHORS.values()))
AIR_MENU = one_of("ATTACK IS ONE BY AN AIRCRAFT. BATTLE KEEPS A WHOLE BATTLE", "ATTACK", "FLAK", "BATTLE")


async def hold_desk(clerk: Clerk, cabinet: orders.Cabinet) -> None:
    clerk.say("THE DESK OF THE UMPIRE. TYPE ? FOR HELP, AND QUIT TO LEAVE")
    with suppress(Leave):
        while True:
            with suppress(Back):
                await run_aid(await clerk.ask(MENU, opening=True), clerk, cabinet)


async def run_aid(name: str, clerk: Clerk, cabinet: orders.Cabinet) -> None:
    aids: dict[str, Callable[[Clerk], Awaitable[None]]] = {
        "ORDERS": lambda clerk: orders.converse(clerk, cabinet),
        "AIRPOWER": _airpower,
        "STRADDLE": straddle.converse,
        "BATTLEBOARD": boards.converse,
        "MATRIX": matrix.converse,
    }
    clerk.say(f"{AUTHORS[name]}. QUIT LEAVES")
    with suppress(Leave):
        while True:
            with suppress(Back):
                await aids[name](clerk)


async def _airpower(clerk: Clerk) -> None:
    job = await clerk.ask(AIR_MENU, opening=True)
    await (battle.fight_battle(clerk) if job == "BATTLE" else airpower.single_attack(clerk, flak=job == "FLAK"))
