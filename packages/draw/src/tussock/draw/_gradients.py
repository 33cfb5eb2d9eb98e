"""Gradients, and the textured quads that fill a box with one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from struct import Struct
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from tussock.values import AnyColor, Color
from tussock.values.backend import cos_sin

from ._arrays import join_quads
from ._quads import QuadKind, Quads
from ._texture import Texture

RAMP_LENGTH = 1024
FIELD_SIDE = 256
"""The side of the texture of a gradient that is radial or slanting."""
MAX_CORNER_TEXELS = 256
_WHITE = Color.WHITE.rgba
_pack_box = Struct("3f8x5f4sHBx").pack


@final
@dataclass(frozen=True, slots=True, init=False)
class Gradient:
    """Colours that blend across a rect or a circle, or along a polyline, as its `color`.

    `colors` are evenly spaced, or are a dict by their positions from 0 to 1. They run toward
    `angle`, where 0 is right and 90 is down, or from the centre to the sides if `radial`.
    """

    stops: tuple[tuple[float, Color], ...]
    """Each colour's position and the colour, in order."""
    angle: float
    """The direction in degrees, as if the shape were square, so 45 joins two corners."""
    radial: bool
    """Whether the colours run outward from the centre."""

    def __init__(
        self,
        colors: Iterable[AnyColor] | Mapping[float, AnyColor],
        *,
        angle: float = 90,
        radial: bool = False,
    ) -> None:
        if isinstance(colors, Mapping):
            stops = sorted([(float(at), Color.of(color)) for at, color in colors.items()])
        else:
            listed = list(map(Color.of, colors))
            stops = [(at / max(len(listed) - 1, 1), color) for at, color in enumerate(listed)]
        if not stops or not all(0 <= at <= 1 for at, _ in stops):
            raise ValueError(f"A gradient needs colours at positions from 0 to 1, not {stops}.")
        if not math.isfinite(angle):
            raise ValueError(f"A gradient's angle cannot be {angle}.")
        object.__setattr__(self, "stops", tuple(stops))
        object.__setattr__(self, "angle", angle % 360)
        object.__setattr__(self, "radial", bool(radial))


@lru_cache(maxsize=1024)
def ramp_of(stops: tuple[tuple[float, Color], ...]) -> NDArray[np.uint32]:
    """Returns RAMP_LENGTH packed colours. They blend premultiplied, so a fade never darkens."""
    positions, channels = [at for at, _ in stops], np.array([color for _, color in stops], float).T
    weights = channels[3] + 1e-6
    steps = np.arange(RAMP_LENGTH) / (RAMP_LENGTH - 1)
    alpha = np.interp(steps, positions, weights)
    rgb = [np.interp(steps, positions, channel * weights) / alpha for channel in channels[:3]]
    levels: NDArray[np.uint8] = (np.stack([*rgb, alpha], axis=1) + 0.5).astype(np.uint8)
    return levels.view(np.uint32)[:, 0]


@lru_cache(maxsize=128)
def box_quads(
    gradient: Gradient, width: float, height: float, radius: float, outline: float, scale: float
) -> Quads:
    """Returns a box at (0, 0) that has a radius or an outline. `scale` is the pixels in a unit."""
    fill, kind = fill_of(gradient)
    corner = max(radius, outline)
    inset, band = corner if radius else 0.0, outline or corner
    across, down = width - 2 * inset, height - 2 * corner
    boxes = [(inset, 0.0, across, band), (inset, height - band, across, band)]
    if outline:
        boxes += (0.0, corner, outline, down), (width - outline, corner, outline, down)
    else:
        boxes.append((0.0, corner, width, down))
    sx, sy = fill.width / width, fill.height / height
    quads = [
        _pack_box(x, y, w, h, x * sx, y * sy, w * sx, h * sy, _WHITE, 0, kind)
        for x, y, w, h in boxes
        if w > 0 and h > 0
    ]
    if not radius:
        return Quads(join_quads(quads), (fill,))
    # The numbers are rounded, so that a shape which grows needs a new texture only at times.
    pixels = min(corner * scale, MAX_CORNER_TEXELS)
    side = math.ceil(2 ** (math.ceil(2 * math.log2(pixels)) / 2) if pixels > 48 else pixels) or 1
    shares = round(corner / width, 3), round(corner / height, 3)
    lengths = (round(each / corner * side * 8) / 8 for each in (radius, outline))
    corners, rest = _corners(gradient, side, *shares, *lengths), (_WHITE, 0, QuadKind.LINEAR)
    if not quads:
        whole = _pack_box(0, 0, width, height, 0, 0, 2 * side, 2 * side, *rest)
        return Quads(join_quads([whole]), (corners,))
    for x, left in (0.0, 0), (width - corner, side):
        for y, top in (0.0, 0), (height - corner, side):
            source = left, top, side, side
            quads.append(_pack_box(x, y, corner, corner, *source, _WHITE, 1, QuadKind.LINEAR))
    return Quads(join_quads(quads), (fill, corners))


@lru_cache(maxsize=256)
def fill_of(gradient: Gradient) -> tuple[Texture, int]:
    """Returns the texture of a whole box, and the kind of quad that shows it."""
    if gradient.radial or gradient.angle % 90:
        steps = (np.arange(FIELD_SIDE) + 0.5) / FIELD_SIDE
        return _texture(_colors_at(gradient, steps, steps)), int(QuadKind.LINEAR)
    ramp = ramp_of(gradient.stops)[:: 1 if gradient.angle % 360 < 180 else -1].copy()
    return _texture(ramp[:, None] if gradient.angle % 180 else ramp[None]), int(QuadKind.NEAREST)


@lru_cache(maxsize=128)
def _corners(
    gradient: Gradient, side: int, across: float, down: float, radius: float, outline: float
) -> Texture:
    """Returns a box's four corners, each `side` texels square and `across` by `down` of the box."""
    centres = np.arange(side, dtype=np.float32) + 0.5
    xs, ys = (centres * (share / side) for share in (across, down))
    texels = _colors_at(gradient, np.append(xs, 1 - xs[::-1]), np.append(ys, 1 - ys[::-1]))
    beyond = radius - np.append(centres, centres[::-1])
    outside = np.maximum(beyond, 0) ** 2
    inside = np.minimum(np.maximum(beyond, beyond[:, None]), 0)
    depth = radius + 0.5 - np.sqrt(outside + outside[:, None]) - inside
    coverage = depth.clip(0, 1) - ((depth - outline).clip(0, 1) if outline else 0)
    alphas = texels.view(np.uint8)[:, 3::4]
    alphas[...] = alphas * coverage + 0.5
    return _texture(texels)


def _colors_at(gradient: Gradient, xs: NDArray[Any], ys: NDArray[Any]) -> NDArray[np.uint32]:
    """Returns the packed colours at a grid of points in the unit square."""
    x, y = (xs - 0.5).astype(np.float32), (ys - 0.5).astype(np.float32)[:, None]
    if gradient.radial:
        positions = np.sqrt(x * x + y * y) * 2
    else:
        cos, sin = cos_sin(gradient.angle)
        positions = (x * cos + y * sin) / (abs(cos) + abs(sin)) + 0.5
    colors: NDArray[np.uint32] = ramp_of(gradient.stops).take(
        (positions * RAMP_LENGTH).astype(np.intp), mode="clip"
    )
    return colors


def _texture(colors: NDArray[np.uint32]) -> Texture:
    height, width = colors.shape
    return Texture(width, height, colors.reshape(-1).view(np.uint8).reshape(height, width, 4))
