"""Ground, which keeps shapes for the parts of the terrain that have a body near them."""

from __future__ import annotations

from itertools import product

import numpy as np
import pymunk
from numpy.typing import NDArray

from tussock.scenegraph import Convex, Terrain, WorldBounds, world_placement

from ._shapes import Shapes, Source, shape_of

CHUNK = 256.0
MARGIN = 64.0
"""How far a body may go before the chunks that are needed are worked out again."""
MAX_REACH = 4096.0
_WALL = 1024.0
"""The thickness of the walls round the world's bounds."""


class Ground:
    """The static shapes of a world's terrains and bounds. A map of any size costs the same."""

    def __init__(self, shapes: Shapes) -> None:
        self.systems: list[WorldBounds] = []
        """The terrains and bounds in the world, nearest first."""
        self._shapes = shapes
        self._version: object = None
        self._places: NDArray[np.float64] | None = None
        self._chunks: dict[tuple[int, int], list[Convex]] = {}
        self._made: dict[tuple[Convex, str], pymunk.Shape] = {}
        self._wanted: list[tuple[int, int]] = []
        self._walls: list[Convex] = []
        self._is_stale = False

    def forget_places(self) -> None:
        self._places = None

    def check(self) -> None:
        """Notices a terrain that has been edited, moved, added or removed."""
        self.systems = [each for each in self.systems if each.in_tree]
        version = [
            (each, each.bounds, world_placement(each.node), getattr(each, "revision", 0))
            for each in self.systems
        ]
        if version != self._version:
            self._version, self._chunks, self._is_stale = version, {}, True
            self._walls = _walls_of(self.systems[0]) if self.systems else []
            self._load(self._wanted)

    def cover(
        self, places: NDArray[np.float64], reaches: NDArray[np.float64], travel: NDArray[np.float64]
    ) -> None:
        """Makes sure of the ground around bodies that are about to travel these distances."""
        if not self.systems:
            return
        if self._places is not None and abs(places - self._places).max() + travel.max() < MARGIN:
            return
        self._places = places.copy()
        reach = np.minimum(reaches + travel + MARGIN, MAX_REACH)[:, None]
        spans = (np.hstack([places - reach, places + reach]).clip(-1e12, 1e12) // CHUNK).astype(int)
        wanted = {
            chunk
            for left, top, right, bottom in set(map(tuple, spans.tolist()))
            for chunk in product(range(left, right + 1), range(top, bottom + 1))
        }
        self._load(sorted(wanted))

    def _load(self, wanted: list[tuple[int, int]]) -> None:
        if wanted == self._wanted and not self._is_stale:
            return
        known, self._wanted = self._chunks, wanted
        self._chunks = {key: known[key] if key in known else self._read(*key) for key in wanted}
        pieces = {(each, "tiles"): None for chunk in self._chunks.values() for each in chunk}
        pieces |= {(each, "bounds"): None for each in self._walls}
        for key in [key for key in self._made if key not in pieces]:
            self._shapes.remove(self._made.pop(key))
        for piece, layer in [key for key in pieces if key not in self._made]:
            shape = self._made[piece, layer] = shape_of(piece)
            source = Source(None, one_way=piece.one_way)
            self._shapes.add(shape, self._shapes.space.static_body, source, layer)
            if self._is_stale:
                self._shapes.wake_around(shape)
        self._is_stale = False

    def _read(self, column: int, row: int) -> list[Convex]:
        edges = column * CHUNK, row * CHUNK, (column + 1) * CHUNK, (row + 1) * CHUNK
        terrains = [each for each in self.systems if isinstance(each, Terrain)]
        return [piece for terrain in terrains for piece in terrain.pieces_in(*edges)]


def _walls_of(system: WorldBounds) -> list[Convex]:
    box = system.bounds
    if not np.isfinite(box).all():
        return []
    left, top, right, bottom = box.x - _WALL, box.y - _WALL, box.right + _WALL, box.bottom + _WALL
    return [
        Convex.box(left, top, right, box.y),
        Convex.box(left, box.bottom, right, bottom),
        Convex.box(left, top, box.x, bottom),
        Convex.box(box.right, top, right, bottom),
    ]
