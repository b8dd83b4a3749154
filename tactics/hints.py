"""A machine player's reasons, in words."""

from tactics.players import mind

REASONS = {
    mind.PRESSING_ON: "EVERY JINK COSTS FUEL AND GIVES HIM TIME, SO KEEP TO THE PLAN",
    mind.WAITING_FOR_DECOYS: "SOME STAY AT BASE, SO THAT THE WARNING DOES NOT TIME THE RAID",
    mind.DODGING: "A FIGHTER MAY BE WITHIN REACH OF BOMBER {number}, SO IT JINKS",
    mind.SHORT_OF_FUEL: "BOMBER {number} HAS NO FUEL TO SPARE, SO IT MUST PRESS ON",
    mind.COUNTERING: "RADAR MAY HAVE BOMBER {number}, SO HIDE IT AND THOSE NEAR IT",
    mind.CUTTING_OFF: "THAT COVERS WHERE BOMBER {number} IS LIKELIEST TO GO NEXT",
    mind.SWEEPING_BLIND: "THE UNSEEN BOMBERS MAY BE IN ROW {row}, SO SWEEP IT BLIND",
    mind.WATCHING: "NOTHING IS IN REACH YET, SO GET WHERE THE RAID MUST PASS",
}


def reason_text(reason: int, detail: int) -> str:
    return REASONS[reason].format(number=detail + 1, row=detail)
