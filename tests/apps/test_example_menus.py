"""The examples that have menus, on each of their screens and in each language."""

import runpy
import subprocess
import sys
from itertools import chain
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "apps" / "examples"


def game_menu(h):
    for name in ("Settings", "Back", "Quit"):
        h.activate(name)
        yield


def skill_bar(h):
    h.keys("1 2 3")
    yield
    h.join()
    yield


def split_menus(h):
    h.keys("Enter C")
    pad = h.join()
    h.join()
    pad.tap("X")
    h.focus("Cherry tree", pad.player)
    yield
    h.activate("Name", pad.player)
    yield


def widgets(h):
    for theme in ("Default", "Wooden"):
        assert h.game.translator.gettext(theme) in h.texts()
        for name in ("Hive", "Days", "Day 12", "Reset", "Keep it", "Settings"):
            h.activate(name)
            yield
        h.focus("Theme")
        h.keys("Left")


def radial_menu(h):
    h.press("Space")
    h.step()
    for name in ("Flower", "Berries", "Tree", "Bunny"):
        h.focus(name)
        yield


def rebinding(h):
    for strokes in ("Enter", "S", "Escape", "Escape"):
        h.keys(strokes)
        yield


def rich_text(h):
    for _ in range(3):
        h.keys("Enter")
        yield


TOURS = (rich_text, game_menu, skill_bar, split_menus, widgets, radial_menu, rebinding)


@pytest.mark.parametrize("tour", TOURS)
def test_no_text_overflows_in_english_arabic_or_the_pseudo_locale(harness, tour):
    h = harness(runpy.run_path(str(EXAMPLES / f"{tour.__name__}.py"))["create"](), locale="ar")
    h.step()
    assert any("\u0627" <= letter <= "\u064a" for letter in "".join(h.texts()))
    for _ in chain([None], tour(h)):
        assert [*h.overflows(), *h.overflows("en"), *h.overflows("pseudo")] == []


def test_their_catalog_passes_the_strict_check_and_says_who_translated_it():
    command = [sys.executable, "-c", "from tussock.cli import main; main()", "i18n", "status"]
    command += ["--strict", "--locales=ui_translations", "--exclude=localization.py"]
    command += ["--exclude=rich_text.py"]
    result = subprocess.run(
        command, cwd=EXAMPLES, capture_output=True, encoding="utf-8", errors="replace"
    )
    assert result.returncode == 0, result.stdout + result.stderr
    catalog = EXAMPLES / "ui_translations" / "ar" / "LC_MESSAGES" / "messages.po"
    assert "# Model-translated." in catalog.read_text(encoding="utf-8")
