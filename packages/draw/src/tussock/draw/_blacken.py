"""Turns draws black, so that they cover what they did and add no colour."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

import numpy as np

from tussock.values import Color

from ._arrays import join_quads
from ._frame import Draw
from ._quads import Blend, Quads

_BLACK_SHADE = """
fn shade(pixel: Pixel) -> vec4f { return vec4f(vec3f(0.0), shade_in_color(pixel).a); }
"""


def blacken(draws: Iterable[tuple[Draw, bool]]) -> Iterator[Draw]:
    """Yields the draws, in black where they are paired with True. What multiplies still does.

    Neighbours that differ in nothing else become one draw.
    """
    for _, group in groupby(draws, _setup_of):
        run, is_black = zip(*group, strict=True)
        first: Draw = run[0]
        if first.blend == Blend.MULTIPLY or True not in is_black:
            yield from run
        elif isinstance(batch := first.batch, Quads) and (len(run) > 1 or _multiplies(first)):
            quads = join_quads([batch.array[each.start : each.stop].tobytes() for each in run])
            chosen = np.repeat(is_black, [each.stop - each.start for each in run])
            quads["color"][chosen & (quads["blend"] != Blend.MULTIPLY.value), :3] = 0
            yield Draw(Quads(quads, batch.textures), 0, len(quads), *first[3:])
        else:
            yield _in_black(first)


def _setup_of(pair: tuple[Draw, bool]) -> object:
    """Returns a key that is equal for draws that can be joined."""
    draw = pair[0]
    return (draw.batch, draw[3:]) if type(draw.batch) is Quads and not draw.shader else object()


def _multiplies(draw: Draw) -> bool:
    """Returns whether some quads of a draw with no shader multiply, so that a tint will not do."""
    if draw.shader or not isinstance(draw.batch, Quads):
        return False
    return Blend.MULTIPLY in draw.batch.array["blend"][draw.start : draw.stop].tobytes()


def _in_black(draw: Draw) -> Draw:
    black = Draw(*draw)._replace(tint=Color(0, 0, 0, draw.tint.a))
    shader = draw.shader
    return black.shaded(replace(shader, text=_black_wgsl(shader.text))) if shader else black


@lru_cache(maxsize=64)
def _black_wgsl(text: str) -> str:
    """Returns a shader that has another's alpha, since it may ignore a black tint."""
    return re.sub(r"\bfn\s+shade\b", "fn shade_in_color", text) + _BLACK_SHADE
