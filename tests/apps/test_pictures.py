"""The gallery has a picture of every demo and example, and tools/pictures.py makes each one."""

import importlib
import re
from importlib.metadata import entry_points
from pathlib import Path

import pytest

from tussock.testing import Harness

ROOT = Path(__file__).parents[2]
APPS = [*ROOT.glob("apps/examples/*.py"), *ROOT.glob("apps/*/src")]


@pytest.fixture
def pictures(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    return importlib.import_module("tools.pictures")


def test_the_gallery_shows_and_links_to_every_demo_and_example():
    gallery = (ROOT / "docs/gallery.md").read_text(encoding="utf-8")
    expected = {
        (f"examples/{app.stem}", f"examples/{app.name}")
        if app.is_file()
        else (app.parent.name, f"{app.parent.name}/README.md")
        for app in APPS
    }
    rows = re.findall(r'src="images/(\S+)\.webp".*?\]\(\.\./apps/(\S+?)\)', gallery)
    assert set(rows) == expected


def test_the_pictures_are_those_that_the_script_makes_and_are_small(pictures):
    found = {path for path in (ROOT / "docs/images").rglob("*") if path.is_file()}
    assert found == set(map(pictures.path_of, pictures.PICTURES)), "Run: python -m tools.pictures"
    assert sum(path.stat().st_size for path in found) < 1_500_000


def test_every_demo_can_play_itself_and_delve_stops_before_a_fight():
    demos = {each.name: each.load() for each in entry_points(group="tussock.demos")}
    assert [name for name, demo in demos.items() if not hasattr(demo, "autoplay")] == []
    with Harness(demos["delve"].create()) as h:
        demos["delve"].autoplay(h)
        assert h.view().foes
