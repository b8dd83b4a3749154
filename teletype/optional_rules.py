"""The rules that may be changed: each one's name, range, word of core and explanation."""

from collections.abc import Mapping
from dataclasses import dataclass

from firmware import layout as at
from firmware.layout import Words
from teletype.view import View


@dataclass(frozen=True)
class Rule:
    name: str
    address: int
    bells: str  # Its setting in Bell's game.
    explanation: tuple[str, ...]  # {} stands for the setting.
    words: tuple[str, ...] = ()  # Settings with names. Each is kept in core as its place in this list.
    numbers: range = range(0)

    @property
    def allowed(self) -> str:
        numbers = [f"{self.numbers[0]} to {self.numbers[-1]}"] if self.numbers else []
        return " or ".join([*numbers, *self.words])

    def accepts(self, setting: str) -> bool:
        return setting in self.words or setting in map(str, self.numbers)

    def to_core(self, setting: str) -> int:
        return self.words.index(setting) if setting in self.words else int(setting)

    def setting(self, view: View) -> str:
        word = view[self.address]
        return self.words[word] if word < len(self.words) else str(word)


RULES = {
    rule.name: rule
    for rule in (
        Rule(
            "dawn",
            at.DAWN,
            "off",
            ("THE FIGHTER WINS IF THE BOMBER HAS NOT WON BY MOVE {}.",),
            ("off",),
            range(1, 1000),
        ),
    )
}


def load_rules(core: Words, settings: Mapping[str, str]) -> None:
    for name, setting in settings.items():
        core[RULES[name].address] = RULES[name].to_core(setting)


def _changed(view: View) -> list[tuple[Rule, str]]:
    return [(rule, rule.setting(view).upper()) for rule in RULES.values() if rule.setting(view) != rule.bells]


def rules_in_force(view: View) -> list[str]:
    """With a space for the equals sign, which five-bit machines may lack."""
    return [f"({rule.name.upper()} {setting})" for rule, setting in _changed(view)]


def explanations(view: View) -> list[str]:
    return [line.format(setting) for rule, setting in _changed(view) for line in rule.explanation]
