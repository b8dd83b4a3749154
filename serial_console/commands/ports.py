"""`himmelbett ports`: list the serial adapters, and the terminals that each can drive."""

import argparse
import os

from serial.tools import list_ports

from serial_console.lines.adapters import CHIPS, driver_of, is_absent, shortcoming, stable_name
from teletype.terminal.profiles import PROFILES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Use the by-path name in a seat: it stays the same as long as the adapter is in the same socket."


def run(options: argparse.Namespace) -> None:
    ports = sorted(port for port in list_ports.comports() if not is_absent(port.device))
    print("\n\n".join(_describe(port.device, port.description) for port in ports) or _nothing_found())


def _describe(device: str, description: str) -> str:
    driver = driver_of(device)
    faults = {name: shortcoming(driver, profile, profile.baud) for name, profile in PROFILES.items()}
    facts = {"device": device + ("" if description == "n/a" else f" ({description})"), "driver": driver or "unknown"}
    facts["drives"] = ", ".join(name for name in faults if not faults[name])
    if driver not in CHIPS:
        facts["drives"] = "not known for this driver; try himmelbett linetest"
    elif unfit := [name for name in faults if faults[name]]:
        facts["not"] = f"{', '.join(unfit)}: {faults[unfit[-1]]}"
    if not os.access(device, os.R_OK | os.W_OK):
        facts["access"] = "denied: sudo usermod -aG dialout $USER, then log in again"
    return "\n".join([stable_name(device), *(f"  {name:7}{fact}" for name, fact in facts.items())])


def _nothing_found() -> str:
    return (
        "No serial ports found. If an adapter is plugged in, see whether brltty has seized it (sudo dmesg | tail).\n"
        "The seats pty and listen:PORT need no hardware."
    )
