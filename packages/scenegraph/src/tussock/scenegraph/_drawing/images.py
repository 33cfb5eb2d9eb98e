"""Images, which numbers the images that a table's sprites show."""

import struct

import numpy as np

from tussock.draw import QUAD, Image, QuadArray, Texture
from tussock.draw.backend import take_quads

from .rows import Column

MAX_SPARE_IMAGES = 1024
"""How many unused frames of the textures in use are kept, as an animation soon wants them again."""

# A QUAD, whose origin holds the image's size until SpriteQuads places it.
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
        if len(self.textures) > 1 or len(self) > MAX_SPARE_IMAGES or not numbers.any():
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
