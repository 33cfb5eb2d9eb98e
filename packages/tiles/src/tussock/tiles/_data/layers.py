"""A map's layers. Offset, opacity, tint and parallax are each layer's own, before its groups'."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color, Vec2

from .objects import MapObject
from .properties import Properties
from .tilesets import ImageFile


@dataclass(frozen=True, kw_only=True, eq=False)
class MapLayer:
    """The base of every kind of layer. Its values are its own, before its groups' are applied."""

    id: int = 0
    """The layer's id, which is unique in its map."""
    name: str = ""
    """The layer's name in Tiled."""
    class_name: str = ""
    """The layer's class in Tiled, or an empty string."""
    visible: bool = True
    """Whether the layer is shown in Tiled."""
    opacity: float = 1.0
    """The layer's opacity, from 0 to 1."""
    tint: Color = Color.WHITE
    """The colour that the layer's pictures are multiplied by."""
    offset: Vec2 = Vec2()  # noqa: RUF009
    """How far the layer is shifted, in pixels."""
    parallax: Vec2 = Vec2(1.0, 1.0)  # noqa: RUF009
    """How fast the layer scrolls on each axis, where 1 is as fast as the map."""
    blend_mode: str = "normal"
    """Tiled's name for the layer's blend mode. `normal`, `add` and `multiply` are drawn."""
    properties: Properties = field(default_factory=Properties)
    """The layer's custom properties."""


@dataclass(frozen=True, kw_only=True, eq=False)
class TileLayer(MapLayer):
    """A layer with a gid in each cell, and 0 where it is empty."""

    gids: NDArray[np.uint32] = field(repr=False)
    """The read-only gids, with flags. The cell (x, y) is `gids[y - origin[1], x - origin[0]]`."""
    origin: tuple[int, int] = (0, 0)
    """The map's cell that `gids[0, 0]` is, which may be negative.

    In a finite map it is (0, 0), unless a very old file moves the layer.
    """


@dataclass(frozen=True, kw_only=True, eq=False)
class ObjectLayer(MapLayer):
    """A layer of objects, which lie anywhere and not in cells."""

    objects: tuple[MapObject, ...] = ()
    """The layer's objects, in the file's order."""
    draw_order: Literal["topdown", "index"] = "topdown"
    """Whether objects are drawn in order of y (`topdown`) or in the file's order (`index`)."""


@dataclass(frozen=True, kw_only=True, eq=False)
class ImageLayer(MapLayer):
    """A layer of one picture, which may repeat along either axis."""

    image: ImageFile | None = None
    """The layer's picture, or None if it has none."""
    repeat_x: bool = False
    """Whether the picture repeats without end from side to side."""
    repeat_y: bool = False
    """Whether the picture repeats without end up and down."""


@dataclass(frozen=True, kw_only=True, eq=False)
class GroupLayer(MapLayer):
    """A layer of other layers, bottom first."""

    layers: tuple[MapLayer, ...] = ()
    """The layers in the group, bottom first."""
