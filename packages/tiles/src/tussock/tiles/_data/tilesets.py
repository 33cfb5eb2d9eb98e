"""Tilesets and their tiles. They name image files, and hold no pixels."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import Literal, NamedTuple

from tussock.values import Color, Vec2

from .objects import MapObject
from .properties import Properties


@dataclass(frozen=True, slots=True)
class ImageFile:
    """A picture that a map uses. Its size is the real one, read from the file's header."""

    path: Path
    """The absolute path of the image, or of the file that embeds it."""
    width: int
    """The image's width in pixels."""
    height: int
    """The image's height in pixels."""
    color_key: Color | None = None
    """The colour that is drawn as transparent, or None."""
    data: bytes | None = field(default=None, repr=False)
    """The image file's bytes if it is embedded, or else None."""


class AnimationFrame(NamedTuple):
    """One frame of a tile's animation."""

    tile_id: int
    """The id of the tile that is shown, in the same tileset."""
    duration: float
    """How long the frame is shown, in seconds."""


@dataclass(frozen=True, slots=True)
class Tile:
    """One tile of a tileset, with its picture, properties, animation and collision shapes."""

    id: int
    """The tile's number within its tileset."""
    image: ImageFile | None
    """The file with its picture, or None if it has none or an unused one cannot be read."""
    rect: tuple[int, int, int, int]
    """The x, y, width and height of its picture in `image`, in pixels."""
    class_name: str = ""
    """The tile's class in Tiled, or an empty string."""
    properties: Properties = field(default_factory=Properties)
    """The tile's custom properties."""
    animation: tuple[AnimationFrame, ...] = ()
    """The frames of the tile's animation, or none."""
    collision: tuple[MapObject, ...] = ()
    """The shapes from Tiled's collision editor, measured from the tile's top-left."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class SheetTiles(Mapping[int, Tile]):
    """A sheet's tiles by id. Those that the file does not describe are made on demand."""

    image: ImageFile | None
    count: int
    columns: int
    width: int
    height: int
    margin: int
    spacing: int
    described: Mapping[int, Tile]

    def __getitem__(self, id: int) -> Tile:
        if id in self.described:
            return self.described[id]
        if id not in self:
            raise KeyError(id)
        row, column = divmod(int(id), self.columns)
        x = self.margin + column * (self.width + self.spacing)
        y = self.margin + row * (self.height + self.spacing)
        return Tile(int(id), self.image, (x, y, self.width, self.height))

    def __contains__(self, id: object) -> bool:
        return isinstance(id, Integral) and 0 <= int(id) < self.count

    def __iter__(self) -> Iterator[int]:
        return iter(range(self.count))

    def __len__(self) -> int:
        return self.count

    def __repr__(self) -> str:
        return f"<{self.count} tiles>"


@dataclass(frozen=True, slots=True, eq=False)
class Tileset:
    """A set of tiles: one image cut into a grid, or a collection with an image for each tile."""

    first_gid: int
    """The gid that the map gives to the tile with id 0."""
    name: str
    """The tileset's name in Tiled."""
    path: Path
    """The path of the tileset's file, or of the map's if it is embedded."""
    tile_width: int
    """The width of a tile in pixels, or in a collection, of the widest."""
    tile_height: int
    """The height of a tile in pixels, or in a collection, of the tallest."""
    tiles: Mapping[int, Tile]
    """Every tile by its id. A collection's ids may have gaps."""
    image: ImageFile | None = None
    """The sheet that the tiles are cut from, or None for a collection."""
    columns: int = 0
    """The number of tiles in a row of the sheet."""
    margin: int = 0
    """The pixels between the sheet's top and left edges and its tiles."""
    spacing: int = 0
    """The pixels between the sheet's tiles."""
    offset: Vec2 = Vec2()  # noqa: RUF009
    """How far each tile is shifted when it is drawn, in pixels."""
    object_alignment: str = "unspecified"
    """The point of a tile object that is at its position, such as `bottomleft`."""
    render_size: Literal["tile", "grid"] = "tile"
    """Whether a tile is drawn at its own size (`tile`) or at that of the map's cells (`grid`)."""
    fill_mode: Literal["stretch", "preserve-aspect-fit"] = "stretch"
    """Whether a tile that is drawn at another size is stretched or keeps its proportions."""
    class_name: str = ""
    """The tileset's class in Tiled, or an empty string."""
    properties: Properties = field(default_factory=Properties)
    """The tileset's custom properties."""
