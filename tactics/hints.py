"""A machine player's reasons, in words."""

from tactics.players import mind

REASONS = {
    mind.PRESSING_ON: "NO FIGHTER SOUNDS CLOSE ENOUGH TO CHANGE THE PLAN FOR",
    mind.WAITING_FOR_DECOYS: "SOME STAY AT BASE, SO THAT THE WARNING DOES NOT TIME THE RAID",
    mind.DODGING: "A FIGHTER MAY BE WITHIN REACH OF BOMBER {number}, SO IT JINKS",
    mind.SHORT_OF_FUEL: "BOMBER {number} HAS NO FUEL TO SPARE, SO IT MUST PRESS ON",
    mind.CUTTING_OFF: "THAT COVERS WHERE BOMBER {number} IS LIKELIEST TO GO NEXT",
    mind.SWEEPING_BLIND: "THE UNSEEN BOMBERS MAY BE IN ROW {row}, SO SWEEP IT BLIND",
    mind.WATCHING: "NOTHING IS IN REACH YET, SO GET WHERE THE RAID MUST PASS",
}


def reason_text(reason: int, detail: int) -> str:
    return REASONS[reason].format(number=detail + 1, row=detail)
