"""A recorded game told again, a turn to a page. The first page is the set-up."""

from collections.abc import Iterator
from itertools import groupby

from firmware import layout as at
from firmware.codes import BOMBER, FIGHTER
from teletype.chronicle import Chronicle, Frame
from teletype.maps import ALL_ROWS, map_lines
from teletype.notation import SIDE_NAMES, square_text
from teletype.orders import order_text
from teletype.wording import report_lines


def referee_turns(chronicle: Chronicle, rows: range = ALL_ROWS) -> Iterator[list[str]]:
    """As in Bell's Fig. 2: the board once the bombers have moved, what radar made of it, and the fighters' reply."""
    for turn, group in groupby(chronicle.frames, lambda frame: frame.board[at.TURN]):
        frames = list(group)
        if not turn:
            grids = " AND ".join(map(square_text, frames[-1].board.grids)) or "NOT PLACED"
            yield [f"(SET-UP. GRIDS {grids})", *map_lines(frames[-1].board, key=True), *_resignation(frames[-1])]
            continue
        lines = [f"(TURN {turn})"]
        for frame in frames:
            if frame.move.words is None:
                lines += _resignation(frame)
                continue
            lines.append(f"({SIDE_NAMES[frame.move.side]} ORDERS {order_text(frame.move)})")
            if frame.move.side == BOMBER:
                lines += map_lines(frame.board, key=False, rows=rows)
            lines += _news(frame)
        yield lines


def _resignation(frame: Frame) -> list[str]:
    return [] if frame.move.words else [f"(THE {SIDE_NAMES[frame.move.side]} RESIGNS)", *_news(frame)]


def _news(frame: Frame) -> list[str]:
    """What either side was told, once each, and the Fighter's last so that a result comes at the end."""
    to_fighter = report_lines(frame.reports[FIGHTER])
    to_bomber = report_lines(frame.reports[BOMBER]) if BOMBER in frame.reports else []
    return [line for line in to_bomber if line not in to_fighter and " " in line] + to_fighter
