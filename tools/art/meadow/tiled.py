"""Writes tilesets and maps as Tiled does."""

from __future__ import annotations

import xml.etree.ElementTree as ET
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from .paint import Picture, sheet

Value: TypeAlias = str | int | float | bool
Files: TypeAlias = dict[str, Picture | str]
"""Pictures and texts, by path from a media folder."""

_FORMAT = {"version": "1.8", "tiledversion": "1.8.2"}
_COLUMNS = 16


@dataclass(frozen=True)
class Tile:
    frames: Sequence[Picture]
    """The tile's pictures. Several make an animation."""
    class_name: str = ""
    solid: bool = False
    properties: Mapping[str, Value] = field(default_factory=dict)
    milliseconds: int = 240
    shape: Sequence[tuple[float, float]] = ()
    """The corners of a polygon that blocks."""


class Tileset:
    """Named tiles: on one sheet, or with `collection`, in a file each."""

    def __init__(self, name: str, tiles: Mapping[str, Tile], *, collection: bool = False) -> None:
        self.name, self.tiles, self.collection = name, tiles, collection
        self.ids: dict[str, int] = {}
        self.count = 0
        for key, tile in tiles.items():
            self.ids[key] = self.count
            self.count += len(tile.frames)

    def files(self, terrains: Mapping[str, str] | None = None) -> Files:
        """`terrains` gives Tiled's terrain brush a colour for each run of tiles named `KIND 1`
        to `KIND 15`, whose numbers are the corners that the terrain covers.
        """
        frames = [frame for tile in self.tiles.values() for frame in tile.frames]
        width, height = (max(frame.size[axis] for frame in frames) for axis in (0, 1))
        root = _add(None, "tileset", **_FORMAT, name=self.name, tilewidth=width, tileheight=height)
        root.set("tilecount", str(self.count))
        root.set("columns", str(0 if self.collection else _COLUMNS))
        files: Files = {}
        if self.collection:
            root.set("objectalignment", "bottom")
            _add(root, "grid", orientation="orthogonal", width=1, height=1)
        else:
            files[f"{self.name}.png"] = _image(root, f"{self.name}.png", sheet(frames, _COLUMNS))
        for key, tile in self.tiles.items():
            self._describe(root, key, tile, files)
        if terrains:
            self._describe_terrains(_add(root, "wangsets"), terrains)
        return {**files, f"{self.name}.tsx": _text(root)}

    def _describe(self, root: ET.Element, key: str, tile: Tile, files: Files) -> None:
        first = self.ids[key]
        element = _add(root, "tile", id=first, type=tile.class_name)
        _properties(element, tile.properties)
        if self.collection:
            path = f"{self.name}/{key}.png"
            files[path] = _image(element, path, tile.frames[0])
        if tile.solid:
            width, height = tile.frames[0].size
            shapes = _add(element, "objectgroup", draworder="index")
            _add(shapes, "object", id=1, x=0, y=0, width=width, height=height)
        if tile.shape:
            shape = _add(_add(element, "objectgroup", draworder="index"), "object", id=1, x=0, y=0)
            _add(shape, "polygon", points=" ".join(f"{x:g},{y:g}" for x, y in tile.shape))
        if len(tile.frames) > 1:
            animation = _add(element, "animation")
            for n in range(len(tile.frames)):
                _add(animation, "frame", tileid=first + n, duration=tile.milliseconds)
        if not len(element) and not tile.class_name:
            root.remove(element)

    def _describe_terrains(self, parent: ET.Element, terrains: Mapping[str, str]) -> None:
        for kind, color in terrains.items():
            brush = _add(parent, "wangset", name=kind, type="corner", tile=self.ids[f"{kind} 15"])
            _add(brush, "wangcolor", name=kind, color=color, tile=-1, probability=1)
            for corners in range(1, 16):
                # Tiled goes clockwise from the top edge.
                order = (0, 2, 0, 8, 0, 4, 0, 1)
                wang = ",".join(str(int(bool(corners & bit))) for bit in order)
                _add(brush, "wangtile", tileid=self.ids[f"{kind} {corners}"], wangid=wang)


