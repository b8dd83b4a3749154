"""Other programs."""

import ctypes
import functools
import os
import re
import struct
import sys
from collections.abc import Mapping, Sequence
from ctypes.wintypes import HANDLE

from serial_console.system.threads import Feeder, Reader
from serial_console.system.windows.kernel import READ_BYTES, call, kernel32

assert sys.platform == "win32"

SUSPENDED, NEW_PROCESS_GROUP = 0x4, 0x200
JOB_LIMITS = struct.Struct("@2qI2NINII6Q4N")  # The third field has the flags.
EXTENDED_LIMITS, KILL_ON_CLOSE = 9, 0x2000


class Program:
    """It is put in a job before it runs. Whatever it starts is then in the job too, and ends when that is closed."""

    def __init__(self, words: Sequence[str], environment: Mapping[str, str]) -> None:
        from subprocess import PIPE, Popen

        flags = SUSPENDED | NEW_PROCESS_GROUP
        process = Popen(words, 0, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, creationflags=flags)
        assert process.stdin and process.stdout and process.stderr
        self._process, self._job = process, HANDLE(kernel32.CreateJobObjectW(None, None))
        handle = HANDLE(process._handle)  # type: ignore[attr-defined]
        limits = JOB_LIMITS.pack(0, 0, KILL_ON_CLOSE, *[0] * 16)
        try:
            call("SetInformationJobObject", self._job, EXTENDED_LIMITS, limits, len(limits))
            call("AssignProcessToJobObject", self._job, handle)
        except OSError:
            process.kill()
            raise
        ctypes.WinDLL("ntdll").NtResumeProcess(handle)
        self._feeder, self._pipes = Feeder(process.stdin), (process.stdout, process.stderr)
        self._readers = [Reader(functools.partial(_read_to_end, pipe.fileno())) for pipe in self._pipes]
        self.input, self.output, self.errors = self._feeder.descriptor, *(one.descriptor for one in self._readers)

    @property
    def status(self) -> int | None:
        return self._process.poll()

    def close_input(self) -> None:
        self._feeder.close()

    def kill(self) -> None:
        kernel32.TerminateJobObject(self._job, 1)
        kernel32.CloseHandle(self._job)
        self._process.wait()
        self._feeder.close()
        for reader, pipe in zip(self._readers, self._pipes, strict=True):
            reader.close()
            pipe.close()


def _read_to_end(descriptor: int) -> bytes:
    if data := os.read(descriptor, READ_BYTES):
        return data
    raise EOFError


def split_command(command: str) -> list[str]:
    """A backslash is part of a path here, and only double quotes join words."""
    if command.count('"') % 2:
        raise ValueError("No closing quotation")
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|[^\s"])+', command)]
