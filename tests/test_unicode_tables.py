import runpy
from pathlib import Path

import pytest

UCD = Path("/usr/share/unicode")
TOOL = Path(__file__).parents[1] / "tools/unicode_tables.py"


def test_the_committed_tables_are_what_the_tool_makes():
    if not (UCD / "Scripts.txt").exists():
        pytest.skip("needs system package: unicode-data")
    if not (UCD / "Scripts.txt").read_text(encoding="utf-8").startswith("# Scripts-15.0."):
        pytest.skip("the tables are Unicode 15.0's, and the installed database is not")
    tool = runpy.run_path(str(TOOL))
    made = tool["files"](UCD)
    assert len(made) == 5
    for name, text in made.items():
        assert (tool["TARGET"] / name).read_text(encoding="utf-8") == text, name
