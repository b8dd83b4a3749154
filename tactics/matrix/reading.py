"""Reading a matrix as people save or type it. Where there are two readings it refuses, and names the line."""

import csv
import math
import re
import shlex
import string
from dataclasses import dataclass
from fractions import Fraction

MOST_STRATEGIES = 60
MOST_DIGITS = 40
MOST_COMMON_DIGITS = 30
SIGNS = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2044": "/", "\u202f": " ", "\u2009": " "})
NUMBER = re.compile(r"[+-]?([0-9]+/[0-9]+|([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?)")
GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,[0-9]+")
LOOKS_NUMERIC = re.compile(r"[-+(\s]*[0-9][-+0-9.,/%()\s]*|[-+]?(inf|nan)", re.IGNORECASE)
RULE = re.compile(r"[-=_+|:\s]*|```\w*")
SUMMARY = re.compile(
    r"(grand |row |col(umn|\.)? )?(totals?|sum|minim(um|a)|maxim(um|a))|(row|col\w*\.?) (min|max)", re.IGNORECASE
)
CAPTIONS = ("table", "game", "matrix", "example", "figure", "fig.", "problem", "case")


class BadMatrix(Exception):
    pass


@dataclass(frozen=True)
class Table:
    matrix: list[list[Fraction]]
    rows: list[str]
    columns: list[str]
    title: str = ""

    @classmethod
    def of(
        cls,
        matrix: list[list[Fraction]],
        rows: list[str] | None = None,
        columns: list[str] | None = None,
        title: str = "",
    ) -> "Table":
        if max(len(matrix), len(matrix[0])) > MOST_STRATEGIES:
            raise BadMatrix(f"a matrix may be at most {MOST_STRATEGIES} by {MOST_STRATEGIES}")
        scale = 1
        for entry in (entry for row in matrix for entry in row):
            if (scale := math.lcm(scale, entry.denominator)) * max(Fraction(1), abs(entry)) > 10**MOST_COMMON_DIGITS:
                raise BadMatrix(f"over a common denominator the entries may have at most {MOST_COMMON_DIGITS} digits")
        letters = [first + second for first in ("", "A", "B") for second in string.ascii_uppercase]
        rows = [name or str(number) for number, name in enumerate(rows or [""] * len(matrix), 1)]
        return cls(matrix, rows, columns or letters[: len(matrix[0])], title)


@dataclass(frozen=True)
class Line:
    number: int
    cells: list[str]

    def fault(self, text: str) -> BadMatrix:
        return BadMatrix(f"line {self.number}: {text}")


def read_number(cell: str) -> Fraction | None:
    """None if it is a label."""
    text = re.sub(r"^([+-]) +| +(?=/)|(?<=/) +", r"\1", cell.translate(SIGNS))
    if GROUPED.fullmatch(text) and DECIMAL_COMMA.fullmatch(text):
        raise BadMatrix(f"{cell} may mean {text.replace(',', '')} or {text.replace(',', '.')}: write one of those")
    text = (
        text.replace(",", "")
        if GROUPED.fullmatch(text)
        else text.replace(",", ".")
        if DECIMAL_COMMA.fullmatch(text)
        else text
    )
    if not NUMBER.fullmatch(text):
        if LOOKS_NUMERIC.fullmatch(text):
            raise BadMatrix(f"'{cell[:30]}' is not a number such as -2, 0.5 or 1/3")
        return None
    if sum(map(str.isdigit, text)) > MOST_DIGITS:
        raise BadMatrix(f"a number may have at most {MOST_DIGITS} digits")
    if re.search("/0+$", text):
        raise BadMatrix(f"{cell} divides by zero")
    return Fraction(text)


def read_table(text: str) -> Table:
    numbered = [(number, line) for number, line in enumerate(text.split("\n"), 1) if not line.lstrip().startswith("#")]
    numbered = [(number, line.partition(" #")[0]) for number, line in numbered if not RULE.fullmatch(line)]
    lines = _trimmed(_split(numbered))
    if len(lines) > MOST_STRATEGIES + 20 or any(len(line.cells) > 2 * MOST_STRATEGIES for line in lines):
        raise BadMatrix(f"a matrix may be at most {MOST_STRATEGIES} by {MOST_STRATEGIES}")
    first = next((at for at, line in enumerate(lines) if _is_row(line, lines[at:])), None)
    if first is None:
        raise BadMatrix("it holds no row of numbers")
    above, body = lines[:first], lines[first:]
    names, matrix = zip(*map(_read_row, body), strict=True)
    for line, name, row in zip(body, names, matrix, strict=True):
        if len(row) != len(matrix[0]):
            raise line.fault(f"it has {len(row)} numbers, but line {body[0].number} has {len(matrix[0])}")
        if bool(name) != bool(names[0]):
            raise (line if name else body[0]).fault(f"'{name or names[0]}' is no number, and other rows have no label")
    columns = _column_labels(above[-1], len(matrix[0]), bool(names[0])) if above else None
    if above and not above[-1].cells[0] and not names[0] and len(above[-1].cells) == len(matrix[0]) > 1:
        # Under an empty corner, the first number of each row is its label.
        names, matrix, columns = (
            tuple(str(row[0]) for row in matrix),
            tuple(row[1:] for row in matrix),
            above[-1].cells[1:],
        )
    for line, name in [*zip(body, names, strict=True), *((above[-1], name) for name in columns or ())]:
        if SUMMARY.fullmatch(name):
            raise line.fault(f"'{name}' looks like a summary, not a strategy: remove it, or rename it")
    title = " ".join(cell for line in above[: len(above) - bool(columns)] for cell in line.cells if cell)
    return Table.of(list(matrix), list(names), columns, title)


