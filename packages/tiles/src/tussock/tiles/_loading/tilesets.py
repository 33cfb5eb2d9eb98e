"""A tileset, embedded or in a file of its own, before a map gives it a first gid."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tussock.values import Vec2

from .._data.gids import GID_MASK
from .._data.objects import MapObject
from .._data.properties import Properties
from .._data.tilesets import AnimationFrame, ImageFile, SheetTiles, Tile, Tileset
from . import limits
from .element import Element, short_repr
from .files import Files
from .images import UnreadableImageError, read_image
from .properties import PropertyReader

_ALIGNMENTS = (
    *("unspecified", "topleft", "top", "topright", "left", "center", "right"),
    *("bottomleft", "bottom", "bottomright"),
)
_EDITOR_ONLY = ("grid", "terraintypes", "wangsets", "transformations", "editorsettings")
_CHILDREN = ("properties", "image", "tileoffset", "tile", *_EDITOR_ONLY)
_TILE_CHILDREN = ("properties", "image", "objectgroup", "animation")

ImageError = tuple[Element, str]


@dataclass(frozen=True, eq=False)
class LoadedTileset:
    tileset: Tileset
    runs: list[tuple[int, int]]
    """Its ids, as ascending half-open ranges."""
    stated: dict[int, Properties]
    """Each tile's properties without its class's, which an object of another class lacks."""
    image_errors: dict[int | None, ImageError]
    """Why a tile has no picture. None stands for the whole sheet."""


def read_tileset(
    element: Element,
    files: Files,
    properties: PropertyReader,
    read_shape: Callable[[Element], MapObject],
) -> LoadedTileset:
    files.warn_of_unknown_children(element, _CHILDREN)
    name = element.string("name")
    image_errors: dict[int | None, ImageError] = {}

    def image_of(owner: Element, id: int | None) -> ImageFile | None:
        if (image := owner.child("image")) is None:
            return None
        try:
            return read_image(image, files)
        except UnreadableImageError as error:
            part = "The" if id is None else f"Tile {id} of the"
            image_errors[id] = (
                image,
                f"{part} tileset {short_repr(name)} cannot be drawn, because {error}.",
            )
            return None

    image = image_of(element, None)
    sheet = _sheet(element, image) if image or image_errors else None
    tiles: dict[int, Tile] = {}
    stated: dict[int, Properties] = {}
    entries = {each.integer("id", None, 0, GID_MASK - 1): each for each in element.each("tile")}
    for id, entry in sorted(entries.items()):
        files.warn_of_unknown_children(entry, _TILE_CHILDREN)
        if sheet is None:
            own = image_of(entry, id)
            plain = Tile(id, own, _rect(entry, own))
        elif id in sheet:
            plain = sheet[id]
        else:
            continue  # Tiled keeps these entries after a sheet has shrunk.
        stated[id] = properties.stated(entry)
        groups = entry.each("objectgroup")
        tiles[id] = replace(
            plain,
            class_name=entry.class_name(),
            properties=properties.inherit(entry, entry.class_name(), stated[id]),
            collision=tuple(
                [read_shape(each) for group in groups for each in group.each("object")]
            ),
        )
    for id, tile in tiles.items():
        if (animation := entries[id].child("animation")) is not None:
            frames = [_frame(each) for each in animation.each("frame")]
            kept = [frame for frame in frames if frame.tile_id in (sheet or tiles)]
            if kept != frames:
                problem = (
                    f"Tile {id} of {short_repr(name)} has frames of no tile, which are left out."
                )
                files.warn(animation, problem)
            tiles[id] = replace(tile, animation=tuple(kept))
    for id, tile in tiles.items():
        for frame in tile.animation:
            if frame.tile_id in image_errors:
                image_errors.setdefault(id, image_errors[frame.tile_id])

    offset = element.child("tileoffset")
    tileset = Tileset(
        first_gid=1,
        name=name,
        path=element.source.path,
        tile_width=element.integer("tilewidth", 0, 0, limits.MAX_TILE_SIDE),
        tile_height=element.integer("tileheight", 0, 0, limits.MAX_TILE_SIDE),
        tiles=tiles if sheet is None else replace(sheet, described=tiles),
        image=image,
        columns=0 if sheet is None else sheet.columns,
        margin=0 if sheet is None else sheet.margin,
        spacing=0 if sheet is None else sheet.spacing,
        offset=Vec2() if offset is None else offset.vector("x", "y"),
        object_alignment=element.choice("objectalignment", _ALIGNMENTS),
        render_size=element.choice("tilerendersize", ("tile", "grid")),
        fill_mode=element.choice("fillmode", ("stretch", "preserve-aspect-fit")),
        class_name=element.string("class"),
        properties=properties.of(element, element.string("class")),
    )
    runs = [(id, id + 1) for id in tiles] if sheet is None else [(0, len(sheet))]
    return LoadedTileset(tileset, runs, stated, image_errors)


def _sheet(element: Element, image: ImageFile | None) -> SheetTiles:
    """Cuts a sheet as Tiled does: by the image's real size, with no margin on the far sides."""
    width = element.integer("tilewidth", None, 1, limits.MAX_TILE_SIDE)
    height = element.integer("tileheight", None, 1, limits.MAX_TILE_SIDE)
    margin = element.integer("margin", 0, 0, limits.MAX_TILE_SIDE)
    spacing = element.integer("spacing", 0, 0, limits.MAX_TILE_SIDE)
    if image is None:
        stated = element.each("image")[0]
        across, down = stated.integer("width", 0), stated.integer("height", 0)
    else:
        across, down = image.width, image.height
    columns = max((across - margin + spacing) // (width + spacing), 0)
    count = columns * max((down - margin + spacing) // (height + spacing), 0)
    if image is None and not count:
        count = element.integer("tilecount", 0, 0)
        columns = element.integer("columns", 0, 0) or count
    if count > limits.MAX_TILESET_TILES:
        raise element.error(
            f"The tileset has {count:,} tiles, more than the limit of {limits.MAX_TILESET_TILES:,}."
        )
    return SheetTiles(image, count, columns, width, height, margin, spacing, {})


def _rect(entry: Element, image: ImageFile | None) -> tuple[int, int, int, int]:
    if image is None:
        return 0, 0, 0, 0
    x, y = entry.integer("x", 0, 0, image.width - 1), entry.integer("y", 0, 0, image.height - 1)
    width = entry.integer("width", 0, 0) or image.width
    height = entry.integer("height", 0, 0) or image.height
    return x, y, min(width, image.width - x), min(height, image.height - y)


def _frame(element: Element) -> AnimationFrame:
    return AnimationFrame(element.integer("tileid"), element.integer("duration", 0, 0) / 1000)
