"""A map's tree of layers."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color

from .._data.geometry import Geometry
from .._data.gids import FLIP_DIAGONAL, ROTATE_120
from .._data.layers import GroupLayer, ImageLayer, MapLayer, ObjectLayer, TileLayer
from .._data.objects import MapObject
from .._data.tilesets import ImageFile
from . import limits
from .cells import read_cells
from .element import Element, short_repr
from .files import Files
from .images import UnreadableImageError, read_image
from .library import Library
from .objects import undrawn_styles
from .properties import PropertyReader

LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_CHILDREN = {
    "layer": ("properties", "data"),
    "objectgroup": ("properties", "object"),
    "imagelayer": ("properties", "image"),
    "group": ("properties", *LAYER_TAGS),
}
_DRAWN_BLEND_MODES = ("normal", "add", "multiply")

_Cells = tuple[NDArray[np.uint32], tuple[int, int]]


class LayerReader:
    def __init__(
        self, root: Element, geometry: Geometry, files: Files, properties: PropertyReader
    ) -> None:
        self._geometry = geometry
        self._infinite = root.flag("infinite")
        self._files = files
        self._properties = properties
        layers = list(_walk(root))
        # Every size is checked before any layer is decoded.
        self._cells = 0
        for layer in layers:
            if layer.tag == "layer":
                for holder, width, height in self._blocks(layer):
                    self._count_cells(holder, width, height, _title(layer))
        objects = [each for layer in layers for each in layer.each("object")]
        self._ids = self._number(layers, root.integer("nextlayerid", 1))
        self._ids |= self._number(objects, root.integer("nextobjectid", 1))
        self._library = Library(files, properties)
        self.numbering = self._library.numbering(root)

    def read(self, parent: Element, visible: bool = True) -> tuple[MapLayer, ...]:
        elements = [each for each in parent.children if each.tag in LAYER_TAGS]
        return tuple([self._layer(each, visible) for each in elements])

    def _number(self, elements: list[Element], unused: int) -> dict[Element, int]:
        """Returns a unique id for each element. Old files lack them, and merges repeat them."""
        stated = [each.integer("id", 0, 0) for each in elements]
        unused = max(unused, max(stated, default=0) + 1)
        owners: dict[int, Element] = {}
        for element, id in zip(elements, stated, strict=True):
            if id in owners and element.tag == "object":
                self._files.warn(
                    element, f"An earlier object has the id {id}. This one is {unused}."
                )
            if not id or id in owners:
                id, unused = unused, unused + 1
            owners[id] = element
        return {element: id for id, element in owners.items()}

    def _layer(self, element: Element, parent_visible: bool) -> MapLayer:
        self._files.warn_of_unknown_children(element, _CHILDREN[element.tag])
        mode = element.string("mode") or "normal"
        if mode not in _DRAWN_BLEND_MODES:
            problem = f"has the blend mode {short_repr(mode)}, which is drawn as 'normal'."
            self._files.warn(element, f"{_title(element)} {problem}")
        common: dict[str, Any] = {
            "id": self._ids[element],
            "name": element.string("name"),
            "class_name": element.string("class"),
            "visible": element.flag("visible", True),
            "opacity": element.opacity(),
            "tint": element.color("tintcolor") or Color.WHITE,
            "offset": element.vector("offsetx", "offsety"),
            "parallax": element.vector("parallaxx", "parallaxy", 1.0),
            "blend_mode": mode,
            "properties": self._properties.of(element, element.string("class")),
        }
        visible = parent_visible and common["visible"]
        if element.tag == "group":
            return GroupLayer(layers=self.read(element, visible), **common)
        if element.tag == "objectgroup":
            return ObjectLayer(
                objects=tuple([self._object(each, visible) for each in element.each("object")]),
                draw_order=element.choice("draworder", ("topdown", "index")),
                **common,
            )
        if element.tag == "imagelayer":
            if not (element.has("offsetx") or element.has("offsety")):  # Before Tiled 0.15.
                common["offset"] = element.vector("x", "y")
            return ImageLayer(
                image=self._image(element, visible),
                repeat_x=element.flag("repeatx"),
                repeat_y=element.flag("repeaty"),
                **common,
            )
        gids, (x, y) = self._gids(element, visible)
        gids.flags.writeable = False
        origin = x + element.integer("x", 0), y + element.integer("y", 0)
        return TileLayer(gids=gids, origin=origin, **common)

    def _object(self, element: Element, layer_visible: bool) -> MapObject:
        partial = self._library.partial_object(element, self.numbering, self._ids[element])
        made, gid = partial.object, 0
        if partial.tile is not None:
            gid = self.numbering.gid_of(partial.tile, element)
            if layer_visible and made.visible:
                partial.tile.check_image(element, f"Object {made.id}")
            if gid & (FLIP_DIAGONAL | ROTATE_120) and self._geometry.orientation == "hexagonal":
                problem = "Tile objects are drawn without a hexagonal turn. Set their rotation."
                self._files.warn(element, problem)
        elif made.text is not None:
            for style in undrawn_styles(made.text):
                self._files.warn(element, f"Text objects are drawn {style}.")
        return self._library.finish(element, partial, gid)

    def _image(self, layer: Element, visible: bool) -> ImageFile | None:
        if (element := layer.child("image")) is None:
            return None
        try:
            return read_image(element, self._files)
        except UnreadableImageError as error:
            problem = f"{_title(layer)} cannot be drawn, because {error}."
            if visible:
                raise element.error(problem) from None
            self._files.warn(element, problem)
            return None

    def _blocks(self, layer: Element) -> list[tuple[Element, int, int]]:
        """What holds a tile layer's cells, with sizes: each chunk, or else the whole."""
        data = layer.child("data") or layer
        if chunks := data.each("chunk"):
            return [
                (each, each.integer("width", None, 0), each.integer("height", None, 0))
                for each in chunks
            ]
        content = data.content
        if self._infinite and (not content or (isinstance(content, str) and content.isspace())):
            return []
        width = layer.integer("width", self._geometry.width, 0)
        return [(data, width, layer.integer("height", self._geometry.height, 0))]

    def _gids(self, layer: Element, visible: bool) -> _Cells:
        data, what = layer.child("data"), _title(layer)
        pieces = []
        for holder, width, height in self._blocks(layer):
            if data is None:
                return np.zeros((height, width), np.uint32), (0, 0)
            x, y = (0, 0) if holder is data else (holder.integer("x", 0), holder.integer("y", 0))
            part = what if holder is data else f"{what}, in its chunk at ({x}, {y}),"
            gids = read_cells(holder, data, width, height, part)
            self.numbering.check(gids, x, y, visible, holder, what)
            if holder is data:
                return gids, (0, 0)
            self._cells -= gids.size
            if gids.any():
                pieces.append((x, y, gids))
        if not pieces:
            return np.zeros((0, 0), np.uint32), (0, 0)
        left, top = min(x for x, _, _ in pieces), min(y for _, y, _ in pieces)
        width = max(x + gids.shape[1] for x, _, gids in pieces) - left
        height = max(y + gids.shape[0] for _, y, gids in pieces) - top
        self._count_cells(layer, width, height, f"{what}, from its first chunk to its last,")
        whole = np.zeros((height, width), np.uint32)
        for x, y, gids in pieces:
            whole[y - top :, x - left :][: gids.shape[0], : gids.shape[1]] = gids
        return whole, (left, top)

    def _count_cells(self, element: Element, width: int, height: int, what: str) -> None:
        if max(width * height, width, height) > limits.MAX_LAYER_CELLS:
            raise element.error(
                f"{what} is {width:,} x {height:,} cells, more than the limit of "
                f"{limits.MAX_LAYER_CELLS:,} in a layer. Split the map."
            )
        self._cells += width * height
        if self._cells > limits.MAX_MAP_CELLS:
            raise element.error(
                f"{what} takes the map past the limit of {limits.MAX_MAP_CELLS:,} cells in all its "
                "layers. Split the map."
            )


def _walk(parent: Element) -> Iterator[Element]:
    for child in parent.children:
        if child.tag in LAYER_TAGS:
            yield child
        if child.tag == "group":
            yield from _walk(child)


def _title(layer: Element) -> str:
    return f"The layer {short_repr(layer.string('name'))}"
