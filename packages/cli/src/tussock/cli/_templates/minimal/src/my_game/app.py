"""Creates the game. config.toml has its options."""

from tussock.game import Game

from .nodes import Bee


def create() -> Game:
    """Returns the game, ready to `run` or to hand to a test."""
    return Game(Bee(x=480, y=270))
