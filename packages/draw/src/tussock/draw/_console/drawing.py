"""Turns a console into what a canvas records."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tussock.values import Color, Rect, Transform

from .._font import Font
from .._frame import DrawnText, Pass
from .._image import Image
from .cells import Cells
from .console import Console, Picture
from .drawn import DrawnConsole
from .fonts import CellFont


def cells_of(console: Console, drawn: DrawnConsole, font: Font | None, zoom: float) -> Cells:
    """Returns a console's batch, with glyphs made for their size on the screen.

    `font` is the canvas's.
    """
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
    atlas = glyphs._atlas_for(
        fallback, width * math.hypot(ux, uy) * zoom, height * math.hypot(vx, vy) * zoom
    )
    while (tiles := atlas.tiles(drawn.glyphs, drawn.clusters, glyphs, fallback)) is None:
        atlas = glyphs._atlas_for(fallback, atlas.tile[0] / 2, atlas.tile[1] / 2)
    return Cells(tiles, drawn.fg, drawn.bg, drawn.cell, atlas.tile, atlas.texture, drawn)


def crop(picture: Picture, image: Image, size: tuple[int, int]) -> tuple[Rect, Rect] | None:
    """Returns the destination and texels of a picture's part that is inside the console, if any."""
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


def drawn_consoles(passes: Iterable[Pass]) -> Iterator[DrawnConsole]:
    """Yields each console where it was drawn, or where its recording was replayed."""
    for each in passes:
        for number, (batch, _, _, transform, clip, tint, _) in enumerate(each.draws):
            if isinstance(batch, Cells) and (made := batch.console):
                at = number if each.target is None else None
                yield DrawnConsole(
                    made.glyphs,
                    made.fg,
                    made.bg,
                    made.cell,
                    transform,
                    clip,
                    tint,
                    made.printed,
                    at,
                    made.clusters,
                )


@dataclass(frozen=True, eq=False)
class ConsoleTexts:
    """A console's texts that were not written over, in its pixels. They are found when read."""

    console: DrawnConsole

    def __iter__(self) -> Iterator[DrawnText]:
        console = self.console
        across, down = console.cell
        for each in console.printed:
            if not (each.text.strip() and each.is_intact(console.glyphs)):
                continue
            left = min([run.x for run in each.runs], default=0)
            right = max([run.cells[1].stop for run in each.runs], default=0)
            top, bottom = (each.runs[0].y, each.runs[-1].y + 1) if each.runs else (0, 0)
            first = each.runs[0].x if each.runs else 0
            yield DrawnText(
                each.text,
                Transform(left * across, top * down),
                (right - left) * across,
                (bottom - top) * down,
                Color(*console.fg[top, first].tolist()),
                console.clip,
                each.cut,
            )
