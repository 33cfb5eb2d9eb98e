"""Turns a console into what a canvas records."""

from __future__ import annotations

import math

from tussock.values import Rect, Transform

from .._font import Font
from .._frame import Cells
from .._image import Image
from .atlas import atlas_for
from .console import Console, Picture
from .drawn import DrawnConsole
from .fonts import CellFont


def cells_of(console: Console, drawn: DrawnConsole, font: Font | None, zoom: float) -> Cells:
    """The batch, with glyphs made for the size at which they land. `font` is the canvas's."""
    own, fallback = console.font, None
    if isinstance(own, CellFont):
        glyphs, fallback = own, None if font is None else font.cell_font()
    elif own is not None:
        glyphs = own.cell_font(own=True)
    elif font is not None:
        glyphs = font.cell_font()
    else:
        raise RuntimeError("This canvas has no font. Pass font= to the Canvas or to the Console.")
    _, _, ux, uy, vx, vy = drawn.transform
    width, height = drawn.cell
    atlas = atlas_for(
        glyphs, fallback, width * math.hypot(ux, uy) * zoom, height * math.hypot(vx, vy) * zoom
    )
    while (tiles := atlas.tiles(drawn.glyphs, drawn.clusters, glyphs, fallback)) is None:
        atlas = atlas_for(glyphs, fallback, atlas.tile[0] / 2, atlas.tile[1] / 2)
    return Cells(tiles, drawn.fg, drawn.bg, drawn.cell, atlas.tile, atlas.texture, drawn)


def crop(picture: Picture, image: Image, size: tuple[int, int]) -> tuple[Rect, Rect] | None:
    """The destination and texels of what is inside both the image and the console, if any is."""
    whole = Rect(0, 0, image.width, image.height)
    source = picture.source or whole
    place = Rect(*(*picture.destination, source.width, source.height)[:4])
    if source.is_empty or place.is_empty or not math.isfinite(sum(place) + sum(source)):
        return None
    across, down = place.width / source.width, place.height / source.height
    onto = Transform(place.x - source.x * across, place.y - source.y * down, across, 0, 0, down)
    shown = place.intersection(Rect(0, 0, *size))
    if source.intersection(whole) != source:
        shown = shown.intersection(onto.bounds(whole))
    if shown.is_empty:
        return None
    x, y, width, height = source if shown == place else onto.inverse().bounds(shown)
    return shown, Rect(image.x + x, image.y + y, width, height)
