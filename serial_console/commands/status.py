"""`himmelbett status`: show a running kiosk's tables and lines."""

import argparse
import json
from pathlib import Path
from typing import Any

from serial_console.errors import Problem
from serial_console.kiosk import installation
from serial_console.kiosk.config import load_config
from serial_console.kiosk.status import ask_status
from serial_console.output import columns
from serial_console.saving.archive import add_state_argument, state_folder


class NotRunning(Problem):
    status = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", metavar="CONFIG", nargs="?", help="the kiosk's file, unless it is the installed one")
    add_state_argument(parser)
    parser.add_argument("--json", action="store_true", help="for scripts")


def run(options: argparse.Namespace) -> None:
    folders = _folders(options.config, options.state_dir)
    status = next(filter(None, map(ask_status, folders)), None)
    if not status:
        raise NotRunning(f"no kiosk is running with its state in {' or '.join(map(str, folders))}")
    print(json.dumps(status) if options.json else _for_people(status))


def _folders(config: str | None, state_dir: str | None) -> list[Path]:
    """List the folders in which the kiosk being asked about may keep its state."""
    if not config:
        return [state_folder(state_dir), *([] if state_dir else [installation.STATE])]
    folders = [load_config(config).state_dir]
    if installation.is_installed_config(config):
        with installation.own_home():
            folders.append(load_config(config).state_dir)
    return list(dict.fromkeys(folders))


def _for_people(status: dict[str, Any]) -> str:
    rows = [
        [table["name"], str(table["games"]), line["post"], line["place"], line["line"], line["activity"]]
        for table in status["tables"]
        for line in table["lines"]
    ]
    return f"{columns([['TABLE', 'GAMES', 'POST', 'PLACE', 'LINE', 'DOING'], *rows])}\nDisk: {status['disk']}"
