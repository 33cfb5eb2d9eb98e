"""Creates the game. config.toml has its options."""

from tussock.game import Game
from tussock.scenegraph import InputMap

from .screens import Warehouse


def create() -> Game:
    """Returns the game, ready to `run` or to hand to a test."""
    return Game(Warehouse(), input_map=InputMap({"undo": ["Backspace", "Pad.X"]}))
