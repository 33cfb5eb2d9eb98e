"""Applies light maps, and spares the draws that are unlit.

Blending is linear, so a picture is the sum of two: one in which the unlit things are black, and one
in which all the others are. The light map multiplies the first, and the second is then added.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tussock.values import Color, Rect, Transform

from ._blacken import blacken
from ._clips import pixels_in
from ._console.cells import Cells
from ._frame import Draw, Pass
from ._image import RenderTarget
from ._pixel_art.grid import GridClip, clip_like, target_clip
from ._quads import QUAD, Blend, Clip, QuadKind, Quads
from ._shaders.shader import Unlit
from ._texture import MAX_TEXTURE_SIZE, Texture


def light_map_draw(light_map: RenderTarget, clip: Clip) -> Draw:
    """Returns the draw that multiplies a clip by a light map, which takes no shader in force."""
    whole = 0, 0, *light_map.size
    return _picture(light_map.texture, whole, light_map.kind, clip, Blend.MULTIPLY).shaded(None)


def spare_unlit(
    draws: tuple[Draw, ...],
    light_maps: dict[object, RenderTarget],
    size: tuple[int, int],
    passes: list[Pass],
) -> tuple[Draw, ...]:
    """Returns a target's draws with no unlit one darkened, and adds the passes for that."""
    if max(size) > MAX_TEXTURE_SIZE or not any(draw.unlit for draw in draws):
        return draws
    done: list[Draw] = []
    for draw in draws:
        if (light_map := light_maps.get(draw.batch)) is not None:
            area = target_clip(draw.clip)
            under = (at for at, each in enumerate(done) if each.unlit and _touches(each, area))
            if (first := next(under, None)) is not None:
                glow = light_map._glow
                is_taken = any(each.target is glow for each in passes)
                if glow is None or (glow.width, glow.height) != size or is_taken:
                    glow = light_map._glow = Texture(*size, None)
                covering = done[first:]
                passes.append(
                    Pass(glow, Color.TRANSPARENT, tuple(blacken(_glow_draws(covering, area))))
                )
                added = _picture(glow, area, QuadKind.NEAREST, area, Blend.ADD)
                done[first:] = *blacken(_scene_draws(covering, area)), draw
                draw = added.shaded(Unlit().shading(Transform()))
        done.append(draw)
    return tuple(done)


def _glow_draws(draws: list[Draw], area: Clip) -> Iterator[tuple[Draw, bool]]:
    """Yields the draws that touch an area, each with whether it is lit, and so to be black."""
    for draw in draws:
        if _touches(draw, area) and not draw.effects:
            if isinstance(draw.batch, Cells):  # The frame lists each console once.
                draw = draw._replace(batch=replace(draw.batch, console=None))
            yield draw, not draw.unlit


def _scene_draws(draws: list[Draw], area: Clip) -> Iterator[tuple[Draw, bool]]:
    """Yields draws or parts of them, each with whether it is unlit and inside an area."""
    for draw in draws:
        clip = draw.clip
        if not (draw.unlit and (inside := _overlap(target_clip(clip), area))):
            yield draw, False
        elif inside == target_clip(clip):
            yield draw, True
        else:
            if type(clip) is GridClip:
                inside = pixels_in(clip.grid.placed.inverse().bounds(Rect(*inside)), clip)
            for part in (inside, *_around(inside, clip)):
                if part[2] and part[3]:
                    yield draw._replace(clip=clip_like(clip, part)), part is inside


def _picture(texture: Texture, source: Clip, kind: int, clip: Clip, blend: Blend) -> Draw:
    """Returns a draw that fills a clip with part of a texture."""
    x, y, width, height = clip
    quad = complex(x, y), width, height * 1j, source, Color.WHITE, 0, kind, 0
    batch = Quads(np.array([quad], QUAD), (texture,))
    return Draw(batch, 0, 1, Transform(), clip, Color.WHITE, blend)


def _touches(draw: Draw, area: Clip) -> bool:
    return _overlap(target_clip(draw.clip), area) is not None


def _overlap(a: Clip, b: Clip) -> Clip | None:
    if a == b:
        return a
    x, y = max(a[0], b[0]), max(a[1], b[1])
    width, height = min(a[0] + a[2], b[0] + b[2]) - x, min(a[1] + a[3], b[1] + b[3]) - y
    return (x, y, width, height) if width > 0 and height > 0 else None


def _around(inner: Clip, outer: Clip) -> list[Clip]:
    """Returns the parts of a clip that are outside a smaller one."""
    (x, y, width, height), (left, top, across, down) = inner, outer
    return [
        (left, top, across, y - top),
        (left, y + height, across, top + down - y - height),
        (left, y, x - left, height),
        (x + width, y, left + across - x - width, height),
    ]
