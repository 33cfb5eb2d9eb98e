"""PosedList, which hands one frame of a tree to the canvas."""

from __future__ import annotations

from bisect import bisect_left
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

import numpy as np

from tussock.draw import Band, Canvas, Quads, Shader
from tussock.draw.backend import LayerShaders, NodeLayers, take_quads
from tussock.values import Vec2

from .._views.view import View
from .draw_list import DrawList, Wrapper
from .extents import extents, max_margin, reaches, with_margin
from .probe import Probe
from .rows import Column, Painter
from .sprites import SpriteQuads

MIN_CULLED_SPRITES = 128


class Followed(NamedTuple):
    """The subtree of a node that moves with a camera, and a corner of its pixel grid."""

    place: int
    stop: int
    origin: Vec2
    exact: Vec2
    """The origin as its camera has it, which is more precise."""


class PosedList:
    """A DrawList with this frame's transforms applied. It is drawn once for each view."""

    def __init__(self, draw_list: DrawList, sprites: SpriteQuads, transforms: Column) -> None:
        self.probe: Probe | None = None
        self.followed: list[Followed] = []
        self._list, self._textures = draw_list, sprites.textures
        self._quads = draw_list.quads(sprites.place(transforms))
        transforms = transforms.take(draw_list.painter_rows, axis=1)
        self._transforms = transforms.T.copy()
        self._bounds = draw_list.painter_extents(transforms)
        self._extents: Column | None = None
        self._overlays = None
        if sprites.overlays is not None:
            overlays = sprites.overlays.take(draw_list.sprite_rows)
            self._overlays = overlays.view(np.uint8).reshape(-1, 4)
        self._shared: dict[tuple[int, int], Quads] = {}

    def draw(self, start: int, stop: int, canvas: Canvas, view: View, inside: int = -1) -> None:
        """Draws these places, which may be those of the underlay at `inside`."""
        for place, end, band in self._list.underlays:
            if max(start, inside + 1) <= place < stop and not self._wrapped(start, place):
                self._draw_places(start, place, canvas, view)
                with canvas.in_band(band), canvas.flattened():
                    self.draw(place, end, canvas, view, place)
                start = end
        self._draw_places(start, stop, canvas, view)

    def corner_of(self, sprite: int) -> Vec2:
        """Returns where the first corner of a sprite's image is."""
        corner = self._quads["origin"].item(sprite)
        return Vec2(corner.real, corner.imag)

    def _wrapped(self, start: int, place: int) -> bool:
        return any(start <= each.place < place < each.stop for each in self._list.wrappers)

    def _draw_places(
        self, start: int, stop: int, canvas: Canvas, view: View, outer: Followed | None = None
    ) -> None:
        """Draws these places, each on the pixel grid of the nearest followed node around it."""
        for each in self.followed if view.camera else ():
            is_inner = outer is None or each.place > outer.place
            if is_inner and start <= each.place < stop and not self._wrapped(start, each.place):
                self._draw_aligned(start, each.place, outer, canvas, view)
                start = min(each.stop, stop)
                self._draw_places(each.place, start, canvas, view, each)
        self._draw_aligned(start, stop, outer, canvas, view)

    def _draw_aligned(
        self, start: int, stop: int, node: Followed | None, canvas: Canvas, view: View
    ) -> None:
        if node is None or start == stop:
            self._draw_ranges(start, stop, canvas, view)
            return
        with canvas.translated(*node.exact), canvas.aligned(), canvas.translated(*-node.origin):
            self._draw_ranges(start, stop, canvas, view)

    def _draw_ranges(self, start: int, stop: int, canvas: Canvas, view: View) -> None:
        """A node with on_draw_children ends a range, and draws its own children."""
        wrappers = self._list.wrappers
        while start < stop:
            at = bisect_left(wrappers, (start,))
            wrapper = wrappers[at] if at < len(wrappers) and wrappers[at].place < stop else None
            self._draw_range(start, wrapper.place + 1 if wrapper else stop, wrapper, canvas, view)
            if self.probe:
                self.probe(start, wrapper.place + 1 if wrapper else stop, canvas)
            start = wrapper.stop if wrapper else stop

    def _draw_range(
        self, start: int, stop: int, wrapper: Wrapper | None, canvas: Canvas, view: View
    ) -> None:
        places, shading = self._list.sprite_places, self._list.shading
        for first, last in self._list.long_runs(start, stop) if self._overlays is None else ():
            self._draw_layers(start, places.item(first), None, canvas, view)
            if (first, last) not in self._shared:
                self._shared[first, last] = Quads(self._quads[first:last], self._textures)
            shader = shading.shaders[shading.of_sprites[first]] if shading else None
            band = Band(self._list.sprite_bands[first])
            with canvas.in_band(band), canvas.shaded(shader) if shader else nullcontext():
                canvas.batch(self._shared[first, last])
            start = places.item(last - 1) + 1
        self._draw_layers(start, stop, wrapper, canvas, view)

    def _draw_layers(
        self, start: int, stop: int, wrapper: Wrapper | None, canvas: Canvas, view: View
    ) -> None:
        draw_list = self._list
        first, last, low, high = draw_list.between(start, stop)
        if first == last and low == high:
            canvas.lift()
            return
        sprites: slice | Column = slice(first, last)
        quads, shading = self._quads[sprites], draw_list.shading
        margin = max_margin(shading.shaders) if shading else 0.0
        if last - first >= MIN_CULLED_SPRITES:
            sprites = self._visible_sprites(first, last, margin, canvas)
            quads = take_quads(self._quads, sprites)
        chosen: slice | Column = slice(low, high)
        if self._bounds is None:
            painters = draw_list.painters[low:high]
        else:
            bounds = with_margin(self._bounds[:, low:high], margin)
            chosen = reaches(bounds, canvas.visible_rect).nonzero()[0] + low
            painters = list(map(draw_list.painters.__getitem__, chosen.tolist()))
        if wrapper:
            painters[-1] = partial(self._wrap, painters[-1], wrapper)
        if shading:
            numbers = shading.of_sprites[sprites], shading.of_painters[chosen]
            shading = LayerShaders(shading.shaders, *numbers)
        layers = NodeLayers(
            stop - start,
            Quads(quads, self._textures),
            draw_list.sprite_places[sprites] - start,
            draw_list.sprite_bands[sprites],
            painters,
            draw_list.painter_places[chosen] - start,
            draw_list.painter_bands[chosen],
            self._transforms[chosen],
            draw_list.painter_opacities[chosen],
            shading,
            None if self._overlays is None else self._overlays[sprites],
        )
        canvas.layers(layers, view)

    def _wrap(self, painter: Painter | None, wrapper: Wrapper, canvas: Canvas, view: View) -> None:
        if painter:
            painter(canvas, view)
        draw = partial(self.draw, wrapper.place + 1, wrapper.stop)
        if wrapper.shader:
            with canvas.shaded(None):
                wrapper.hook(canvas, view, partial(_draw_shaded, draw, wrapper.shader))
        else:
            wrapper.hook(canvas, view, draw)

    def _visible_sprites(self, first: int, last: int, margin: float, canvas: Canvas) -> Column:
        if self._extents is None:
            self._extents = extents(self._quads["origin"], self._quads["u"], self._quads["v"])
        bounds = with_margin(self._extents[:, first:last], margin)
        return reaches(bounds, canvas.visible_rect).nonzero()[0] + first


def _draw_shaded(draw: Painter, shader: Shader, canvas: Canvas, view: View) -> None:
    with canvas.shaded(shader):
        draw(canvas, view)
