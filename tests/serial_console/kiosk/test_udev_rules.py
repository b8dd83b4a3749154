"""Our udev rules leave udev's list of programs alone. `make boot-test` tries them under a real udev."""

import re

import pytest

from tests.support.samples import ROOT

RULE_FILES = sorted((ROOT / "serial_console").rglob("*.rules"))
KEY = re.compile(r'\s*(\w+)(?:\{[^}]*\})?\s*(==|!=|[-+:]?=)\s*e?"(?:\\.|[^"\\])*"\s*,?')


def assigned_keys(text):
    """A rule that cannot be read whole is an error, so that no assignment can hide in it."""
    lines = "\n".join(line for line in text.splitlines() if not line.lstrip().startswith("#"))
    rules = lines.replace("\\\n", "")
    assert not KEY.sub("", rules).strip()
    return {key for key, operator in KEY.findall(rules) if operator not in ("==", "!=")}


def test_no_rule_of_ours_assigns_run():
    assert RULE_FILES
    for path in RULE_FILES:
        assert "RUN" not in assigned_keys(path.read_text()), path.name


@pytest.mark.parametrize("ending", ['RUN="/bin/true"', 'RUN+="x"', 'RUN{builtin} := "x"', '\\\n  RUN{program}-="x"'])
def test_every_form_of_assigning_run_is_noticed(ending):
    assert assigned_keys(f'# A comment.\nSUBSYSTEM=="usb", ENV{{A}}="#", {ending}\n') == {"ENV", "RUN"}
