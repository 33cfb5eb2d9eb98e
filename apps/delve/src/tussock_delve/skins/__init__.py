"""The three looks. They share their layout and text, and differ in pictures and colours."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tussock.game import Game
from tussock.scenegraph import Easel

from .brush import LOOKS, Brush


def in_every_look(paint: Callable[[Any, Brush], None]) -> Mapping[str, Callable[..., None]]:
    """A screen's skins, from one function that paints with any look's brush."""

    def skin(look: str, view: object, easel: Easel) -> None:
        paint(view, Brush(easel, look))

    return {look: partial(skin, look) for look in LOOKS}


def next_skin(game: Game) -> None:
    names = list(LOOKS)
    game.skin = names[(names.index(game.skin) + 1) % len(names) if game.skin in names else 1]
