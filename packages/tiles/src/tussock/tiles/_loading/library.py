"""The tilesets and templates that one map uses. Each file is read once."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from .._data.gids import GID_MASK
from .._data.objects import MapObject
from . import limits
from .element import Element
from .files import Files, identity
from .numbering import Numbering, TileUse
from .objects import read_object
from .properties import PropertyReader
from .tilesets import LoadedTileset, read_tileset


class PartialObject(NamedTuple):
    """An object that has not yet inherited from its tile or class, nor been given a map's gid."""

    object: MapObject
    tile: TileUse | None


class Library:
    def __init__(self, files: Files, properties: PropertyReader) -> None:
        self._files = files
        self._properties = properties
        self._tilesets: dict[Path, LoadedTileset] = {}
        self._templates: dict[Path, PartialObject] = {}

    def numbering(self, root: Element) -> Numbering:
        """What the gids in a map or a template mean."""
        entries = root.each("tileset")
        default = 1 if len(entries) == 1 else None
        firsts = [entry.integer("firstgid", default, 1, GID_MASK) for entry in entries]
        loaded = [self._tileset(entry) for entry in entries]
        if sum(len(each.runs) for each in loaded) > limits.MAX_TILESET_TILES:
            raise root.error(
                "The image collections have more than the limit of "
                f"{limits.MAX_TILESET_TILES:,} tiles."
            )
        return Numbering(list(zip(firsts, loaded, strict=True)))

    def partial_object(self, element: Element, numbering: Numbering, id: int) -> PartialObject:
        base, tile = self._template(element) or (None, None)
        properties = self._properties.stated(element)
        if base is not None:
            properties = self._properties.inherit(element, "", base.properties, properties)
        gid = element.integer("gid", 0, 0, 0xFFFF_FFFF)
        if gid & GID_MASK:
            tile = numbering.use(gid, element, f"Object {id}" if id else "The object")
        return PartialObject(read_object(element, base, properties, self._files, id), tile)

    def finish(self, element: Element, partial: PartialObject, gid: int) -> MapObject:
        made, use = partial
        if use is None:
            properties = self._properties.inherit(element, made.class_name, made.properties)
            return made if properties is made.properties else replace(made, properties=properties)
        tile = use.loaded.tileset.tiles[use.id]
        class_name = made.class_name or tile.class_name
        inherited = [use.loaded.stated[use.id]] if use.id in use.loaded.stated else []
        return replace(
            made,
            shape="tile",
            gid=gid,
            class_name=class_name,
            width=made.width or float(tile.rect[2]),
            height=made.height or float(tile.rect[3]),
            points=(),
            text=None,
            properties=self._properties.inherit(element, class_name, *inherited, made.properties),
        )

    def _tileset(self, element: Element) -> LoadedTileset:
        reference = element.string("source")
        if not reference:
            return read_tileset(element, self._files, self._properties, self._collision_shape)
        key = identity(self._files.find(element, reference))
        if key not in self._tilesets:
            self._tilesets[key] = self._tileset(self._files.open(element, reference, "tileset"))
        return self._tilesets[key]

    def _template(self, element: Element) -> PartialObject | None:
        reference = element.string("template")
        if not reference:
            return None
        key = self._files.find(element, reference)
        if key not in self._templates:
            root = self._files.open(element, reference, "template")
            if (inner := root.child("object")) is None:
                raise root.error("The template has no object.")
            self._templates[key] = self.partial_object(inner, self.numbering(root), 0)
        return self._templates[key]

    def _collision_shape(self, element: Element) -> MapObject:
        partial = self.partial_object(element, Numbering([]), element.integer("id", 0))
        if partial.tile is not None:
            raise element.error("A tile's collision shape cannot be a tile object.")
        return self.finish(element, partial, 0)
