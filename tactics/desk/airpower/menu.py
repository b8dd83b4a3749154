"""Choosing between one attack and a whole battle."""

from tactics.desk.airpower.battle import fight_battle
from tactics.desk.airpower.dialogue import single_attack
from tactics.desk.questions import Desk, one_of

MENU = one_of("ATTACK IS ONE BY AN AIRCRAFT. BATTLE KEEPS A WHOLE BATTLE", "ATTACK", "FLAK", "BATTLE")


async def converse(desk: Desk) -> None:
    job = await desk.ask(MENU, opening=True)
    await (fight_battle(desk) if job == "BATTLE" else single_attack(desk, flak=job == "FLAK"))
