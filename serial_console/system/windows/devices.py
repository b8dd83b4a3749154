"""Serial ports, and other devices."""

import ctypes
import os
import re
import struct
import sys
import time
import winreg
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes.wintypes import DWORD, HANDLE
from typing import Any

from serial_console.system.windows.console import write_all
from serial_console.system.windows.files import BINARY
from serial_console.system.windows.kernel import POLL_SECONDS, call, handle_of, kernel32, write_file

assert sys.platform == "win32"

PORT_EXAMPLE = "COM3"
DEVICES = "\\\\.\\"
DEVICE = re.compile(r"(?:\\\\\.\\)?(COM[1-9][0-9]*|LPT[1-9]|NUL|CON|PRN|AUX):?|(\\\\\.\\(?![A-Z]:).+)", re.IGNORECASE)
SERIAL_PORTS_KEY = r"HARDWARE\DEVICEMAP\SERIALCOMM"
STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/stderr": 2, "CON": 1}
DCB_BYTES, DCB_DATA_BITS, DCB_PARITY, TIMEOUTS_BYTES = 28, 18, 19, 20
PUNCHED_AT_ONCE = 8  # Ctrl-C cannot interrupt a write, and these take under a second at 110 baud.
BREAK_RECEIVED = 0x10


def device_name(name: str) -> str:
    found = DEVICE.fullmatch(name)
    return (found[1] or found[2]).upper() if found else ""


def port_names() -> list[str]:
    """Every serial port that a driver has registered."""
    with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, SERIAL_PORTS_KEY) as key:
        _, count, _ = winreg.QueryInfoKey(key)
        return [str(winreg.EnumValue(key, number)[1]) for number in range(count)]
    return []


def is_plugged_in(port: str) -> bool:
    return port.removeprefix(DEVICES) in port_names()


def is_stream(name: str) -> bool:
    return name in STANDARD_STREAMS or bool(device_name(name))


def send(name: str, data: bytes, is_text: bool) -> None:
    device = device_name(name)
    if given := STANDARD_STREAMS.get(device or name):
        write_all(given, data)
        return
    with open(os.open(DEVICES + device.removeprefix(DEVICES), os.O_WRONLY | BINARY), "wb", buffering=0) as file:
        handle = handle_of(file.fileno())
        with _eight_bits(handle):
            for start in range(0, len(data), PUNCHED_AT_ONCE):
                write_file(handle, data[start : start + PUNCHED_AT_ONCE])


@contextmanager
def _eight_bits(handle: HANDLE) -> Iterator[None]:
    """Have a serial port send eight bits as they are, however long that takes. Its speed and flow control are kept."""
    before = ctypes.create_string_buffer(struct.pack("<I", DCB_BYTES), DCB_BYTES)
    if not kernel32.GetCommState(handle, before):
        yield  # It is some other device.
        return
    wanted = bytearray(before.raw)
    wanted[DCB_DATA_BITS], wanted[DCB_PARITY] = 8, 0
    call("SetCommState", handle, bytes(wanted))
    call("SetCommTimeouts", handle, bytes(TIMEOUTS_BYTES))
    try:
        yield
        kernel32.FlushFileBuffers(handle)
    finally:
        kernel32.SetCommState(handle, before)


def read_port(port: Any) -> bytes:
    """Read what has come to a pyserial port, or pause if nothing has. A BREAK comes as NUL, as it does on Linux."""
    errors, status = DWORD(), (DWORD * 3)()
    call("ClearCommError", HANDLE(port._port_handle), ctypes.byref(errors), status)
    _, waiting, _ = status
    data: bytes = port.read(waiting)
    if errors.value & BREAK_RECEIVED and 0 not in data:
        return data + b"\0"
    if not data:
        time.sleep(POLL_SECONDS)
    return data
