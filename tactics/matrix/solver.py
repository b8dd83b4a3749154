"""The value of a game and a best mix for each side, in fractions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

Matrix = Sequence[Sequence[Fraction]]


@dataclass(frozen=True)
class Solution:
    value: Fraction
    rows: list[Fraction]
    columns: list[Fraction]


def solve(matrix: Matrix) -> Solution:
    """Solve by the simplex method. Pivoting in whole numbers keeps each division exact, with no fractions to reduce."""
    height, width = len(matrix), len(matrix[0])
    scale = math.lcm(*(entry.denominator for row in matrix for entry in row))
    shift = 1 - min(map(min, matrix)) * scale  # With every entry positive, so is the value.
    table = [[*(int(entry * scale + shift) for entry in row), 1] for row in matrix] + [[-1] * width + [0]]
    # Variables 0 to width - 1 are the columns' weights, and the rest are the rows'.
    across, down = list(range(width)), list(range(width, width + height))
    divisor, stalled = 1, False
    while improving := [column for column in range(width) if table[-1][column] < 0]:
        # The steepest column is quickest, but only Bland's rule is sure to get out of a tie.
        column = min(improving, key=across.__getitem__ if stalled else table[-1].__getitem__)
        limits = [row for row in range(height) if table[row][column] > 0]
        row = min(limits, key=lambda row: (Fraction(table[row][-1], table[row][column]), down[row]))
        stalled = table[row][-1] == 0
        divisor = _pivot(table, row, column, divisor)
        across[column], down[row] = down[row], across[column]

    total = table[-1][-1]
    weights = {name: table[-1][at] for at, name in enumerate(across) if name >= width}
    weights |= {name: table[at][-1] for at, name in enumerate(down) if name < width}
    mixes = [Fraction(weights.get(name, 0), total) for name in range(width + height)]
    return Solution((Fraction(divisor, total) - shift) / scale, mixes[width:], mixes[:width])


def _pivot(table: list[list[int]], row: int, column: int, divisor: int) -> int:
    pivot_row = table[row]
    pivot = pivot_row[column]
    for at, line in enumerate(table):
        if at != row:
            factor = line[column]
            table[at] = [
                (entry * pivot - factor * other) // divisor for entry, other in zip(line, pivot_row, strict=True)
            ]
            table[at][column] = -factor
    pivot_row[column] = divisor
    return pivot
