"""One frame of a tree, as layers for the canvas."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tussock.draw import Band, Canvas, Layers, Quads, take_quads

from .hierarchy import Column
from .table import PAINTS, SPRITE, WRAPS, Painter, Table

if TYPE_CHECKING:
    from .._views.view import View

_WORTH_CULLING = 128
_WORTH_SHARING = 512
"""An unbroken run of sprites this long is uploaded once, rather than copied into each view."""


class _Wrapper(NamedTuple):
    place: int
    stop: int
    hook: Callable[..., object]


class Cast:
    """The sprites and painters that show, in drawing order. A place is an index in that order."""

    def __init__(
        self,
        table: Table,
        order: Column,
        sizes: Column,
        shown: Column,
        opacity: Column,
        bands: Column,
    ) -> None:
        roles = (table.rows["roles"] * shown)[order]
        self.sprite_places = np.flatnonzero(roles & SPRITE)
        self.sprite_rows = order[self.sprite_places]
        self.sprite_bands = bands[self.sprite_rows]
        self.textures = tuple(table.textures)
        self.quads = take_quads(table.rows["quad"], self.sprite_rows)
        alphas = self.quads["color"][:, 3]
        alphas[:] = alphas * opacity[self.sprite_rows] + 0.5
        corner = self.quads["origin"]
        self.boxes = np.array(
            [corner.real, corner.imag, self.quads["u"].real, self.quads["v"].imag]
        )
        elevations = table.rows["elevation"]
        self.elevations = elevations[self.sprite_rows] if elevations.any() else None

        self.painter_places = np.flatnonzero(roles & (PAINTS | WRAPS))
        self.painter_rows = order[self.painter_places]
        self.painter_bands = bands[self.painter_rows]
        self.painter_opacities = opacity[self.painter_rows]
        self.painters: list[Any] = list(map(table.painters.__getitem__, self.painter_rows.tolist()))

        self.wrappers = [
            _Wrapper(place, place + sizes[order[place]], table.nodes[order[place]].on_draw_children)
            for place in np.flatnonzero(roles & WRAPS).tolist()
        ]


class Picture:
    """The cast where it stands this frame."""

    def __init__(self, cast: Cast, frames: Column) -> None:
        self._cast = cast
        origin, u, v = frames.take(cast.sprite_rows, axis=1)
        left, top, width, height = cast.boxes
        corner = origin + u * left + v * top
        if cast.elevations is not None:
            corner.imag -= cast.elevations
        self._quads = quads = take_quads(cast.quads)
        quads["origin"], quads["u"], quads["v"] = corner, u * width, v * height
        self._transforms = frames.take(cast.painter_rows, axis=1).T.copy()
        self._extents: Column | None = None
        self._shared: dict[tuple[int, int], Quads] = {}

    def draw(self, start: int, stop: int, canvas: Canvas, view: View) -> None:
        """Draws these places. A node with on_draw_children ends a stretch, and draws its own."""
        wrappers = self._cast.wrappers
        while start < stop:
            at = bisect_left(wrappers, (start,))
            wrapper = wrappers[at] if at < len(wrappers) and wrappers[at].place < stop else None
            self._draw_stretch(start, wrapper.place + 1 if wrapper else stop, wrapper, canvas, view)
            start = wrapper.stop if wrapper else stop

    def _draw_stretch(
        self, start: int, stop: int, wrapper: _Wrapper | None, canvas: Canvas, view: View
    ) -> None:
        places = self._cast.sprite_places
        for first, last in self._long_runs(start, stop):
            self._draw_layers(start, places[first], None, canvas, view)
            if (first, last) not in self._shared:
                self._shared[first, last] = Quads(self._quads[first:last], self._cast.textures)
            with canvas.in_band(Band(self._cast.sprite_bands[first])):
                canvas.batch(self._shared[first, last])
            start = places[last - 1] + 1
        self._draw_layers(start, stop, wrapper, canvas, view)

    def _long_runs(self, start: int, stop: int) -> list[tuple[int, int]]:
        """At most four ranges of sprites, each in one band and with no painter among them."""
        cast = self._cast
        first, last = cast.sprite_places.searchsorted((start, stop)).tolist()
        shortest = max(_WORTH_SHARING, (last - first) // 4)
        if last - first < shortest:
            return []
        low, high = cast.painter_places.searchsorted((start, stop))
        painters = cast.painter_places[low:high]
        starts = np.append(first, cast.sprite_places.searchsorted(painters, "right"))
        stops = np.append(cast.sprite_places.searchsorted(painters), last)
        long = stops - starts >= shortest
        return [
            (a, b)
            for a, b in zip(starts[long].tolist(), stops[long].tolist(), strict=True)
            if (cast.sprite_bands[a:b] == cast.sprite_bands[a]).all()
        ]

    def _draw_layers(
        self, start: int, stop: int, wrapper: _Wrapper | None, canvas: Canvas, view: View
    ) -> None:
        cast = self._cast
        first, last = cast.sprite_places.searchsorted((start, stop)).tolist()
        low, high = cast.painter_places.searchsorted((start, stop)).tolist()
        sprites: slice | Column = slice(first, last)
        quads = self._quads[sprites]
        if last - first >= _WORTH_CULLING:
            sprites = self._in_sight(first, last, canvas)
            quads = take_quads(self._quads, sprites)
        painters = cast.painters[low:high]
        if wrapper:
            painters[-1] = partial(self._wrap, painters[-1], wrapper)
        layers = Layers(
            int(stop - start),
            Quads(quads, cast.textures),
            cast.sprite_places[sprites] - start,
            cast.sprite_bands[sprites],
            painters,
            cast.painter_places[low:high] - start,
            cast.painter_bands[low:high],
            self._transforms[low:high],
            cast.painter_opacities[low:high],
        )
        canvas.layers(layers, view)

    def _wrap(self, painter: Painter | None, wrapper: _Wrapper, canvas: Canvas, view: View) -> None:
        if painter:
            painter(canvas, view)
        wrapper.hook(canvas, view, partial(self.draw, wrapper.place + 1, wrapper.stop))

    def _in_sight(self, first: int, last: int, canvas: Canvas) -> Column:
        if self._extents is None:
            with np.errstate(all="ignore"):
                u, v = self._quads["u"] / 2, self._quads["v"] / 2
                centre = self._quads["origin"] + u + v
                dx, dy = abs(u.real) + abs(v.real), abs(u.imag) + abs(v.imag)
                x, y = centre.real, centre.imag
                self._extents = np.array([x - dx, y - dy, x + dx, y + dy])
        left, top, right, bottom = self._extents[:, first:last]
        sight = canvas.visible_rect
        inside = (
            (right > sight.x) & (left < sight.right) & (bottom > sight.y) & (top < sight.bottom)
        )
        return np.flatnonzero(inside) + first
