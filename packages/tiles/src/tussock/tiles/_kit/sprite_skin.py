"""SpriteSkin: paints a GridView with images."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from tussock.draw import QUAD, Image, Quads, Texture
from tussock.draw.backend import take_quads
from tussock.values import AnyColor, Color, Rect

from .layout import GridLayout
from .motion import GridMotion, Pose
from .tables import look_up, of_kinds
from .view import Cell, GridUnit, GridView, Sight

if TYPE_CHECKING:
    from tussock.scenegraph import Easel

Art: TypeAlias = Image | str | Sequence[Image | str] | None
"""An image or its asset path, the frames of a loop, or None to draw nothing."""

_REMEMBERED_TINT = Color(96, 96, 120)


class PlacedUnit(NamedTuple):
    """The first argument of a function that paints units: a unit and where to draw it."""

    unit: GridUnit
    """The unit to draw."""
    rect: Rect
    """The rectangle of the unit's cell in pixels, wherever its slide has got to."""
    tint: Color
    """The colour to multiply it by: white if it is lit, or else the skin's `remembered`."""
    since: int
    """When its `state` last changed, in ms, for `easel.since`. It is 0 with no GridMotion."""


SpritePainter: TypeAlias = Callable[[PlacedUnit, "Easel"], object]


@dataclass(frozen=True)
class SpriteSkin:
    """A skin that paints a GridView on the canvas, with an image for each tile and unit.

    A tile's image is stretched to fill its cell. A unit's image is as wide as its cell and stands
    on the bottom edge, so it may be taller.
    """

    tiles: Mapping[str, Art]
    """For each kind of tile, an image or asset path, a list of those to loop, or None."""
    units: Mapping[str, Art] | SpritePainter = field(default_factory=dict)
    """A table like `tiles` for the kinds of unit, or a function `(placed, easel)` that draws."""
    _: KW_ONLY
    at: tuple[float, float] = (0, 0)
    """The pixel at which the view's top-left goes."""
    cell: Cell = (16, 16)
    """The width and height of a cell, in pixels."""
    remembered: AnyColor = _REMEMBERED_TINT
    """The colour that remembered cells and units are multiplied by."""
    cursor: str = "focus"
    """The palette's name for the colour of the cursor's outline."""
    frame_ms: int = 250
    """How long each frame of a loop is shown, in milliseconds."""

    def __post_init__(self) -> None:
        if min(*self.cell, self.frame_ms) <= 0:
            raise ValueError(f"cell and frame_ms are positive, not {self.cell}, {self.frame_ms}.")

    def __call__(self, view: GridView, easel: Easel) -> None:
        self.paint(view, easel)

    def layout(self, view: GridView) -> GridLayout:
        """Returns where `paint` puts the view, once any motion has ended."""
        return GridLayout(view, *self.at, *self.cell)

    def paint(self, view: GridView, easel: Easel, motion: GridMotion | None = None) -> GridLayout:
        """Draws the view on the canvas, clipped to its region. Unseen cells are not drawn."""
        layout, (left, top) = self.layout(view), view.origin
        if motion is not None:
            motion.follow(view, easel.mark())
            easel.moving |= motion.remaining_ms > 0
        seen_x, seen_y = view.origin if motion is None else motion.origin

        def rect_of(x: float, y: float) -> Rect:
            # Whole pixels, so that sliding tiles keep their shape and open no seams.
            rect = layout.rect_of(x + left - seen_x, y + top - seen_y)
            return Rect(round(rect.x), round(rect.y), rect.width, rect.height)

        with easel.clipped(*layout.rect) as canvas:
            canvas.batch(self._quads(view, easel), *rect_of(left, top)[:2])
            for unit in view.units:
                pose = Pose(unit.x, unit.y, 0) if motion is None else motion.pose(unit)
                lit = view.sight_at(unit.x, unit.y) is Sight.LIT
                tint = Color.WHITE if lit else Color.of(self.remembered)
                self._paint_unit(PlacedUnit(unit, rect_of(*pose[:2]), tint, pose.since), easel)
            if view.cursor is not None and view.shows(*view.cursor):
                canvas.rect(*rect_of(*view.cursor), color=easel.palette[self.cursor], outline=1)
        return layout

    def _quads(self, view: GridView, easel: Easel) -> Quads:
        width, height = self.cell
        tiles, looks = view.tiles, of_kinds(self.tiles, view)
        shapes = np.zeros(len(looks), QUAD)
        # The extra place on the end is for the -1 of unseen cells.
        drawn = np.zeros(len(looks) + 1, np.bool_)
        drawn[tiles] = True
        drawn[-1] = False
        textures: dict[Texture, int] = {}
        for kind in np.flatnonzero(drawn).tolist():
            if (image := self._image(looks[kind], 0, easel)) is None:
                drawn[kind] = False
                continue
            source = (image.x, image.y, image.width, image.height)
            number = textures.setdefault(image.texture, len(textures))
            shapes[kind] = (0, width, height * 1j, source, Color.WHITE, number, image.kind, 0)
        rows, columns = np.nonzero(drawn.take(tiles))
        quads = take_quads(shapes, tiles[rows, columns])
        quads["origin"] = columns * width + rows * (height * 1j)
        quads["color"][view.sight[rows, columns] == Sight.REMEMBERED] = Color.of(self.remembered)
        return Quads(quads, tuple(textures))

    def _paint_unit(self, placed: PlacedUnit, easel: Easel) -> None:
        if callable(self.units):
            self.units(placed, easel)
            return
        art, rect = look_up(self.units, "unit", placed.unit.kind), placed.rect
        if (image := self._image(art, placed.since, easel)) is not None:
            easel.canvas.image(
                image,
                rect.x,
                rect.bottom,
                anchor=(0, 1),
                scale=rect.width / image.width,
                color=placed.tint,
            )

    def _image(self, art: Art, since: int, easel: Easel) -> Image | None:
        if not (art is None or isinstance(art, Image | str)):
            art = art[(easel.ms - since) // self.frame_ms % len(art) if len(art) > 1 else 0]
        return easel.assets.image(art) if isinstance(art, str) else art
