"""The objects of an object layer, and of a tile's collision shapes."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tussock.values import Color, Vec2

from .properties import Properties

Shape: TypeAlias = Literal[
    "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "tile", "text"
]


@dataclass(frozen=True, slots=True)
class ObjectText:
    """What a text object says, and how."""

    text: str
    font_family: str = "sans-serif"
    pixel_size: int = 16
    wrap: bool = False
    color: Color = Color.BLACK
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strikeout: bool = False
    kerning: bool = True
    halign: Literal["left", "center", "right", "justify"] = "left"
    valign: Literal["top", "center", "bottom"] = "top"


@dataclass(frozen=True, slots=True)
class MapObject:
    """An object, with its template applied, and for a tile object its tile's class and properties.

    `x` and `y` are as Tiled shows them: the point that the object turns about, which for a tile
    object is its tileset's `object_alignment`; and on an isometric map, along the grid's axes.
    `TiledMap.object_position` and `object_bounds` give map pixels.
    """

    id: int
    """Unique in its map, and the same however the map is edited."""
    shape: Shape = "rectangle"
    name: str = ""
    class_name: str = ""
    x: float = 0.0
    y: float = 0.0
    width: float = 0.0
    height: float = 0.0
    rotation: float = 0.0
    opacity: float = 1.0
    visible: bool = True
    gid: int = 0
    """In the map's numbering, flags included."""
    points: tuple[Vec2, ...] = ()
    """A polygon's or polyline's, relative to (x, y)."""
    text: ObjectText | None = None
    properties: Properties = field(default_factory=Properties)
