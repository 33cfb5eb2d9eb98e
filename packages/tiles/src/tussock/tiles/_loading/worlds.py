"""load_world, which reads where the maps of a Tiled world are."""

import os
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tussock.data.backend import nfc
from tussock.values import Rect, Vec2

from .._data.geometry import CellBlock
from .._data.room_index import Room
from .._data.tiled_world import TiledWorld
from .element import Element, MapError, Source, short_repr
from .files import Files, parse, why_unreadable
from .maps import load_map, read_geometry
from .patterns import matched_maps
from .properties import PropertyReader
from .xml_syntax import parse_xml

_HEAD_BYTES = 1024
_MAP_TAG = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?(<map\s[^>]*>)")


def load_world(path: str | os.PathLike[str]) -> TiledWorld:
    """Reads a Tiled `.world` file and the size of each of its maps, or raises `MapError`."""
    file = Path(path).absolute()
    if problem := why_unreadable(file):
        raise MapError(file, f"The world {problem}.")
    if (plain := Path(os.path.normpath(file))).exists() and plain.samefile(file):
        file = plain
    root, files = parse(Source(file), "world"), Files()
    listed = [(each, each.string("fileName"), each.vector("x", "y")) for each in root.each("map")]
    places: dict[Path, tuple[Vec2, Rect]] = {}
    for element, reference, position in (*listed, *matched_maps(root.each("pattern"))):
        if not reference:
            raise element.error("The map has no 'fileName'.")
        # As in Tiled, a map that is named twice has its first place.
        if (found := files.find(element, reference)) not in places:
            if problem := why_unreadable(found):
                raise element.error(
                    f"The map {short_repr(reference)} cannot be read: {found} {problem}."
                )
            places[found] = position, _bounds_of(found, element).moved(*position)
    if not places:
        problem = "The world lists no maps, and no pattern matches a map in its folder."
        raise MapError(file, problem, "Add a map to it in Tiled.")
    names = _names(list(places), file.parent)
    return TiledWorld(
        path=file,
        rooms=tuple(Room(name, p, *places[p]) for name, p in zip(names, places, strict=True)),
        properties=PropertyReader(files, root).of(root, ""),
        references=files.references(),
    )


def _bounds_of(path: Path, named_at: Element) -> Rect:
    """Returns a map's own bounds. The size that a world states may be missing or out of date."""
    source = Source(path, named_at)
    # The first tag of most maps is enough. Any fault is reported when the whole file is parsed.
    with suppress(OSError, UnicodeError, MapError), path.open("rb") as file:
        if tag := _MAP_TAG.match(file.read(_HEAD_BYTES)):
            root = parse_xml(tag[1].decode() + "</map>", source)
            if not root.flag("infinite"):
                return _finite_bounds(root)
    root = parse(source, "map")
    return load_map(path).bounds if root.flag("infinite") else _finite_bounds(root)


def _finite_bounds(root: Element) -> Rect:
    geometry = read_geometry(root)
    return geometry.block_bounds(CellBlock(0, 0, geometry.width, geometry.height))


def _names(paths: list[Path], folder: Path) -> list[str]:
    """Returns each path from the folder, with its suffix only if that alone tells it apart."""
    whole = [nfc(os.path.relpath(path, folder).replace(os.sep, "/")) for path in paths]
    stems = [os.path.splitext(name)[0] for name in whole]  # noqa: PTH122
    counts = Counter(
        stems + [name for name, stem in zip(whole, stems, strict=True) if name != stem]
    )
    return [stem if counts[stem] == 1 else name for name, stem in zip(whole, stems, strict=True)]
