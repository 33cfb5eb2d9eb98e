"""The images that a table's sprites show, and the quads that are made of them."""

from __future__ import annotations

import struct

import numpy as np

from tussock.draw import QUAD, Image, QuadArray, Texture
from tussock.draw.backend import take_quads

from .rows import NATURAL, Column

MAX_SPARE_IMAGES = 1024
"""How many unused frames of the textures in use are kept, as an animation soon wants them again."""

EVERYWHERE = (-np.inf,), (-np.inf,), (np.inf,), (np.inf,)
"""The extents of what may draw anywhere."""

# The origin is not in use yet, and so has the image's size.
_pack = struct.Struct("2f16x4f4xHBx").pack


class Images(dict[Image | None, int]):
    """Numbers images as they are asked for, so that a row changes its image by one number."""

    def __init__(self) -> None:
        self.has_grown = False
        """Whether an image has been numbered since `drop_unused`."""
        self.restart([])

    def __missing__(self, image: Image) -> int:
        texture = self.textures.setdefault(image.texture, len(self.textures))
        size = image.width, image.height
        self._records += _pack(*size, image.x, image.y, *size, texture, image.kind)
        number = self[image] = len(self)
        self.has_grown = True
        return number

    def restart(self, images: list[Image]) -> None:
        """Forgets all but these images, and reads them again. They are numbered from 1."""
        self.clear()
        self[None], self._records = 0, bytearray(QUAD.itemsize)
        self.textures: dict[Texture, int] = {}
        for image in images:
            self.__missing__(image)

    def reread(self) -> None:
        """Reads every image again after a reload, and keeps its number."""
        self.restart([image for image in self if image is not None])

    def drop_unused(self, numbers: Column) -> None:
        """Forgets the images that none of these numbers is for, and renumbers those in place."""
        if len(self) > 2 or not numbers.any():
            kept = np.bincount(numbers, minlength=len(self)) > 0
            if len(self) - np.count_nonzero(kept) <= MAX_SPARE_IMAGES:
                textures = self._quads()["texture"][1:]
                kept[1:] = np.bincount(textures, kept[1:]).take(textures) > 0
            kept[0] = True
            if not kept.all():
                numbers[:] = (kept.cumsum() - 1).take(numbers)
                self.restart(
                    [image for image, keep in zip(self, kept, strict=True) if image and keep]
                )
        self.has_grown = False

    def quads(self, numbers: Column) -> QuadArray:
        """Returns a quad for each number."""
        return take_quads(self._quads(), numbers)

    def _quads(self) -> QuadArray:
        return np.frombuffer(bytes(self._records), QUAD)


class SpriteQuads:
    """A quad for each row of a table. It holds until a sprite's image, colour or size changes."""

    def __init__(self, columns: dict[str, Column], images: Images) -> None:
        images.drop_unused(columns["image"])
        self._quads = quads = images.quads(columns["image"])
        self.textures = tuple(images.textures)
        quads.view(np.uint32)[10::12] = columns["color"]
        if (style := columns["style"]).any():
            kinds, quads["blend"] = style.view(np.uint8).reshape(-1, 2).T
            np.copyto(quads["kind"], kinds, where=kinds > 0)
        size, own = quads["origin"].copy().view(np.float32), columns["size"].view(np.float32)
        np.copyto(size, own, where=own != NATURAL)
        size *= columns["mirror"].view(np.int8)
        corner = size * columns["anchor"].view(np.float32)
        self._size, self._corner = size.view(np.complex64), -corner.view(np.complex64)
        self._elevation = columns["elevation"] if columns["elevation"].any() else None
        self._axes: Column | None = None

    def place(self, transforms: Column) -> QuadArray:
        """Returns the quads, given every row's transform."""
        quads = self._quads
        # Where nothing turns or grows, only the origins differ from the last frame's.
        before, self._axes = self._axes, transforms[1:].view(np.uint64)
        if before is None or (before != self._axes).any():
            self._offsets, quads["u"], quads["v"] = turn_boxes(transforms, self._corner, self._size)
            if self._elevation is not None:
                self._offsets.imag -= self._elevation * abs(transforms[2])
        np.add(transforms[0], self._offsets, out=quads["origin"])
        return quads


def turn_boxes(transforms: Column, corner: Column, size: Column) -> tuple[Column, Column, Column]:
    """Returns the corners and the two sides of boxes, as transforms turn and scale them."""
    u, v = transforms[1], transforms[2]
    return u * corner.real + v * corner.imag, u * size.real, v * size.imag


def extents(origin: Column, u: Column, v: Column) -> Column:
    """Returns the left, top, right and bottom of parallelograms, with shape (4, count)."""
    with np.errstate(all="ignore"):
        centre = origin + (u + v) / 2
        dx, dy = (abs(u.real) + abs(v.real)) / 2, (abs(u.imag) + abs(v.imag)) / 2
        return np.array([centre.real - dx, centre.imag - dy, centre.real + dx, centre.imag + dy])


def reaches(extents: Column, area: tuple[float, float, float, float]) -> Column:
    """Returns whether each of these extents overlaps a rectangle."""
    (left, top, right, bottom), (x, y, width, height) = extents, area
    inside: Column = (right > x) & (left < x + width) & (bottom > y) & (top < y + height)
    return inside
