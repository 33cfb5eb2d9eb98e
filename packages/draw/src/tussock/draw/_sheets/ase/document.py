"""The parts of an Aseprite document that decide its pictures. Pixels stay compressed here."""

import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..timeline import DataTable, LayerTable

RGBA, GRAY, INDEXED = 4, 2, 1
"""The colour modes, by the bytes in a pixel."""


@dataclass(frozen=True, eq=False)
class Pixels:
    """A stored image, or a grid of tile numbers. Linked cels share one."""

    offset: int
    """The byte at which its chunk starts."""
    width: int
    height: int
    depth: int
    """The bytes in a pixel or a tile number."""
    stored: memoryview
    is_compressed: bool = True
    tile_masks: tuple[int, ...] = ()
    """In a tilemap: the bits of a tile's number, and of its x, y and diagonal flips."""

    def decode(self) -> NDArray[np.uint8]:
        """Returns an array of shape (height, width, depth). No more than that is inflated."""
        length = self.width * self.height * self.depth
        data: bytes | memoryview = self.stored
        if self.is_compressed and length:
            try:
                data = zlib.decompressobj().decompress(data, length)
            except zlib.error as error:
                raise ValueError(f"Its pixels are damaged: {error}.") from None
        if len(data) < length:
            raise ValueError(f"It has too few pixels for {self.width}x{self.height}.")
        return np.frombuffer(data, np.uint8, length).reshape(self.height, self.width, self.depth)


class Tileset(NamedTuple):
    width: int
    height: int
    """The size of one tile."""
    tiles: Pixels | None
    """The tiles in one column, or None if another file holds them."""
    first: int
    """The lowest number that is drawn: 1 if tile 0 stands for no tile."""


@dataclass(eq=False)
class Layer:
    table: LayerTable
    parent: "Layer | None"
    is_group: bool
    is_visible: bool
    is_background: bool
    is_reference: bool
    blend: int
    opacity: int
    tileset: int | None


class Cel(NamedTuple):
    pixels: Pixels
    x: int
    y: int
    opacity: int
    z_index: int


@dataclass
class Frame:
    palette: bytes
    """256 RGBA colours."""
    cels: dict[Layer, Cel] = field(default_factory=dict)
    cel_data: dict[Layer, DataTable] = field(default_factory=dict)


@dataclass
class Document:
    width: int
    height: int
    depth: int
    transparent_index: int
    composes_groups: bool
    """Whether a group is drawn alone first, and then blended with its own mode and opacity."""
    is_old: bool = False
    """Whether its palette is stored as Aseprite stored them before 1.3.5. It states no version."""
    layers: list[Layer] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    tilesets: dict[int, Tileset] = field(default_factory=dict)
