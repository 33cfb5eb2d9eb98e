"""One frame of a tree, as layers for the canvas."""

from __future__ import annotations

from bisect import bisect_left
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from tussock.draw import Band, Canvas, Quads
from tussock.draw.backend import NodeLayers, take_quads

from .cast import Cast, Wrapper
from .rows import Column, Painter

if TYPE_CHECKING:
    from .._views.view import View
    from .probe import Probe

_WORTH_CULLING = 128


class Picture:
    """The cast where it stands this frame."""

    def __init__(self, cast: Cast, frames: Column) -> None:
        self.probe: Probe | None = None
        self._cast = cast
        self._quads = cast.quads(frames)
        self._transforms = frames.take(cast.painter_rows, axis=1).T.copy()
        self._extents: Column | None = None
        self._shared: dict[tuple[int, int], Quads] = {}

    def draw(self, start: int, stop: int, canvas: Canvas, view: View, inside: int = -1) -> None:
        """Draws these places, which may be those of the underlay at `inside`."""
        for place, end, band in self._cast.underlays:
            if max(start, inside + 1) <= place < stop and not self._wrapped(start, place):
                self._draw_places(start, place, canvas, view)
                with canvas.in_band(band), canvas.flattened():
                    self.draw(place, end, canvas, view, place)
                start = end
        self._draw_places(start, stop, canvas, view)

    def _wrapped(self, start: int, place: int) -> bool:
        return any(start <= each.place < place < each.stop for each in self._cast.wrappers)

    def _draw_places(self, start: int, stop: int, canvas: Canvas, view: View) -> None:
        """A node with on_draw_children ends a stretch, and draws its own."""
        wrappers = self._cast.wrappers
        while start < stop:
            at = bisect_left(wrappers, (start,))
            wrapper = wrappers[at] if at < len(wrappers) and wrappers[at].place < stop else None
            self._draw_stretch(start, wrapper.place + 1 if wrapper else stop, wrapper, canvas, view)
            if self.probe:
                self.probe(start, wrapper.place + 1 if wrapper else stop, canvas)
            start = wrapper.stop if wrapper else stop

    def _draw_stretch(
        self, start: int, stop: int, wrapper: Wrapper | None, canvas: Canvas, view: View
    ) -> None:
        places = self._cast.sprite_places
        for first, last in self._cast.long_runs(start, stop):
            self._draw_layers(start, places[first], None, canvas, view)
            if (first, last) not in self._shared:
                self._shared[first, last] = Quads(self._quads[first:last], self._cast.textures)
            with canvas.in_band(Band(self._cast.sprite_bands[first])):
                canvas.batch(self._shared[first, last])
            start = places[last - 1] + 1
        self._draw_layers(start, stop, wrapper, canvas, view)

    def _draw_layers(
        self, start: int, stop: int, wrapper: Wrapper | None, canvas: Canvas, view: View
    ) -> None:
        if start == stop:
            canvas.lift()
            return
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
        layers = NodeLayers(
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

    def _wrap(self, painter: Painter | None, wrapper: Wrapper, canvas: Canvas, view: View) -> None:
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