def _split(numbered: list[tuple[int, str]]) -> list[Line]:
    """The last line decides the separator, since a title may hold any of them."""
    last = numbered[-1][1] if numbered else ""
    numbered = [
        (number, re.sub(r"[\[\]]", " ", line) if "[" in last else line)
        for number, line in numbered
        if not re.fullmatch("sep=.", line)
    ]
    if len(numbered) == 1 and all(len(part.split()) > 1 for part in numbered[0][1].strip(" ;").split(";")):
        numbered = [(numbered[0][0], part) for part in numbered[0][1].split(";")]  # As in 2 1; 3 0
        last = numbered[0][1]
    last = last.strip().rstrip(";") if " " in last.strip() else last
    separator = next((one for one in ";|\t," if one in re.sub('"[^"]*"', "", last)), " ")
    if separator == "," and re.search("[0-9] +[-+]?[0-9]", last) and ", " not in last:
        separator = " "  # The commas are inside the numbers.
    if separator == "\t" and len({line.count("\t") for _, line in numbered if re.search("\t[-+]?[0-9]", line)}) > 1:
        # A spreadsheet gives each row as many tabs. These were typed, to line things up.
        numbered = [(number, re.sub("\t+", "\t", line)) for number, line in numbered]
    return [Line(number, _cells(number, line, separator)) for number, line in numbered]


def _cells(number: int, line: str, separator: str) -> list[str]:
    try:
        if separator == " ":
            line = line.rstrip().rstrip(";")
            return (
                shlex.split(line.replace("'", "\u2019")) if line.count('"') % 2 == 0 and '"' in line else line.split()
            )
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    except (csv.Error, ValueError) as error:
        raise BadMatrix(f"line {number}: {error}") from None
    if separator != "\t":
        return cells
    # Tabs typed by hand are only white space, and may be mixed with spaces.
    return [
        word
        for cell in cells
        for word in (cell.split() if all(map(NUMBER.fullmatch, cell.split())) and cell else [cell])
    ]


def _trimmed(lines: list[Line]) -> list[Line]:
    """Without a spreadsheet's empty rows, and the empty columns around and between the numbers."""
    lines = [line for line in lines if any(line.cells)]
    used = {at for line in lines for at, cell in enumerate(line.cells) if cell}
    kept = [Line(line.number, [cell for at, cell in enumerate(line.cells) if at in used]) for line in lines]
    for line in kept:
        while not line.cells[-1]:
            line.cells.pop()
    return kept


def _is_number(cell: str) -> bool:
    return bool(LOOKS_NUMERIC.fullmatch(cell.translate(SIGNS)) or NUMBER.fullmatch(cell.translate(SIGNS)))


def _is_row(line: Line, onward: list[Line]) -> bool:
    """A line above the rows is a title or column labels, even with a number in it, as in `Table 3`."""
    count, wanted = (sum(map(_is_number, one.cells)) for one in (line, onward[-1]))
    if not count or (len(onward) > 1 and not line.cells[0] and onward[-1].cells[0]):
        return False
    words = len(line.cells) - count
    labelled = not _is_number(onward[-1].cells[0])
    if labelled and line.cells == [str(number + 1) for number in range(wanted)]:
        return False
    if not words or _is_number(line.cells[0]):
        return count > words or (count == words and len(line.cells) == wanted)
    if not labelled:
        # As wide as the rows and mostly numbers, it is a row with a slip in it.
        return len(line.cells) == wanted and count >= words and line.cells[0].lower() not in CAPTIONS
    return count > 1 or (count == wanted and _is_number(line.cells[-1]))


def _read_row(line: Line) -> tuple[str, list[Fraction]]:
    cells = line.cells
    start = next((at for at, cell in enumerate(cells) if _is_number(cell)), len(cells))
    row = []
    for cell in cells[start:]:
        try:
            entry = read_number(cell)
        except BadMatrix as fault:
            raise line.fault(str(fault)) from None
        if entry is None:
            raise line.fault(f"'{cell[:30]}' is not a number" if cell else "a cell is empty")
        row.append(entry)
    return " ".join(cells[:start]).strip(": "), row


def _column_labels(line: Line, width: int, rows_are_labelled: bool) -> list[str] | None:
    cells = line.cells[1:] if len(line.cells) == width + 1 and (rows_are_labelled or not line.cells[0]) else line.cells
    return cells if len(cells) == width and all(cells) else None
