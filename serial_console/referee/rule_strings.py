"""Reading rules as people give them, such as dawn=30."""

import argparse
from collections.abc import Iterable

from serial_console.errors import Problem, suggestion
from teletype.game.rules import PRESETS, RULES

SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


def add_rule_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule", metavar="NAME=VALUE", action="append", default=[], help="change a rule; may be repeated"
    )


def parse_rules(texts: Iterable[str]) -> dict[str, str]:
    """Return the settings that differ from Bell's.

    If a rule is given twice, the later setting wins. A rule that is given by name overrides a preset.
    """
    settings = dict(parse_rule(piece) for text in texts for piece in text.split(","))
    settings = PRESETS[settings.pop("preset", "1942")] | settings
    return {name: settings[name] for name, rule in RULES.items() if settings.get(name, rule.bells) != rule.bells}


def parse_rule(text: str) -> tuple[str, str]:
    name, _, given = (part.strip().lower() for part in text.partition("="))
    if name == "preset":
        if given not in PRESETS:
            raise Problem(f"the preset must be {' or '.join(PRESETS)}, not '{given}'")
        return name, given
    if name not in RULES:
        known = [*RULES, "preset"]
        raise Problem(f"no rule is called '{name}'{suggestion(name, known)}: the rules are {', '.join(known)}")
    setting = SYNONYMS.get(given, given)
    if not RULES[name].accepts(setting):
        raise Problem(f"the rule {name} must be {RULES[name].allowed}, not '{given}'")
    return name, setting
