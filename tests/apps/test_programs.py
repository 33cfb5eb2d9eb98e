"""Each demo runs as `python -m`."""

import importlib.util
from pathlib import Path

import pytest

from tussock.game import Game


@pytest.mark.parametrize(
    "package",
    ["tussock_arena", "tussock_delve", "tussock_ember", "tussock_garden", "tussock_meadow"],
)
def test_a_demo_runs_as_a_program(package, monkeypatch):
    started = []
    monkeypatch.setattr(Game, "run", lambda game: started.append(game.config.path.parent.name))
    # Not runpy: pytest's import hook, which an installed wheel's files get, cannot serve it.
    script = Path(importlib.util.find_spec(f"{package}.__main__").origin)
    exec(script.read_bytes(), {"__name__": "__main__", "__package__": package})
    assert started == [package]
