"""Lights as arrays, and the rule by which overlapping ones mix.

Adding orange to orange clips the red channel first, and so makes yellow. A light is therefore
blended over the others, which can never overshoot its colour. The result is averaged with that of
the opposite order, so that neither of two hues wins. A colour whose channels are each full or empty
keeps its hue when clipped, and so is simply added: red and green make yellow.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tussock.scenegraph import Node2D, drawn_transforms
from tussock.values import Rect

from .nodes import PointLight
from .shapes import Array, Shape

MAX_INTENSITY = 8
PURE_MARGIN = 0.15
"""A colour whose channels are all this near to full or empty is partly added."""


class Lights(NamedTuple):
    """The lights that reach an area, widest first, in the coordinates of the Lighting's node."""

    nodes: list[PointLight]
    frames: Array
    """Each one's centre, and the two axes of its unit space, as complex numbers."""
    boxes: Array
    """The left, top, right and bottom around each, with shape (4, count)."""
    radii: Array
    opacities: Array
    extents: Array | None = None
    """The share of each one's radius that is left, if any is cropped."""

    @staticmethod
    def reaching(
        nodes: Sequence[PointLight], top: Node2D, area: Sequence[float], interpolation: float
    ) -> Lights:
        transforms, opacities = drawn_transforms(nodes, top, interpolation)
        frames = transforms.view(np.complex128)
        frames[:, 1:] *= np.array([each.radius for each in nodes], np.float64).clip(0)[:, None]
        centers = transforms[:, :2].T
        reach = (abs(transforms[:, 2:4]) + abs(transforms[:, 4:])).T
        boxes = np.concatenate([centers - reach, centers + reach])
        x, y, width, height = area
        sizes = abs(cross(frames[:, 1], frames[:, 2]))
        shown = (boxes[2] > x) & (boxes[0] < x + width) & (boxes[3] > y) & (boxes[1] < y + height)
        which = (shown & (opacities > 0) & (sizes > 0) & (sizes < np.inf)).nonzero()[0]
        which = which.take((-sizes.take(which)).astype(np.float32).argsort(kind="stable"))
        chosen = list(map(nodes.__getitem__, which.tolist()))
        return Lights(chosen, frames[which], boxes[:, which], sizes[which] ** 0.5, opacities[which])

    def cropped(self, area: Rect) -> Lights:
        """Cuts down shadowed lights that reach far past an area, so that their texels go to it."""
        if not self.nodes or self.radii[0] < max(area.size) / 2:
            return self
        corners = [[complex(x, y)] for x in (area.x, area.right) for y in (area.y, area.bottom)]
        needed = abs(to_unit_space(np.array(corners), self.frames)).max(axis=0) * 1.05
        # The steps let a moving light come back to cached images.
        extents = np.fmin(2 ** (np.ceil(2 * np.log2(needed)) / 2), 1)
        extents[[not each.shadows for each in self.nodes]] = 1
        frames, centers = self.frames.copy(), np.tile(self.boxes[:2] + self.boxes[2:], (2, 1)) / 2
        frames[:, 1:] *= extents[:, None]
        boxes = centers + (self.boxes - centers) * extents
        return Lights(self.nodes, frames, boxes, self.radii * extents, self.opacities, extents)

    def shapes(self) -> tuple[list[Shape], Array]:
        """Returns the distinct shapes, and the index of each light's among them."""
        extents = [1.0] * len(self.nodes) if self.extents is None else self.extents.tolist()
        pairs = list(zip(self.nodes, extents, strict=True))
        given: dict[tuple[float, float, object, float], int] = {}
        which = [
            given.setdefault((each.falloff, each.cone, each._light_image, extent), len(given))
            for each, extent in pairs
        ]
        firsts = dict(zip(which, pairs, strict=True)).values()
        return [shape_of(*each) for each in firsts], np.array(which, np.intp)

    def shadowed(self) -> Array:
        """Returns the indices of those that are blocked by edges."""
        return np.array([at for at, each in enumerate(self.nodes) if each.shadows], np.intp)

    def bounds(self, which: Array) -> Rect:
        """Returns the rectangle around those with these indices."""
        boxes = self.boxes.take(which, axis=1)
        (left, top), (right, bottom) = boxes[:2].min(1).tolist(), boxes[2:].max(1).tolist()
        return Rect(left, top, right - left, bottom - top)

    def layers(self) -> Layers:
        """Returns the draws that mix the lights."""
        packed = b"".join([each._light_color.rgba for each in self.nodes])
        rgba = np.frombuffer(packed, np.uint8).reshape(-1, 4) / 255
        peaks = rgba[:, :3].max(axis=1)
        hues = rgba[:, :3] / np.maximum(peaks, 1e-9)[:, None]
        intensities = np.array([each.intensity for each in self.nodes], np.float64)
        strengths = peaks * rgba[:, 3] * self.opacities * np.minimum(intensities, MAX_INTENSITY)
        blended = np.minimum(np.minimum(hues, 1 - hues).max(axis=1) / PURE_MARGIN, 1)
        blended[[at for at, each in enumerate(self.nodes) if each._light_image]] = 1
        # One draw has a strength of at most 1, so a stronger light is drawn several times.
        parts = np.concatenate([strengths * blended, strengths * (1 - blended)])
        rows, repeat = (parts[:, None] > np.arange(MAX_INTENSITY) + 1e-3).nonzero()
        which = rows % len(self.nodes)
        count = int(rows.searchsorted(len(self.nodes)))
        return Layers(which, hues[which], np.minimum(parts[rows] - repeat, 1), count)


class Layers(NamedTuple):
    """Draws of lights. The first `blended` go over one another, and the rest are then added."""

    lights: Array
    hues: Array
    strengths: Array
    blended: int


def cross(a: Array, b: Array) -> Array:
    """Returns the cross products of vectors that are complex numbers."""
    product: Array = a.real * b.imag - a.imag * b.real
    return product


def to_unit_space(points: Array, frames: Array) -> Array:
    """Converts each point on the last axis to the unit space of the light in that row."""
    center, u, v = frames.T
    offsets = points - center
    local: Array = (cross(offsets, v) + 1j * cross(u, offsets)) / cross(u, v)
    return local


def shape_of(light: PointLight, extent: float = 1.0) -> Shape:
    """Rounds a light's numbers, so that one that is animated comes back to cached images."""
    falloff = round(light.falloff, 1) if light.falloff > 0 else 0
    cone = round(min(light.cone, 360) * 2) / 2 if light.cone > 0 else 0
    image = light._light_image
    return Shape(falloff, cone, image, image.texture.revision if image else 0, extent)
