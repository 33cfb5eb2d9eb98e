"""Land: lays out a top-down map. Places are in cells, and terrain is painted on their corners."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from .paint import Field, Mask, noise
from .terrain import VARIANTS
from .tiled import Map, Tileset, Value

Point: TypeAlias = tuple[float, float]

_SOLID = ("water", "pool", "hill", "rock")


class Land:
    def __init__(self, width: int, height: int, base: str, tilesets: Sequence[Tileset]) -> None:
        self.width, self.height, self._base = width, height, base
        self.y, self.x = np.mgrid[: height + 1, : width + 1].astype(float)
        self.ground = np.full((height, width), base, object)
        self.decor = np.full((height, width), "", object)
        self.walls = np.zeros((height, width), bool)
        self._kinds = np.full((height, width), base, object)
        self._taken = np.zeros((height, width), bool)
        self._map = Map(width, height, tilesets)
        self._objects: list[tuple[float, float, str, str, str, Mapping[str, Value]]] = []
        self._shapes: list[tuple[str, str, Point, Sequence[Point], Mapping[str, Value]]] = []

    def oval(self, x: float, y: float, across: float, down: float) -> Mask:
        return np.asarray(np.hypot((self.x - x) / across, (self.y - y) / down) <= 1)

    def trail(self, points: Sequence[Point], radius: float) -> Mask:
        nearest = np.full_like(self.x, np.inf)
        for (ax, ay), (bx, by) in pairwise(points):
            dx, dy, x, y = bx - ax, by - ay, self.x - ax, self.y - ay
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
            nearest = np.minimum(nearest, np.hypot(x - along * dx, y - along * dy))
        return np.asarray(nearest <= radius)

    def blotches(self, seed: int, share: float) -> Mask:
        coarse = sum(noise((self.x + n) / 4, (self.y + 2 * n) / 3, seed + n) for n in range(3))
        return np.asarray(coarse > np.quantile(coarse, 1 - share))

    def paint(self, kind: str, corners: Mask) -> None:
        """Paints a terrain, except on cells that have another, as a cell can show only one."""
        used = np.pad(self._kinds != self._base, 1)
        free = corners & ~(used[:-1, :-1] | used[:-1, 1:] | used[1:, :-1] | used[1:, 1:])
        shapes = free[:-1, :-1] + 2 * free[:-1, 1:] + 4 * free[1:, :-1] + 8 * free[1:, 1:]
        variants = self._chance(1) * VARIANTS
        for y, x in np.argwhere(shapes).tolist():
            variant = f" {int(variants[y, x])}" if shapes[y, x] == 15 else ""
            self.ground[y, x], self._kinds[y, x] = f"{kind} {shapes[y, x]}{variant}", kind

    def bridge(self, y: int) -> None:
        """Builds a bridge over the water in this row and the next."""
        wet = np.flatnonzero(self._kinds[y] == "water")
        span = slice(wet[0] - 1, wet[-1] + 2)
        self.ground[y : y + 2, span], self._kinds[y : y + 2, span] = "path 15", "path"
        self.decor[y - 1 : y + 3, span] = [[f"bridge {part}"] for part in (0, 1, 1, 2)]
        self.walls[[y - 1, y + 2], span] = True

    def prop(self, tile: str, x: int, y: int, *, wide: int = 1, deep: int = 1) -> None:
        """Places a prop in a cell, and blocks `wide` cells around that and `deep` cells up."""
        self.walls[y - deep + 1 : y + 1, max(x - wide // 2, 0) : x + wide // 2 + 1] = True
        self.keep_clear(x - wide // 2 - 1, y - deep, wide + 2, deep + 2)
        self._objects.append((16 * x + 8, 16 * y + 16, tile, "", "", {}))

    def fence(self, cells: set[tuple[int, int]]) -> None:
        kinds = ("fence_post", "fence_across", "fence_down", "fence_corner")
        for x, y in sorted(cells):
            self.prop(kinds[((x + 1, y) in cells) + 2 * ((x, y - 1) in cells)], x, y)

    def thing(
        self, class_name: str, x: int, y: int, *, tile: str = "", name: str = "", **more: Value
    ) -> None:
        """Adds an object for the game to spawn. A tile object has the class of its tile."""
        self.keep_clear(x - 1, y - 1, 3, 5)
        self._objects.append(
            (16 * x + 8, 16 * y + 12, tile, "" if tile else class_name, name, more)
        )

    def shape(
        self, class_name: str, at: Point, *points: Point, name: str = "", **more: Value
    ) -> None:
        """Adds a rectangle, given one point as its size, or a line, given more."""
        self._shapes.append((class_name, name, at, points, more))

    def keep_clear(self, x: int, y: int, width: int, height: int) -> None:
        self._taken[max(y, 0) : y + height, max(x, 0) : x + width] = True

    def cells(self, *kinds: str) -> Mask:
        return np.isin(self._kinds, kinds)

    def scatter(self, tiles: Sequence[str], where: Mask, share: float, seed: int) -> None:
        """Scatters props, each with room to walk round it."""
        for y, x in np.argwhere(where & (self._chance(seed) < share)).tolist():
            if not self._taken[y, x]:
                self.prop(self._pick(tiles, x, y), x, y)

    def sprinkle(self, tiles: Sequence[str], where: Mask, share: float, seed: int) -> None:
        bare = where & (self.decor == "") & ~self.walls & (self._chance(seed) < share)
        for y, x in np.argwhere(bare).tolist():
            self.decor[y, x] = self._pick(tiles, x // 2, y // 2)

    def hedge_in(self, trees: Sequence[str]) -> None:
        """Rings the map with a wood that nobody can enter."""
        self.walls[:3] = self.walls[-2:] = self.walls[:, :2] = self.walls[:, -2:] = True
        dry = ~self.cells("water")
        for y, x in np.argwhere(self.walls & dry).tolist():
            edge = min(x, self.width - 1 - x, y - 1, self.height - 1 - y) < 2
            if edge and (x + y) % 2 == 0 and (y % 2 == 0 or not 0 < x < self.width - 1 or y > 2):
                self.prop(self._pick(trees, x, y), x, y)

    def text(self) -> str:
        level, variants = self._map, self._chance(1) * VARIANTS
        for cell in map(tuple, np.argwhere(self.ground == self._base)):
            self.ground[cell] = f"{self._base} {int(variants[cell])}"
        level.tile_layer("ground", self.ground.tolist())
        level.tile_layer("decor", self.decor.tolist())
        walls = np.where(self.walls & ~self.cells(*_SOLID), "block", "")
        level.tile_layer("walls", walls.tolist(), visible=0)
        actors = level.layer("objectgroup", "actors")
        # Progress is kept by id, and ids follow this order: so maps add their scenery last.
        for class_name, name, (x, y), points, more in self._shapes:
            scaled = [(16 * across, 16 * down) for across, down in points]
            size, line = (scaled[0], []) if len(scaled) == 1 else (None, scaled)
            level.add(
                actors,
                16 * x,
                16 * y,
                class_name=class_name,
                name=name,
                size=size,
                line=line,
                properties=more,
            )
        for x, y, tile, class_name, name, more in self._objects:
            level.add(actors, x, y, tile=tile, class_name=class_name, name=name, properties=more)
        return level.text()

    def _chance(self, seed: int) -> Field:
        return noise(self.x[:-1, :-1], self.y[:-1, :-1], seed)

    def _pick(self, choices: Sequence[str], x: int, y: int) -> str:
        return choices[int(noise(np.array([x]), np.array([y]), 77)[0] * len(choices))]
