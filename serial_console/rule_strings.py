"""Reading rules as people give them, such as dawn=30."""

import argparse
from collections.abc import Iterable

from serial_console.problems import Problem, suggestion
from teletype.optional_rules import RULES

SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


def add_rule_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule", metavar="NAME=VALUE", action="append", default=[], help="change a rule; may be repeated"
    )


def parse_rules(texts: Iterable[str]) -> dict[str, str]:
    """The settings that differ from Bell's. Of two for one rule, the later stands."""
    settings = dict(map(parse_rule, texts))
    return {name: settings[name] for name, rule in RULES.items() if settings.get(name, rule.bells) != rule.bells}


def parse_rule(text: str) -> tuple[str, str]:
    name, _, given = (part.strip().lower() for part in text.partition("="))
    if name not in RULES:
        raise Problem(f"no rule is called '{name}'{suggestion(name, list(RULES))}: the rules are {', '.join(RULES)}")
    setting = SYNONYMS.get(given, given)
    if not RULES[name].accepts(setting):
        raise Problem(f"the rule {name} must be {RULES[name].allowed}, not '{given}'")
    return name, setting
