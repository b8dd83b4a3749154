"""himmelbett status"""

import argparse
import json
from pathlib import Path
from typing import Any

from serial_console.kiosk.config import load_config
from serial_console.kiosk.status import ask_status
from serial_console.problems import Problem, columns, harmless
from serial_console.saving.archive import add_state_argument, state_folder

INSTALLED_STATE = Path("/var/lib/himmelbett")


class NotRunning(Problem):
    status = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", metavar="CONFIG", nargs="?", help="the kiosk's file, unless it is the installed one")
    add_state_argument(parser)
    parser.add_argument("--json", action="store_true", help="for scripts")


def run(options: argparse.Namespace) -> None:
    folders = [load_config(options.config).state_dir if options.config else state_folder(options.state_dir)]
    if not options.config and not options.state_dir:
        folders.append(INSTALLED_STATE)
    status = next(filter(None, map(ask_status, folders)), None)
    if not status:
        raise NotRunning(f"no kiosk is running with its state in {' or '.join(map(str, folders))}")
    print(json.dumps(status) if options.json else _for_people(status))


def _for_people(status: dict[str, Any]) -> str:
    rows = [
        [table["name"], str(table["games"]), line["post"], line["place"], line["line"], line["activity"]]
        for table in status["tables"]
        for line in table["lines"]
    ]
    return f"{columns([['TABLE', 'GAMES', 'POST', 'PLACE', 'LINE', 'DOING'], *rows])}\nDisk: {harmless(status['disk'])}"
