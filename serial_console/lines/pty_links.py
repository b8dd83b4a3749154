"""Links to ptys. A pty's number goes to the next window that opens, so an old link may lead to a stranger's."""

import os
import re
import stat
import time

USUAL_MODES = (0o600, 0o620)


def is_pty(path: str) -> bool:
    return bool(re.fullmatch(r"/dev/(pts/|ttys)\d+", path))


def is_stale(link: os.stat_result, pty: os.stat_result) -> bool:
    """Whether the link is older than the pty that it leads to, and so was made for another.

    Reading, writing and chmod each move one of a pty's three times, so the earliest is nearest to when it was made.
    They may all have moved if it has been given an unusual mode, and then somebody means it to be shared.
    """
    made = min(pty.st_atime_ns, pty.st_mtime_ns, pty.st_ctime_ns)
    return not made <= link.st_ctime_ns <= time.time_ns() and stat.S_IMODE(pty.st_mode) in USUAL_MODES
