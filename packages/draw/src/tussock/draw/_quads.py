"""Quads, and the batches of them that a renderer draws.

Every shape, image and glyph is one quad: the parallelogram `origin + s * u + t * v` for `s` and
`t` from 0 to 1. With one kind of instance, mixing them never breaks a batch.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._texture import Texture

QUAD = np.dtype(
    [
        # Points are complex numbers, x + yj: half the NumPy calls of separate columns.
        ("origin", np.complex64),
        ("u", np.complex64),
        ("v", np.complex64),
        ("source", np.float32, 4),
        ("color", np.uint8, 4),
        ("texture", np.uint16),
        ("kind", np.uint8),
        ("blend", np.uint8),
    ]
)
"""The NumPy dtype of one quad, which takes 48 bytes.

`color` is straight RGBA and multiplies the texel. `texture` is an index into the batch's textures.
"""

QuadArray: TypeAlias = NDArray[Any]
"""A NumPy array whose dtype is QUAD."""
Clip: TypeAlias = tuple[int, int, int, int]
"""A clipping rectangle (x, y, width, height) in pixels, never empty or outside its target."""


class QuadKind(IntEnum):
    """The way in which a quad is filled, which also decides what its `source` field holds."""

    SOLID = 0
    """The whole quad, hard-edged."""
    TRIANGLE = 1
    """The half where s + t <= 1, hard-edged."""
    ROUNDED = 2
    """An antialiased rounded box. `source` is its width, height, corner radius and the thickness
    of its inward outline (0 to fill it), all in one unit of its own. The soft edge reaches half a
    pixel beyond the quad."""
    NEAREST = 3
    """An unsmoothed image. `source` is (x, y, width, height) in texels, and bounds sampling."""
    LINEAR = 4
    """A smoothed image. It is like NEAREST, but filtered after alpha is premultiplied."""


class Blend(IntEnum):
    """A blend mode: how a premultiplied source `s` combines with the destination `d`."""

    ALPHA = 0
    """Ordinary transparency: s + d * (1 - s.a), alpha included."""
    ADD = 1
    """Lightens: s + d. The destination keeps its alpha."""
    MULTIPLY = 2
    """Darkens: d * (s + 1 - s.a). The destination keeps its alpha."""


@dataclass(frozen=True, eq=False)
class Quads:
    """A batch of QUAD records. A `retained` one never changes, so it is uploaded only once."""

    array: QuadArray
    """The QUAD records."""
    textures: tuple[Texture, ...] = ()
    """The textures that the records' `texture` field indexes."""
    retained: bool = False
    """Whether the array never changes, so that a renderer may keep its upload."""

    def __len__(self) -> int:
        return len(self.array)


@dataclass(frozen=True, eq=False)
class Particles:
    """A batch of many copies of a few `shapes`, with a contiguous column for each property.

    Particle i is `shapes[frames[i] % len(shapes)]`, scaled, turned clockwise by degrees, moved
    to its position, and multiplied by its colour. A column that is None is neutral.
    """

    shapes: Quads
    """The quads that a particle can look like, about its own origin."""
    positions: NDArray[np.float32]
    """Each particle's (x, y)."""
    angles: NDArray[np.float32] | None = None
    """Each particle's angle, in degrees clockwise."""
    scales: NDArray[np.float32] | None = None
    """Each particle's scale factor."""
    colors: NDArray[np.uint8] | None = None
    """Each particle's straight RGBA, which multiplies its shape."""
    frames: NDArray[np.int32] | None = None
    """Each particle's index into `shapes`."""

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def textures(self) -> tuple[Texture, ...]:
        """The textures that the shapes use."""
        return self.shapes.textures

    def to_quads(self) -> Quads:
        """Returns the same picture as plain quads, for a renderer with no faster way."""
        which = np.zeros(len(self), np.intp) if self.frames is None else self.frames
        array = self.shapes.array.take(which % len(self.shapes))
        with np.errstate(all="ignore"):
            factor = None if self.angles is None else turns(self.angles)
            if self.scales is not None:
                factor = self.scales if factor is None else factor * self.scales
            if factor is not None:
                for field in ("origin", "u", "v"):
                    array[field] *= factor
            array["origin"] += self.positions.view(np.complex64)[:, 0]
        if self.colors is not None:
            array["color"] = multiply_colors(array["color"], self.colors)
        return Quads(array, self.shapes.textures)


def turns(degrees: NDArray[np.floating[Any]]) -> NDArray[Any]:
    """Returns the complex factors that rotate points clockwise by these angles in degrees."""
    radians = np.multiply(degrees, np.pi / 180, dtype=np.float32)
    result = np.empty(len(radians), np.complex64)
    result.real, result.imag = np.cos(radians), np.sin(radians)
    return result


def multiply_colors(first: NDArray[np.uint8], second: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Multiplies colours channel by channel, rounding so that white changes nothing."""
    product = np.multiply(first, second, dtype=np.uint16)
    product += 127
    product //= 255
    return product.astype(np.uint8)
