"""Every app and example survives a little random play, and replays it to the same checksums."""

import importlib
import runpy
from pathlib import Path

import pytest

from tussock.testing import Harness

APPS = {"arena": 900, "delve": 1500, "garden": 1200, "meadow": 700}
EXAMPLES = sorted((Path(__file__).parents[2] / "apps" / "examples").glob("*.py"))
CROWDED = ("bunnymark", "ecs_boids")


def play_and_replay(create, ticks, seed, folder):
    games = []

    def create_and_keep():
        games.append(create())
        return games[-1]

    if crash := Harness.find_crash(create_and_keep, ticks, seed=seed):
        pytest.fail(f"{crash}\nIts replay: {crash.replay.save(folder / 'crash.replay')}")
    longest = max((game.recording() for game in games), key=lambda replay: replay.ticks)
    assert longest.ticks > ticks / 4
    with Harness.replay(create, longest.save(folder / "run.replay")) as again:
        assert again.recording().ticks == longest.ticks


@pytest.mark.parametrize("name", APPS)
def test_an_app_survives_random_play_and_replays_it(name, tmp_path):
    play_and_replay(importlib.import_module(f"tussock_{name}.app").create, APPS[name], 0, tmp_path)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_survives_random_play_and_replays_it(path, tmp_path):
    def create():
        example = runpy.run_path(str(path))
        return example["create"]() if "create" in example else example["app"]

    ticks = 30 if path.stem in CROWDED else 200
    play_and_replay(create, ticks, sum(path.stem.encode()), tmp_path)
