"""The only way out of the referee: one report for each side."""

from firmware import core_map as at
from firmware.core_map import MESSAGE_WORDS, READERS, Words


def begin_report(report: Words) -> None:
    report[at.MESSAGE_COUNT] = 0


def say(report: Words, message: int, first: int, second: int, third: int) -> None:
    address = at.MESSAGES + report[at.MESSAGE_COUNT] * MESSAGE_WORDS
    report[address] = message
    report[address + 1] = first
    report[address + 2] = second
    report[address + 3] = third
    report[at.MESSAGE_COUNT] += 1


def finish_report(core: Words, side: int, report: Words) -> None:
    """Copy out the words that the core map lets this side read."""
    for address in range(len(core)):
        report[address] = core[address] if READERS[address] & side else 0
    report[at.FRESH] = 1
