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
    """What every kind of layer has. The values are its own, before its groups' are applied."""

    id: int = 0
    name: str = ""
    class_name: str = ""
    visible: bool = True
    opacity: float = 1.0
    tint: Color = Color.WHITE
    offset: Vec2 = Vec2()  # noqa: RUF009
    parallax: Vec2 = Vec2(1.0, 1.0)  # noqa: RUF009
    blend_mode: str = "normal"
    properties: Properties = field(default_factory=Properties)


@dataclass(frozen=True, kw_only=True, eq=False)
class TileLayer(MapLayer):
    """A layer with a gid in each cell, and 0 where it is empty."""

    gids: NDArray[np.uint32] = field(repr=False)
    """Read-only, flags included. The cell (x, y) is `gids[y - origin[1], x - origin[0]]`."""
    origin: tuple[int, int] = (0, 0)
    """May be negative. In a finite map it is (0, 0), unless a very old file moves the layer."""


@dataclass(frozen=True, kw_only=True, eq=False)
class ObjectLayer(MapLayer):
    """A layer of objects, which lie anywhere and not in cells."""

    objects: tuple[MapObject, ...] = ()
    draw_order: Literal["topdown", "index"] = "topdown"


@dataclass(frozen=True, kw_only=True, eq=False)
class ImageLayer(MapLayer):
    """A layer of one picture, which may repeat along either axis."""

    image: ImageFile | None = None
    repeat_x: bool = False
    repeat_y: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class GroupLayer(MapLayer):
    """A layer of other layers, bottom first."""

    layers: tuple[MapLayer, ...] = ()
