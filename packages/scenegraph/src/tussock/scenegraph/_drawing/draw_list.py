"""DrawList, which lists the visible sprites and `on_draw` calls in drawing order."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tussock.draw import QUAD, Band, QuadArray
from tussock.draw.backend import take_quads

from .rows import PAINTS, SPRITE, UNDER, WRAPS, Column
from .table import Table

MIN_SHARED_RUN = 512
"""An unbroken run of sprites this long is uploaded once, rather than copied into each view."""


class Wrapper(NamedTuple):
    """A node with on_draw_children, whose subtree ends before the place `stop`."""

    place: int
    stop: int
    hook: Callable[..., object]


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
    ) -> None:
        self._columns = columns = table.columns
        roles = (columns["roles"] * shown).take(order)
        self.sprite_places = np.flatnonzero(roles & SPRITE != 0)
        self._sprite_rows = order.take(self.sprite_places)
        self.sprite_bands = bands.take(self._sprite_rows)
        self._opacities = opacity.take(self._sprite_rows) if opacity.min() < 1 else None
        self._any_elevated = columns["elevation"].any()
        self.textures = tuple(table.textures)
        self._quads = columns["quad"].view(QUAD)
        self._quads["texture"] = columns["texture"]
        self._axes: Column | None = None

        self.painter_places = np.flatnonzero(roles & (PAINTS | WRAPS) != 0)
        self.painter_rows = order.take(self.painter_places)
        self.painter_bands = bands.take(self.painter_rows)
        self.painter_opacities = opacity.take(self.painter_rows)
        self.painters: list[Any] = list(map(table.painters.__getitem__, self.painter_rows.tolist()))

        places = self.painter_places[roles.take(self.painter_places) & WRAPS != 0]
        self.wrappers = [
            Wrapper(place, place + int(sizes[row]), table.nodes[row].on_draw_children)
            for place, row in zip(places.tolist(), order[places].tolist(), strict=True)
        ]
        places = np.flatnonzero(roles & UNDER != 0)
        self.underlays = [
            Underlay(place, place + int(sizes[row]), Band(bands[columns["parent"][row]]))
            for place, row in zip(places.tolist(), order[places].tolist(), strict=True)
        ]
        self._runs: dict[tuple[int, int], list[tuple[int, int]]] = {}

    def quads(self, transforms: Column) -> QuadArray:
        """Returns the sprites' quads in order, given every row's transform."""
        columns, quads = self._columns, self._quads
        if len(self._sprite_rows):
            # Where nothing turns or grows, only the origins differ from the last frame's.
            axes = transforms[1:].view(np.uint64)
            if self._axes is None or (axes != self._axes).any():
                self._axes, (u, v) = axes.copy(), transforms[1:]
                quads["u"], quads["v"] = u * columns["width"], v * columns["height"]
                self._corners = u * columns["left"] + v * columns["top"]
                if self._any_elevated:
                    self._corners.imag -= columns["elevation"] * abs(v)
            np.add(transforms[0], self._corners, out=quads["origin"])
        quads = take_quads(quads, self._sprite_rows)
        if self._opacities is not None:
            alphas = quads["color"][:, 3]
            alphas[:] = alphas * self._opacities + 0.5
        return quads

    def long_runs(self, start: int, stop: int) -> list[tuple[int, int]]:
        """Returns up to four ranges of sprites, each in one band and with no painter among them."""
        if (start, stop) not in self._runs:
            self._runs[start, stop] = self._find_runs(start, stop)
        return self._runs[start, stop]

    def _find_runs(self, start: int, stop: int) -> list[tuple[int, int]]:
        if stop - start < MIN_SHARED_RUN:
            return []
        first, last = self.sprite_places.searchsorted((start, stop)).tolist()
        low, high = self.painter_places.searchsorted((start, stop))
        painters = self.painter_places[low:high]
        starts = np.append(first, self.sprite_places.searchsorted(painters, "right"))
        stops = np.append(self.sprite_places.searchsorted(painters), last)
        long = stops - starts >= max(MIN_SHARED_RUN, (last - first) // 4)
        return [
            (a, b)
            for a, b in zip(starts[long].tolist(), stops[long].tolist(), strict=True)
            if (self.sprite_bands[a:b] == self.sprite_bands[a]).all()
        ]
