"""Applies light maps, and spares the draws that are unlit.

Blending is linear, so a picture is the sum of two: one in which the unlit things are black, and one
in which all the others are. The light map multiplies the first, and the second is then added.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tussock.values import Color, Rect, Transform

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
    return _stretched(light_map.texture, light_map.kind, clip, Blend.MULTIPLY).shaded(None)


def spare_unlit(
    draws: tuple[Draw, ...], light_maps: dict[object, RenderTarget], passes: list[Pass]
) -> tuple[Draw, ...]:
    """Returns draws in which no light map darkens an unlit one, and adds the passes for that."""
    if not any(draw.unlit for draw in draws):
        return draws
    done: list[Draw] = []
    used: set[RenderTarget] = set()
    for draw in draws:
        done.append(draw)
        if (light_map := light_maps.get(draw.batch)) is None:
            continue
        clip = target_clip(draw.clip)
        under = (at for at, each in enumerate(done) if each.unlit and _inside(each, clip))
        if (first := next(under, None)) is None:
            continue
        covering = done[first:-1]
        # A pixel grid knows its place on the target, so it is neither moved nor cropped.
        grids = {each.clip.grid.target_clip for each in covering if type(each.clip) is GridClip}
        x, y = (0, 0) if grids else clip[:2]
        right, bottom = (max(each[n] + each[n + 2] for each in (clip, *grids)) for n in (0, 1))
        size = min(right - x, MAX_TEXTURE_SIZE), min(bottom - y, MAX_TEXTURE_SIZE)
        glow = light_map._glow
        if glow is None or (glow.width, glow.height) != size or light_map in used:
            glow = light_map._glow = Texture(*size, None)
        used.add(light_map)
        whole = x, y, *size
        area = _overlap(clip, whole) or whole
        passes.append(Pass(glow, Color.TRANSPARENT, tuple(_glow_draws(covering, area, x, y))))
        added = _stretched(glow, QuadKind.NEAREST, whole, Blend.ADD)._replace(clip=area)
        added = added.shaded(Unlit().shading(Transform()))
        done[first:] = *_blacken_unlit(covering, area), draw, added
    return tuple(done)


def _glow_draws(draws: list[Draw], area: Clip, x: int, y: int) -> Iterator[Draw]:
    """Yields the draws in an area, with (x, y) as the origin and all but the unlit ones black."""
    shift = Transform(-x, -y)
    for draw in draws:
        if draw.effects or not (inside := _inside(draw, area)):
            continue
        clip = clip_like(inside, (inside[0] - x, inside[1] - y, *inside[2:]))
        moved = Draw(*draw[:3], shift @ draw.transform, clip, draw.tint, draw.blend)
        if isinstance(draw.batch, Cells):  # The frame lists each console once.
            moved = moved._replace(batch=replace(draw.batch, console=None))
        if not draw.unlit:
            yield from _in_black(moved)
        elif shader := draw.shader:
            yield moved.shaded(shader.moved(shift))
        else:
            yield moved


def _blacken_unlit(draws: list[Draw], area: Clip) -> Iterator[Draw]:
    for draw in draws:
        if draw.unlit and (inside := _inside(draw, area)):
            yield from _in_black(draw._replace(clip=inside))
            if inside != draw.clip:
                for each in _around(inside, draw.clip):
                    yield draw._replace(clip=clip_like(inside, each))
        else:
            yield draw


def _in_black(draw: Draw) -> Iterator[Draw]:
    """Yields a draw so that it covers as before, and adds no colour. What multiplies still does."""
    black = draw._replace(tint=Color(0, 0, 0, draw.tint.a))
    if draw.blend == Blend.MULTIPLY:
        yield draw
    elif not isinstance(draw.batch, Quads):
        yield black
    elif Blend.MULTIPLY in (blends := draw.batch.array["blend"][draw.start : draw.stop]).tobytes():
        multiplies, start = blends == Blend.MULTIPLY, 0
        for stop in (*(np.flatnonzero(np.diff(multiplies)) + 1).tolist(), len(blends)):
            run = draw if multiplies[start] else black
            yield run._replace(start=draw.start + start, stop=draw.start + stop)
            start = stop
    else:
        yield black


def _stretched(texture: Texture, kind: int, clip: Clip, blend: Blend) -> Draw:
    (x, y, width, height), source = clip, (0, 0, texture.width, texture.height)
    quad = complex(x, y), width, height * 1j, source, Color.WHITE, 0, kind, 0
    batch = Quads(np.array([quad], QUAD), (texture,))
    return Draw(batch, 0, 1, Transform(), clip, Color.WHITE, blend)


def _inside(draw: Draw, area: Clip) -> Clip | None:
    """Returns the part of a draw's clip that is in an area of the target."""
    clip = draw.clip
    if type(clip) is not GridClip:
        return _overlap(clip, area)
    if not (shown := _overlap(clip.on_target, area)):
        return None
    if shown == clip.on_target:
        return clip
    inside = pixels_in(clip.grid.placed.inverse().bounds(Rect(*area)), clip)
    return GridClip(inside, clip.grid) if inside[2] else None


def _overlap(a: Clip, b: Clip) -> Clip | None:
    if a == b:
        return a
    x, y = max(a[0], b[0]), max(a[1], b[1])
    width, height = min(a[0] + a[2], b[0] + b[2]) - x, min(a[1] + a[3], b[1] + b[3]) - y
    return (x, y, width, height) if width > 0 and height > 0 else None


def _around(inner: Clip, outer: Clip) -> list[Clip]:
    """Returns the parts of a clip that are outside a smaller one."""
    (x, y, width, height), (left, top, across, down) = inner, outer
    parts = (
        (left, top, across, y - top),
        (left, y + height, across, top + down - y - height),
        (left, y, x - left, height),
        (x + width, y, left + across - x - width, height),
    )
    return [each for each in parts if each[2] and each[3]]
