"""load_map, which reads a whole map."""

import logging
import os
from pathlib import Path

from .._data.geometry import Geometry, Orientation
from .._data.tiled_map import TiledMap
from . import limits
from .element import Element, MapError, Source
from .files import Files, parse, why_unreadable
from .layers import LAYER_TAGS, LayerReader
from .properties import PropertyReader

_CHILDREN = ("properties", "tileset", "editorsettings", *LAYER_TAGS)


def load_map(path: str | os.PathLike[str]) -> TiledMap:
    """Reads a TMX or JSON map with its tilesets and templates, or raises `MapError`.

    Of images, only headers are read. What will not look as it does in Tiled is listed in the
    map's `warnings`, and logged on `tussock.tiles`.
    """
    file = Path(path).absolute()
    if problem := why_unreadable(file):
        raise MapError(file, f"The map {problem}.")
    if (plain := Path(os.path.normpath(file))).exists() and plain.samefile(file):
        file = plain
    root = parse(Source(file), "map")
    files = Files()
    files.warn_of_unknown_children(root, _CHILDREN)
    properties = PropertyReader(files, root)
    geometry = read_geometry(root)
    reader = LayerReader(root, geometry, files, properties)
    layers = reader.read(root)
    for element, image_error in reader.numbering.image_errors():
        files.warn(element, f"{image_error} Nothing visible uses it.")
    level = TiledMap(
        path=file,
        geometry=geometry,
        layers=layers,
        tilesets=reader.numbering.tilesets(),
        infinite=root.flag("infinite"),
        render_order=root.choice("renderorder", ("right-down", "right-up", "left-down", "left-up")),
        background=root.color("backgroundcolor"),
        parallax_origin=root.vector("parallaxoriginx", "parallaxoriginy"),
        class_name=root.string("class"),
        properties=properties.of(root, root.string("class")),
        warnings=tuple(files.warnings.values()),
        references=files.references(),
    )
    for warning in level.warnings:
        logging.getLogger("tussock.tiles").warning("%s", warning)
    return level


def read_geometry(root: Element) -> Geometry:
    if root.string("orientation") == "oblique":
        if any(root.vector("skewx", "skewy")):
            raise root.error(
                "Oblique maps are not supported. In Tiled's map properties, set the skew to 0."
            )
        root.attributes["orientation"] = "orthogonal"
    infinite = root.flag("infinite")
    width = root.integer("width", 0 if infinite else None, 0)
    height = root.integer("height", 0 if infinite else None, 0)
    if not infinite and max(width * height, width, height) > limits.MAX_LAYER_CELLS:
        raise root.error(
            f"The map is {width:,} x {height:,} cells, more than the limit of "
            f"{limits.MAX_LAYER_CELLS:,} in a layer. Split the map."
        )
    orientation: Orientation = root.choice(
        "orientation", ("orthogonal", "isometric", "staggered", "hexagonal")
    )
    side = root.integer("hexsidelength", 0, -limits.MAX_TILE_SIDE, limits.MAX_TILE_SIDE)
    return Geometry(
        orientation=orientation,
        width=width,
        height=height,
        tile_width=root.integer("tilewidth", None, 1, limits.MAX_TILE_SIDE),
        tile_height=root.integer("tileheight", None, 1, limits.MAX_TILE_SIDE),
        stagger_axis=root.choice("staggeraxis", ("y", "x")),
        stagger_index=root.choice("staggerindex", ("odd", "even")),
        hex_side=side if orientation == "hexagonal" else 0,
    )
