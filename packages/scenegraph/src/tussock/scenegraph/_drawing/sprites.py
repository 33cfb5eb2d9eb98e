"""SpriteQuads, which makes the quads of a table's sprites."""

from __future__ import annotations

import numpy as np

from tussock.draw import QuadArray

from .extents import turn_boxes
from .images import Images
from .rows import NATURAL, Column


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
        self.overlays = columns["overlay"].copy() if np.count_nonzero(columns["overlay"]) else None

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
