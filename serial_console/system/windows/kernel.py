"""Calling the kernel, which the other modules here all do."""

import ctypes
import msvcrt
import sys
from ctypes.wintypes import DWORD, HANDLE
from typing import Any

assert sys.platform == "win32"

POLL_SECONDS = 0.005
READ_BYTES = 4096


kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
kernel32.CreateFileW.restype = kernel32.CreateJobObjectW.restype = HANDLE


def call(function: str, *arguments: Any) -> None:
    if not getattr(kernel32, function)(*arguments):
        raise ctypes.WinError(ctypes.get_last_error())


def handle_of(descriptor: int) -> HANDLE:
    return HANDLE(msvcrt.get_osfhandle(descriptor))


def write_file(handle: HANDLE, data: bytes) -> None:
    count = DWORD()
    while data:
        call("WriteFile", handle, data, len(data), ctypes.byref(count), None)
        data = data[count.value :]
