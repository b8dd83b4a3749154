"""`himmelbett matrix`: solve a zero-sum game from a file, and show the working."""

import argparse
import json
from fractions import Fraction

from serial_console.errors import Problem
from serial_console.output import columns, harmless
from serial_console.text_files import read_text
from tactics.matrix.reading import read_table
from tactics.matrix.solver import solve
from tactics.matrix.table import BadMatrix
from tactics.matrix.working import DUBOIS_ROUNDS, asterisk_rows, working_lines

MOST_BYTES = 256 * 1024
MOST_ROUNDS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="what the columns pay the rows; - is standard input")
    parser.add_argument("--json", action="store_true", help="only the value and the mixes, for scripts")
    parser.add_argument("--asterisks", action="store_true", help="add Dubois's table of asterisks, corrected")
    parser.add_argument("--as-printed", action="store_true", help="add the table as he printed it, with its mistake")
    parser.add_argument("--rounds", metavar="N", type=int, default=DUBOIS_ROUNDS, help="of that table; default 10")


def run(options: argparse.Namespace) -> None:
    if not 1 <= options.rounds <= MOST_ROUNDS:
        raise Problem(f"--rounds must be from 1 to {MOST_ROUNDS}")
    try:
        table = read_table(read_text("/dev/stdin" if options.file == "-" else options.file, "matrix", MOST_BYTES))
    except BadMatrix as fault:
        raise Problem(f"{options.file}: {fault}") from None
    solution = solve(table.matrix)
    if options.json:
        mixes = {"rows": list(map(_spelled, solution.rows)), "columns": list(map(_spelled, solution.columns))}
        print(json.dumps({"value": _spelled(solution.value), **mixes}))
        return
    if table.title:
        print(harmless(table.title))
    rows = [[name, *map(str, row)] for name, row in zip(table.rows, table.matrix, strict=True)]
    print(columns([["", *table.columns], *rows]), "", *map(harmless, working_lines(table, solution)), sep="\n")
    if options.asterisks or options.as_printed:
        how = "as printed, which stars the wrong extremes" if options.as_printed else "corrected"
        print(f"\nAsterisks, {how}. The running row is on the left, and the running column on the right.")
        print(columns(asterisk_rows(table, options.rounds, options.as_printed)))


def _spelled(number: Fraction) -> str:
    return f"{number.numerator}/{number.denominator}"
