"""Debian's SIMH, worked through its own commands.

Its second Teletype is meant to be reached by telnet, on a port that it opens on every interface. So nothing is attached
here: keys are deposited in the keyboards' registers, and the printers' registers are examined between steps.
"""

import contextlib
import os
import re
import select
import shutil
import subprocess
import tty
from functools import cache

from tests.support.processes import PATIENCE_SECONDS, need

END = b"END-OF-ANSWER"
VALUE = re.compile(r"(?:^|\n)(?:[A-Z]+(?:\[0\])?|[0-7]+):\t([0-7]+)(?=\n)")


@cache
def _own_network():
    """No socket is opened, but where the system allows a network namespace, SIMH is kept in one all the same."""
    command = ["unshare", "--map-root-user", "--net"]
    allowed = shutil.which("unshare") and subprocess.run([*command, "true"], capture_output=True).returncode == 0
    return command if allowed else []


class Simh(contextlib.ExitStack):
    def __init__(self):
        super().__init__()
        command = [*_own_network(), need("pdp8")]
        # Commands come by a pipe of their own, since standard input is the PDP-8's keyboard. Only on a terminal does
        # SIMH print each answer at once.
        script, commands = os.pipe()
        self._answers, screen = os.openpty()
        tty.setraw(screen)
        self.callback(os.close, self._answers)
        self._commands = self.enter_context(open(commands, "w"))  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, f"/dev/fd/{script}"], stdin=subprocess.DEVNULL, stdout=screen, pass_fds=[script]
        )
        self.callback(self.process.wait)
        self.callback(self.process.kill)
        os.close(script)
        os.close(screen)
        self.do("set cpu 4k", "set cpu noeae")

    def do(self, *commands):
        """Returns what SIMH printed."""
        print(*commands, f"echo {END.decode()}", sep="\n", file=self._commands, flush=True)
        printed = b""
        while END not in printed[-100:]:
            assert select.select([self._answers], [], [], PATIENCE_SECONDS)[0], printed
            printed += os.read(self._answers, 65536)
        return printed.decode("latin-1")

    def values(self, *commands):
        """Returns the words that the commands examined."""
        return [int(value, 8) for value in VALUE.findall(self.do(*commands))]
