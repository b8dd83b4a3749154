"""Errors that the operator must put right, and the words for their causes."""

import difflib
from collections.abc import Sequence


class Problem(Exception):
    """Something the operator must put right. It is told in one line, and ends the program."""

    status = 2


def cause(error: BaseException) -> str:
    return (getattr(error, "strerror", None) or str(error) or type(error).__name__).rstrip(".")


def suggestion(word: str, known: Sequence[str]) -> str:
    close = difflib.get_close_matches(word, known, n=1)
    return f" (did you mean {close[0]}?)" if close else ""
