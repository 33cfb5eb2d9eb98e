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
    """The text of a text object, and its formatting."""

    text: str
    """The text as it was typed in Tiled."""
    font_family: str = "sans-serif"
    """The font that was chosen in Tiled. It is drawn in the game's font instead."""
    pixel_size: int = 16
    """The font's em size in pixels."""
    wrap: bool = False
    """Whether lines wrap at the object's width."""
    color: Color = Color.BLACK
    """The text's colour."""
    bold: bool = False
    """Whether the text is bold."""
    italic: bool = False
    """Whether the text is italic."""
    underline: bool = False
    """Whether the text is underlined."""
    strikeout: bool = False
    """Whether the text is struck through."""
    kerning: bool = True
    """Whether kerning is on in Tiled. It is always drawn with kerning."""
    halign: Literal["left", "center", "right", "justify"] = "left"
    """The text's horizontal alignment in the object's box."""
    valign: Literal["top", "center", "bottom"] = "top"
    """The text's vertical alignment in the object's box."""


@dataclass(frozen=True, slots=True)
class MapObject:
    """An object of a map, with what it inherits from its template, its tile and its class.

    `x` and `y` are as Tiled shows them: the point that the object turns about, which for a tile
    object is its tileset's `object_alignment`; and on an isometric map, along the grid's axes.
    `TiledMap.object_position` and `object_bounds` give map pixels.
    """

    id: int
    """The object's id, which is unique in its map and stays the same as the map is edited."""
    shape: Shape = "rectangle"
    """The kind of object, such as `rectangle`, `polygon`, `tile` or `text`."""
    name: str = ""
    """The object's name in Tiled, which need not be unique."""
    class_name: str = ""
    """The object's class in Tiled, or an empty string."""
    x: float = 0.0
    """The object's x as Tiled shows it, in pixels."""
    y: float = 0.0
    """The object's y as Tiled shows it, in pixels."""
    width: float = 0.0
    """The object's width in pixels, before it is rotated."""
    height: float = 0.0
    """The object's height in pixels, before it is rotated."""
    rotation: float = 0.0
    """The object's rotation about (x, y), in degrees clockwise."""
    opacity: float = 1.0
    """The object's opacity, from 0 to 1."""
    visible: bool = True
    """Whether the object is shown in Tiled."""
    gid: int = 0
    """A tile object's gid in the map's numbering, with flags. It is 0 for other objects."""
    points: tuple[Vec2, ...] = ()
    """The points of a polygon or polyline, relative to (x, y)."""
    text: ObjectText | None = None
    """A text object's text and formatting, or None."""
    properties: Properties = field(default_factory=Properties)
    """The object's custom properties, inherited ones included."""
