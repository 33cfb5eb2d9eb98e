"""DrawList, which lists the visible sprites and `on_draw` calls in drawing order."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tussock.draw import Band, QuadArray, Shader
from tussock.draw.backend import LayerShaders, take_quads

from .extents import EVERYWHERE, extents, turn_boxes
from .rows import BOUNDED, PAINTS, UNDER, WRAPS, Column
from .table import Table

MIN_SHARED_RUN = 512
"""An unbroken run of sprites this long is uploaded once, rather than copied into each view."""


class Wrapper(NamedTuple):
    """A node with on_draw_children, whose subtree ends before the place `stop`."""

    place: int
    stop: int
    hook: Callable[..., object]
    shader: Shader | None
    """A shader that starts inside the hook, where a new world's coordinates do."""


class Underlay(NamedTuple):
    """A scene under an overlay, whose subtree is drawn as one piece in its parent's band."""

    place: int
    stop: int
    band: Band


class DrawList:
    """What a tree draws, in order. It holds until a row changes.

    A place is an index in the drawing order of all nodes.
    """

    def __init__(
        self,
        table: Table,
        order: Column,
        sizes: Column,
        shown: Column,
        opacity: Column,
        bands: Column,
        shaders: Column | None,
    ) -> None:
        columns = table.columns
        self.sprite_places = ((columns["image"] != 0) & shown).take(order).nonzero()[0]
        self.sprite_rows = order.take(self.sprite_places)
        self.sprite_bands = bands.take(self.sprite_rows)
        self._opacities = opacity.take(self.sprite_rows) if opacity.min() < 1 else None

        roles = (columns["roles"] * shown).take(order)
        special = roles.nonzero()[0]
        roles = roles.take(special)
        paints = roles & (PAINTS | WRAPS) != 0
        self.painter_places = special[paints]
        self.painter_rows = order.take(self.painter_places)
        self.painter_bands = bands.take(self.painter_rows)
        self.painter_opacities = opacity.take(self.painter_rows)
        self.painters: list[Any] = list(map(table.painters.__getitem__, self.painter_rows.tolist()))
        self._bounded = (roles[paints] & BOUNDED).nonzero()[0]
        self._bounds = table.bounds_of(self.painter_rows.take(self._bounded))

        self.shading: LayerShaders | None = None
        if shaders is not None:
            numbers = shaders.take(self.sprite_rows), shaders.take(self.painter_rows)
            if any(each.any() for each in numbers):  # Hidden nodes may have them all.
                self.shading = LayerShaders(list(table.shaders), *numbers)

        self.wrappers: list[Wrapper] = []
        self.underlays: list[Underlay] = []
        for place in special[roles & (WRAPS | UNDER) != 0].tolist():
            row = order.item(place)
            stop, role = place + sizes.item(row), columns["roles"].item(row)
            if role & WRAPS:
                node, inner = table.nodes[row], None
                if self.shading and shaders is not None and node.is_world_origin:
                    inner = self.shading.shaders[shaders.item(row)]
                self.wrappers.append(Wrapper(place, stop, table.wrapper_of(node), inner))
            if role & UNDER:
                self.underlays.append(Underlay(place, stop, Band(bands[columns["parent"][row]])))
        self._ranges: dict[tuple[int, int], tuple[int, int, int, int]] = {}
        self._runs: dict[tuple[int, int], list[tuple[int, int]]] = {}

    def quads(self, of_rows: QuadArray) -> QuadArray:
        """Returns the sprites' quads in order, given those of every row."""
        quads = take_quads(of_rows, self.sprite_rows)
        if self._opacities is not None:
            alphas = quads["color"][:, 3]
            alphas[:] = alphas * self._opacities + 0.5
        return quads

    def painter_extents(self, transforms: Column) -> Column | None:
        """Returns the extents of the painters, given their transforms, if any has `draw_bounds`."""
        if not len(self._bounded):
            return None
        found = np.repeat(np.array(EVERYWHERE, np.float32), len(self.painters), axis=1)
        transforms = transforms.take(self._bounded, axis=1)
        offset, u, v = turn_boxes(transforms, *self._bounds.view(np.complex64).T)
        found[:, self._bounded] = extents(transforms[0] + offset, u, v)
        return found

    def between(self, start: int, stop: int) -> tuple[int, int, int, int]:
        """Returns the range of the sprites in these places, and then that of the painters."""
        if (start, stop) not in self._ranges:
            first, last = self.sprite_places.searchsorted((start, stop)).tolist()
            low, high = self.painter_places.searchsorted((start, stop)).tolist()
            self._ranges[start, stop] = first, last, low, high
        return self._ranges[start, stop]

    def long_runs(self, start: int, stop: int) -> list[tuple[int, int]]:
        """Returns up to four ranges of sprites with one band and shader, and no painter inside."""
        if (start, stop) not in self._runs:
            self._runs[start, stop] = self._find_runs(start, stop)
        return self._runs[start, stop]

    def _find_runs(self, start: int, stop: int) -> list[tuple[int, int]]:
        first, last, low, high = self.between(start, stop)
        if last - first < MIN_SHARED_RUN:
            return []
        painters = self.painter_places[low:high]
        starts, stops = [first], [last]
        if len(painters):
            befores = self.sprite_places.searchsorted(painters)
            afters = self.sprite_places.searchsorted(painters, "right")
            ends = np.concatenate([starts, afters, befores, stops]).reshape(2, -1)
            starts, stops = ends[:, ends[1] - ends[0] >= MIN_SHARED_RUN].tolist()
        alike = [self.sprite_bands, *([self.shading.of_sprites] if self.shading else [])]
        return [
            (a, b)
            for a, b in zip(starts, stops, strict=True)
            if b - a >= (last - first) // 4
            and not any(np.count_nonzero(each[a:b] != each[a]) for each in alike)
        ]