class Map:
    """A Tiled map, whose layers are added from the bottom up.

    Tiles are given by name, and an empty name is an empty cell.
    """

    def __init__(
        self,
        width: int,
        height: int,
        tilesets: Sequence[Tileset],
        *,
        orientation: str = "orthogonal",
        cell: tuple[int, int] = (16, 16),
        background: str = "",
        properties: Mapping[str, Value] | None = None,
    ) -> None:
        self._size = {"width": width, "height": height}
        self._root = _add(None, "map", **_FORMAT, orientation=orientation, renderorder="right-down")
        _set(self._root, **self._size, tilewidth=cell[0], tileheight=cell[1], infinite=0)
        _set(self._root, backgroundcolor=background)
        _properties(self._root, properties or {})
        self._gids, self._tiles = {"": 0}, dict[str, Tile]()
        self._layers = self._objects = 0
        first = 1
        for tileset in tilesets:
            _add(self._root, "tileset", firstgid=first, source=f"tiles/{tileset.name}.tsx")
            self._gids |= {key: first + number for key, number in tileset.ids.items()}
            self._tiles |= tileset.tiles
            first += tileset.count

    def layer(self, tag: str, name: str, **attributes: Value) -> ET.Element:
        self._layers += 1
        return _add(self._root, tag, id=self._layers, name=name, **attributes)

    def tile_layer(self, name: str, rows: Sequence[Sequence[str]], **attributes: Value) -> None:
        data = _add(self.layer("layer", name, **self._size, **attributes), "data", encoding="csv")
        lines = (",".join(str(self._gids[key]) for key in row) for row in rows)
        data.text = "\n" + ",\n".join(lines) + "\n"

    def image_layer(self, name: str, path: str, picture: Picture, **attributes: Value) -> None:
        _image(self.layer("imagelayer", name, **attributes), path, picture)

    def add(
        self,
        layer: ET.Element,
        x: float,
        y: float,
        *,
        tile: str = "",
        class_name: str = "",
        name: str = "",
        size: tuple[float, float] | None = None,
        line: Sequence[tuple[float, float]] = (),
        properties: Mapping[str, Value] | None = None,
    ) -> None:
        """Adds a tile object, a rectangle of a size, a line of points, or else a point."""
        self._objects += 1
        element = _add(layer, "object", id=self._objects, name=name, type=class_name)
        if tile:
            _set(element, gid=self._gids[tile])
            size = self._tiles[tile].frames[0].size
        _set(element, x=round(x), y=round(y))
        _properties(element, properties or {})
        if size:
            _set(element, width=size[0], height=size[1])
        elif line:
            _add(element, "polyline", points=" ".join(f"{dx:g},{dy:g}" for dx, dy in line))
        else:
            _add(element, "point")

    def text(self) -> str:
        _set(self._root, nextlayerid=self._layers + 1, nextobjectid=self._objects + 1)
        return _text(self._root)


def _set(element: ET.Element, **attributes: Value) -> None:
    element.attrib |= {name: str(value) for name, value in attributes.items() if value != ""}


def _add(parent: ET.Element | None, tag: str, /, **attributes: Value) -> ET.Element:
    element = ET.Element(tag) if parent is None else ET.SubElement(parent, tag)
    _set(element, **attributes)
    return element


def _image(parent: ET.Element, path: str, picture: Picture) -> Picture:
    _add(parent, "image", source=path, width=picture.width, height=picture.height)
    return picture


def _properties(parent: ET.Element, values: Mapping[str, Value]) -> None:
    if values:
        element = _add(parent, "properties")
        for name, value in values.items():
            kind = "" if isinstance(value, str) else type(value).__name__
            kind = "color" if str(value).startswith("#") else kind
            text = str(value).lower() if isinstance(value, bool) else value
            _add(element, "property", name=name, type=kind, value=text)


def _text(root: ET.Element) -> str:
    ET.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ET.tostring(root, "unicode")}\n'
