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
    width: int
    height: int
    color_key: Color | None = None
    """Pixels of this colour are transparent."""
    data: bytes | None = field(default=None, repr=False)
    """The file's bytes, if it is embedded. `path` is then the file that embeds it."""


class AnimationFrame(NamedTuple):
    """One step of a tile's animation: a tile of the same tileset, and how long it shows."""

    tile_id: int
    duration: float


@dataclass(frozen=True, slots=True)
class Tile:
    """One tile of a tileset: where its picture is, and what the map's author said of it."""

    id: int
    """Within its tileset."""
    image: ImageFile | None
    """None if it has none, or if nothing visible uses it and its file cannot be read."""
    rect: tuple[int, int, int, int]
    """Its x, y, width and height in `image`."""
    class_name: str = ""
    properties: Properties = field(default_factory=Properties)
    animation: tuple[AnimationFrame, ...] = ()
    collision: tuple[MapObject, ...] = ()
    """The shapes from Tiled's collision editor, measured from the tile's top-left."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class SheetTiles(Mapping[int, Tile]):
    """A sheet's tiles. One that the tileset says nothing of is made when it is asked for."""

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
    """One image cut into a grid, or with no `image`, a collection of an image for each tile."""

    first_gid: int
    name: str
    path: Path
    """Its own file, or the map's if it is embedded."""
    tile_width: int
    tile_height: int
    tiles: Mapping[int, Tile]
    """Every tile by id. A collection's ids may have gaps."""
    image: ImageFile | None = None
    columns: int = 0
    margin: int = 0
    spacing: int = 0
    offset: Vec2 = Vec2()  # noqa: RUF009
    """Added to where each tile is drawn."""
    object_alignment: str = "unspecified"
    render_size: Literal["tile", "grid"] = "tile"
    fill_mode: Literal["stretch", "preserve-aspect-fit"] = "stretch"
    class_name: str = ""
    properties: Properties = field(default_factory=Properties)
