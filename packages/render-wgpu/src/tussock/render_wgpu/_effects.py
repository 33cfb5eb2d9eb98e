"""Turns a pass that has effects into plain passes, which draw through textures of their own."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

import numpy as np

from tussock.draw import QUAD, Clip, Draw, Frame, Pass, QuadKind, Quads, Shading, Texture
from tussock.values import Color, Transform

_IN_PLACE = Transform()
_effects_of = attrgetter("effects")

Area = tuple[Texture, Clip]
"""A rectangle of a texture."""


class EffectDraw(Draw):
    """One pass of an effect, which replaces the pixels of its clip."""

    shader: Shading | None = None
    original: Area
    """The picture that the effect began with."""
    size: tuple[float, float]
    """The area's size in the game's units."""


class EffectTargets:
    """The textures that effects draw through. One is dropped after a frame that did not use it."""

    def __init__(self) -> None:
        self._used: dict[tuple[int, int, int], Texture] = {}
        self._spare: dict[tuple[int, int, int], Texture] = {}

    def passes_of(self, frame: Frame) -> list[Pass]:
        """Returns passes that draw the same as a frame's, and have no effects."""
        self._spare, self._used = self._used, {}
        passes: list[Pass] = []
        for each in frame.passes:
            size = each.target or frame
            if any(map(_effects_of, each.draws)):
                passes += self._split(each, size.width, size.height)
            else:
                passes.append(each)
        return passes

    def _split(self, each: Pass, width: int, height: int) -> Iterator[Pass]:
        marks = [at for at, draw in enumerate(each.draws) if draw.effects]
        whole, scene = (0, 0, width, height), self._take(width, height)
        kept = () if each.clear or not each.target else (_showing((each.target, whole), whole),)
        yield Pass(scene, each.clear or Color.TRANSPARENT, (*kept, *each.draws[: marks[0]]))
        for at, stop in zip(marks, [*marks[1:], len(each.draws)], strict=True):
            mark = each.draws[at]
            *passes, last = self._run(mark, scene)
            yield from passes
            draws, is_last = (last.draws[0], *each.draws[at + 1 : stop]), stop == len(each.draws)
            assert isinstance(draws[0], EffectDraw)
            read = draws[0].original[0], *draws[0].batch.textures
            if not is_last and scene not in read:
                # The rest of the picture can stay where it is.
                yield Pass(scene, None, draws)
                continue
            under = () if mark.clip == whole else (_showing((scene, whole), whole),)
            if is_last:
                yield each._replace(clear=Color.TRANSPARENT, draws=(*under, *draws))
            else:
                scene = self._take(width, height, scene, *read)
                yield Pass(scene, Color.TRANSPARENT, (*under, *draws))

    def _run(self, mark: Draw, scene: Texture) -> Iterator[Pass]:
        """Yields the passes of a draw's effects. The last draws in its clip, and has no target."""
        x, y, width, height = mark.clip
        _, _, ux, uy, vx, vy = mark.transform
        size = width / (math.hypot(ux, uy) or 1), height / (math.hypot(vx, vy) or 1)
        source, left = (scene, mark.clip), sum(map(len, mark.effects))
        for effect in mark.effects:
            original = source
            for shader in effect:
                target, clip = None, mark.clip
                if left := left - 1:
                    across, down = math.ceil(width * shader.scale), math.ceil(height * shader.scale)
                    target = self._take(across, down, scene, original[0], source[0])
                    clip, sx, sy = (0, 0, across, down), across / width, down / height
                    to_target = Transform(-x * sx, -y * sy, sx, 0, 0, sy)
                    shader = replace(shader, transform=to_target @ shader.transform)
                draw = EffectDraw(*_showing(source, clip))
                draw.shader, draw.original, draw.size = shader, original, size
                yield Pass(target, Color.TRANSPARENT, (draw,))
                source = target or scene, clip

    def _take(self, width: int, height: int, *busy: Texture) -> Texture:
        """Returns a texture of this size that is none of those still to be read."""
        for number in range(len(busy) + 1):
            key = width, height, number
            texture = self._used.get(key) or self._spare.get(key) or Texture(width, height, None)
            if texture not in busy:
                self._used[key] = texture
                break
        return texture


def _showing(area: Area, clip: Clip) -> Draw:
    return Draw(Quads(_stretched(area[1], clip), (area[0],)), 0, 1, _IN_PLACE, clip)


@lru_cache(maxsize=64)
def _stretched(source: Clip, clip: Clip) -> np.ndarray:
    x, y, width, height = clip
    quad = complex(x, y), width, height * 1j, source, Color.WHITE, 0, QuadKind.LINEAR, 0
    return np.array([quad], QUAD)
