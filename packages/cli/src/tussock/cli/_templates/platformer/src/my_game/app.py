"""Creates the game. config.toml has its options."""

from tussock.game import Game
from tussock.scenegraph import Fresh, InputMap, Quit, Replace, SceneStack

from .level import Level


def create() -> Game:
    """Returns the game, ready to `run` or to hand to a test."""
    scenes = SceneStack(
        "level",
        scenes={"level": Fresh(Level)},
        edges={"level": {"restart": Replace("level", fade=0.4), "quit": Quit()}},
    )
    controls = InputMap.default().merge({"pause": ["Escape", "Pad.Start"]})
    return Game(scenes, input_map=controls, theme="pixel", pixel_art=True, window_size=(1280, 720))
