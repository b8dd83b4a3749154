"""The operate instructions, 7000 to 7777, whose bits each ask for one small action on the registers.

The link and accumulator are held as one number of 13 bits, so that a carry complements the link by itself.
"""

LINK = 0o10000
WORD = 0o7777
BOTH = LINK | WORD


def group_1(instruction: int, lac: int) -> int:
    """Clear, complement, increment and rotate, in that order."""
    if instruction & 0o200:  # CLA
        lac &= LINK
    if instruction & 0o100:  # CLL
        lac &= WORD
    if instruction & 0o040:  # CMA
        lac ^= WORD
    if instruction & 0o020:  # CML
        lac ^= LINK
    if instruction & 0o001:  # IAC
        lac = (lac + 1) & BOTH
    rotation = instruction & 0o016
    if not rotation:
        return lac
    if rotation == 0o004:  # RAL
        return (lac << 1 | lac >> 12) & BOTH
    if rotation == 0o006:  # RTL
        return (lac << 2 | lac >> 11) & BOTH
    if rotation == 0o010:  # RAR
        return (lac >> 1 | lac << 12) & BOTH
    if rotation == 0o012:  # RTR
        return (lac >> 2 | lac << 11) & BOTH
    if rotation == 0o002:  # BSW
        return lac & LINK | (lac & 0o77) << 6 | (lac >> 6) & 0o77
    return lac  # DEC left a rotation both ways undefined, and the models differ.


def group_2_skips(instruction: int, lac: int) -> bool:
    """Test the conditions, any one of which is enough. Bit 8 reverses the answer."""
    met = (
        (instruction & 0o100 and lac & 0o4000)  # SMA
        or (instruction & 0o040 and not lac & WORD)  # SZA
        or (instruction & 0o020 and lac & LINK)  # SNL
    )
    return not met if instruction & 0o010 else bool(met)


def group_3(instruction: int, lac: int, mq: int) -> tuple[int, int]:
    """Move words to and from MQ, which every 8/E has. The other bits need the extended arithmetic option."""
    if instruction & 0o200:  # CLA
        lac &= LINK
    old_mq = mq
    if instruction & 0o020:  # MQL
        mq, lac = lac & WORD, lac & LINK
    if instruction & 0o100:  # MQA
        lac |= old_mq
    return lac, mq
