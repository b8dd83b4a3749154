"""The manual's facts about the tape."""

from pdp8.program import build

from tests.support.samples import ROOT


def test_the_memory_map_is_the_tapes_own():
    rows = "".join(f"| {part.address:04o} | {part.words:,} | {part.name} |\n" for part in build().memory_map)
    table = f"| Octal address | Words | Holds |\n|---|---|---|\n{rows}\n"
    assert table in (ROOT / "docs" / "pdp8.md").read_text(), f"docs/pdp8.md should have this table:\n{table}"
