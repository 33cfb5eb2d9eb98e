"""`tussock check` passes on every app, and reads real sounds."""

import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tussock.cli import main

EXAMPLES = Path(__file__).parents[2] / "apps" / "examples"


@pytest.fixture
def check(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    return lambda *arguments: CliRunner().invoke(main, ["check", "--strict", *map(str, arguments)])


@pytest.mark.parametrize(
    ("demo", "locale", "reached"),
    [
        ("arena", "ru", "ar, de, ja, ru"),
        ("delve", "de", "in de, pseudo, from 11 of 11 named scenes"),
        ("ember", "de", "2 of 2 named scenes"),
        ("garden", "en", "2 of 2 named scenes"),
        ("meadow", "de", "2 of 3 named scenes"),
    ],
)
def test_a_demo_passes(check, demo, locale, reached):
    result = check(demo, "--locale", locale, *["--pseudo"] * ("pseudo" in reached))
    assert result.exit_code == 0, result.output
    assert reached in result.output


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_an_example_passes(check, example):
    result = check(example, "--keys", "")
    assert result.exit_code == 0, result.output


def test_a_sound_that_is_cut_off_is_found(check, tmp_path):
    (tmp_path / "media").mkdir()
    shutil.copy(EXAMPLES / "media/coin.wav", tmp_path / "media")
    (tmp_path / "media/day.ogg").write_bytes((EXAMPLES / "media/day.ogg").read_bytes()[:9000])
    (tmp_path / "game.py").write_text("from tussock.game import App\napp = App()")
    result = check(tmp_path / "game.py")
    assert "day.ogg: error: " in result.output
    assert result.output.endswith("1 error, 0 warnings.\n")
