"""himmelbett kiosk"""

import argparse
import contextlib
import os
import resource

from serial_console import loop
from serial_console.kiosk.config import Config, load_config
from serial_console.kiosk.hall import Hall
from serial_console.kiosk.status import serving_status
from serial_console.kiosk.systemd import keep_watchdog_fed, notify
from serial_console.problems import announce, warn

DESCRIPTORS = 4096  # pyserial takes five for a port.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", metavar="CONFIG", help="a TOML file; docs/kiosk.md lists its keys")
    parser.add_argument("--check", action="store_true", help="check the file, and open no line")


def run(options: argparse.Namespace) -> None:
    config = load_config(options.config)
    if options.check:
        _report_on(config, options.config)
        return
    with contextlib.suppress(OSError, ValueError):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(DESCRIPTORS, hard)), hard))
    loop.run(_serve(config))


def _report_on(config: Config, path: str) -> None:
    for table in config.tables:
        for spec in table.seats.values():
            if spec.kind == "device" and not os.path.exists(spec.address):
                warn(f"table {table.name}: {spec.address} is not plugged in. The kiosk will wait for it")
    announce(f"{path} is good: {len(config.tables)} table{'s' * (len(config.tables) > 1)}, state in {config.state_dir}")


async def _serve(config: Config) -> None:
    hall = Hall(config)
    async with serving_status(config.state_dir, hall.status), loop.running(keep_watchdog_fed()):
        await hall.run(ready=lambda: notify("READY=1"))
