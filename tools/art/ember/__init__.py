"""Ember's sprites, tiles, skies and rooms."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from .. import aseprite
from . import creatures, hero, maps, props
from .paint import CREAM, FIRE, ROCK, Picture, blank


def _sheet(animations: Mapping[str, Sequence[Picture]], milliseconds: int = 90) -> bytes:
    arrays = {name: [np.asarray(each) for each in frames] for name, frames in animations.items()}
    return aseprite.animated(arrays, milliseconds=milliseconds)


def _loop(name: str, draw: Callable[[int], Picture], count: int, milliseconds: int = 90) -> bytes:
    return _sheet({name: [draw(n) for n in range(count)]}, milliseconds)


def files() -> dict[str, Picture | str | bytes]:
    """Returns each file, by its path from the game's media folder."""
    pixel, pen = blank(1, 1)
    pen.point((0, 0), "#ffffff")
    return {
        **maps.files(),
        **{f"hero_{seat + 1}.aseprite": hero.sheet(seat) for seat in range(2)},
        "keeper.aseprite": _loop("idle", creatures.keeper, 8, 200),
        "beetle.aseprite": _loop("walk", creatures.beetle, 4, 120),
        "bat.aseprite": _loop("fly", creatures.bat, 6, 70),
        "moth.aseprite": _sheet(creatures.moth_animations(), 80),
        "checkpoint.aseprite": _sheet(props.bowl(1)),
        "beacon.aseprite": _sheet(props.bowl(3)),
        "torch.aseprite": _loop("burn", props.torch, 6),
        "spark.aseprite": _loop("spin", props.spark, 6, 110),
        "dust.aseprite": _loop("pulse", props.dust, 2),
        "hero_face.png": hero.portrait(0),
        "keeper_face.png": creatures.keeper(0).crop((5, 1, 29, 25)),
        "moth_face.png": creatures.moth(0, 1, 0).crop((36, 18, 60, 42)),
        "heart.png": props.heart((FIRE[0], "#f0504c", CREAM[1])),
        "heart_lost.png": props.heart(ROCK[1:4]),
        "spark.png": props.spark(0),
        "crate.png": props.crate(),
        "crystal.png": props.crystal(),
        "gate.png": props.gate(),
        "lift.png": props.lift(),
        "logo.png": props.logo(),
        "pixel.png": pixel,
        "plank.png": props.plank(),
        "sign.png": props.sign(),
    }
