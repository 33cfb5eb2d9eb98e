"""The game's wiring: its scenes, and the edges between them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussock.game import Game
from tussock.scenegraph import Fresh, InputMap, Quit, Replace, SceneStack

from .screens import GardenScreen, TitleScreen

if TYPE_CHECKING:
    from tussock.testing import Harness


def create() -> Game:
    """The game, ready to `run` or to hand to a Harness. config.toml has its options."""
    scenes = SceneStack(
        "title",
        scenes={"title": TitleScreen, "garden": Fresh(GardenScreen)},
        edges={
            "title": {"start": "garden", "quit": Quit()},
            "garden": {"again": Replace("garden", fade=0.4), "leave": "title"},
        },
    )
    return Game(scenes, input_map=InputMap({"next_skin": ["Tab", "Pad.Y"]}))


def autoplay(harness: Harness) -> None:
    """Plants four plots, and loses one of them to the crow."""
    harness.keys("Enter Enter Right Enter Right Enter Right Enter")
    harness.wait(0.5)
