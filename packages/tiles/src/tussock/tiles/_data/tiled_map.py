"""TiledMap: a whole map, as data that never changes."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from tussock.draw import Image
from tussock.values import Color, Rect, UnknownNameError, Vec2

from .extent import block_of, offsets, union_of, used_block
from .geometry import CellBlock, Geometry
from .gids import GID_MASK
from .layers import GroupLayer, ImageLayer, MapLayer, ObjectLayer, TileLayer
from .objects import MapObject
from .placement import outline, size_of, tile_box
from .properties import ObjectRef, Properties
from .tilesets import ImageFile, Tile, Tileset


class FileReference(NamedTuple):
    """A place where one of a map's files names another."""

    source: Path
    """The file that names the other."""
    text: str
    """The reference as it stands in that file."""
    written: Path
    """The absolute path that `text` spells."""
    found: Path
    """The file that was used, whose letter case may differ from `written`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class TiledMap:
    """A map as `load_map` read it: frozen data, which any number of nodes can share."""

    path: Path
    """The absolute path of the map's file."""
    geometry: Geometry
    """The shape and size of the map's cells."""
    layers: tuple[MapLayer, ...] = ()
    """The top-level layers, bottom first. Groups hold their own."""
    tilesets: tuple[Tileset, ...] = ()
    """The map's tilesets, in order of `first_gid`."""
    infinite: bool = False
    """Whether it is an infinite map, whose cells may have negative coordinates."""
    render_order: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    """The order in which an orthogonal map's tiles are drawn."""
    background: Color | None = None
    """The map's background colour, or None."""
    parallax_origin: Vec2 = Vec2()  # noqa: RUF009
    """The point, in map pixels, at which a view's centre sees no layer shifted by parallax."""
    class_name: str = ""
    """The map's class in Tiled, or an empty string."""
    properties: Properties = field(default_factory=Properties)
    """The map's custom properties."""
    warnings: tuple[str, ...] = ()
    """Messages on what is not drawn as Tiled draws it. Each was logged as the map loaded."""
    references: tuple[FileReference, ...] = ()
    """Every reference to a file in the map, its tilesets and its templates."""
    images: Mapping[Path, Image] = field(default_factory=dict, repr=False)
    """The images that a game's assets have loaded with it, by their paths in `image_files`."""

    @property
    def image_files(self) -> list[Path]:
        """The paths of the images of its tilesets and image layers."""
        pictures = [picture for each in self.tilesets for picture in _pictures(each)]
        pictures += [each.image for each in self.walk_layers() if isinstance(each, ImageLayer)]
        return list(dict.fromkeys(each.path for each in pictures if each and each.data is None))

    def tileset(self, gid: int) -> Tileset:
        """Returns the tileset that holds a gid's tile, ignoring flags, or raises LookupError."""
        number = int(gid) & GID_MASK
        index = bisect_right(self.tilesets, number, key=lambda tileset: tileset.first_gid)
        if index and number - (found := self.tilesets[index - 1]).first_gid in found.tiles:
            return found
        hint = "" if number else " It marks an empty cell."
        raise LookupError(f"No tile of {self.path.name} has the gid {number}.{hint}")

    def tile(self, gid: int) -> Tile:
        """Returns a gid's tile, ignoring flags. Raises LookupError for an empty cell's 0."""
        tileset = self.tileset(gid)
        return tileset.tiles[(int(gid) & GID_MASK) - tileset.first_gid]

    def walk_layers(self) -> Iterator[MapLayer]:
        """Yields every layer, bottom first, with each group before the layers in it."""
        return (layer for _, layer in _walk(self.layers, ""))

    def layer(self, name: str | int) -> MapLayer:
        """Returns the one layer with this path (`"group/name"`), or else with this name or id."""
        paths = list(_walk(self.layers, ""))
        found = [pair for pair in paths if name in (pair[0], pair[1].id)] or [
            pair for pair in paths if f"/{pair[0]}".endswith(f"/{name}") and isinstance(name, str)
        ]
        if not found:
            raise UnknownNameError("layer", name, [path for path, _ in paths])
        if len(found) > 1:
            listed = ", ".join(f"{path!r} (id {layer.id})" for path, layer in found)
            raise LookupError(f"Several layers are named {name!r}: {listed}. Give a path or an id.")
        return found[0][1]

    def objects(self, class_name: str | None = None) -> tuple[MapObject, ...]:
        """Returns the objects of all layers, hidden or not, in order, or only those of a class."""
        return tuple(
            each
            for layer in self.walk_layers()
            if isinstance(layer, ObjectLayer)
            for each in layer.objects
            if class_name in (None, each.class_name)
        )

    def object(self, key: int | str | ObjectRef) -> MapObject:
        """Returns the object with this id, or the one object with this name."""
        if not isinstance(key, str):
            id = key.id if isinstance(key, ObjectRef) else key
            if id not in self._objects_by_id:
                raise LookupError(f"No object of {self.path.name} has the id {id}.")
            return self._objects_by_id[id]
        found = [each for each in self.objects() if each.name == key]
        if not found:
            names = dict.fromkeys(each.name for each in self.objects() if each.name)
            raise UnknownNameError("object", key, names)
        if len(found) > 1:
            ids = [each.id for each in found]
            raise LookupError(f"Several objects are named {key!r}. Give one of their ids: {ids}.")
        return found[0]

    @cached_property
    def block(self) -> CellBlock:
        """The block of the map's cells. An infinite map's covers its layers' chunks."""
        own = CellBlock(0, 0, self.geometry.width, self.geometry.height)
        return union_of(map(block_of, self._unbounded_layers())) or own

    @cached_property
    def bounds(self) -> Rect:
        """The rectangle of pixels that the map covers, or that an infinite map's tiles do."""
        block = union_of(map(used_block, self._unbounded_layers())) or self.block
        return self.geometry.block_bounds(block)

    def object_position(self, obj: MapObject) -> Vec2:
        """Returns an object's position in map pixels, with its layer's and groups' offsets."""
        return self.geometry.project(obj.x, obj.y) + self._offsets[self.object(obj.id).id]

    def object_outline(self, obj: MapObject) -> tuple[Vec2, ...]:
        """Returns a polyline's or polygon's points, or points around a shape, in map pixels."""
        picture, position = None, self.object_position(obj)
        if obj.gid:
            size = size_of(self.tile(obj.gid))
            picture = tile_box(obj, self.tileset(obj.gid), size, self.geometry)
        return tuple(position + point for point in outline(obj, self.geometry, picture))

    def object_bounds(self, obj: MapObject) -> Rect:
        """Returns the upright rectangle around an object, in map pixels."""
        xs, ys = zip(*(self.object_outline(obj) or [self.object_position(obj)]), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def _unbounded_layers(self) -> list[TileLayer]:
        layers = self.walk_layers() if self.infinite else ()
        return [layer for layer in layers if isinstance(layer, TileLayer)]

    @cached_property
    def _offsets(self) -> dict[int, Vec2]:
        return {
            each.id: offset
            for layer, offset in offsets(self.layers)
            if isinstance(layer, ObjectLayer)
            for each in layer.objects
        }

    @cached_property
    def _objects_by_id(self) -> dict[int, MapObject]:
        return {each.id: each for each in self.objects()}


def _pictures(tileset: Tileset) -> list[ImageFile | None]:
    return [tileset.image] if tileset.image else [tile.image for tile in tileset.tiles.values()]


def _walk(layers: tuple[MapLayer, ...], prefix: str) -> Iterator[tuple[str, MapLayer]]:
    for layer in layers:
        yield prefix + layer.name, layer
        if isinstance(layer, GroupLayer):
            yield from _walk(layer.layers, f"{prefix}{layer.name}/")
