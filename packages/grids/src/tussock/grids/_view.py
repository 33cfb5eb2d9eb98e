"""Marks the cells that an eye sees, a band of rings at a time. `_shadows` explains the terms."""

import re
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._shadows import Beams, Rays, band_in, first_band, shadow

# More than a product's rounding error, and less than any real overlap of a beam and a cell.
_GRAZE = 1e-7
_OPEN_RUN = re.compile(b"\0+")


class View(NamedTuple):
    """An eye at (x, y) among `solid` cells. Its methods mark what it sees in `seen`."""

    solid: NDArray[np.bool_]
    seen: NDArray[np.bool_]
    x: int
    y: int
    squared_radius: int

    def cast_first_band(self, far: int) -> tuple[Rays, NDArray[np.bool_]]:
        """Marks the rings out to depth `far`. Returns their rays, and which of those go on."""
        solid, seen, x, y, squared_radius = self
        rays, indices, numbers, squared_distances = first_band(far)
        left, top = max(x - far, 0), max(y - far, 0)
        right, bottom = min(x + far + 1, solid.shape[1]), min(y + far + 1, solid.shape[0])
        inside = np.s_[top - y + far : bottom - y + far, left - x + far : right - x + far]
        # What is outside the grid counts as solid, since no light comes back from there.
        square = np.ones((2 * far + 1, 2 * far + 1), np.bool_)
        square[inside] = solid[top:bottom, left:right]
        visible, lit = rays.cast(square.take(indices).nonzero()[0])
        in_range = squared_distances <= squared_radius
        seen[top:bottom, left:right] = (visible.take(numbers) & in_range)[inside]
        seen[y, x] = True
        return rays, lit

    def cast_band(self, beams: Beams, near: int, far: int) -> Beams:
        """Marks the rings from `near` to `far`, in time that goes with the cells in the beams.

        Returns the beams that go on.
        """
        (height, width), band = self.solid.shape, band_in(beams, near, far)
        xs, ys = band.dx + self.x, band.dy + self.y
        # Seen as unsigned, a negative coordinate is too large as well.
        inside = (xs.view(np.uint32) < width) & (ys.view(np.uint32) < height)
        cells = ys.astype(np.intp) * width + xs
        walls = (self.solid.take(cells, mode="clip") | ~inside).nonzero()[0]
        rays = Rays(beams, band, walls)
        visible, lit = rays.cast(walls)
        visible &= inside
        if 2 * far * far > self.squared_radius:
            dx, dy = band.dx.astype(np.intp), band.dy.astype(np.intp)
            visible &= dx * dx + dy * dy <= self.squared_radius
        self.seen.put(cells.compress(visible), True)
        return rays.beams(lit)

    def scan_band(self, beams: Beams, near: int, far: int) -> Beams:
        """Does what `cast_band` does, in time that goes with the beams times the rings."""
        view, going_on = self, []
        for side in range(4):
            for low, high in beams.clip(2 * side, 2 * side + 2).reshape(-1, 2).tolist():
                if low < high:
                    going_on += view._scan_upward(2 * side + 1, low, high, near, far)
            # A quarter turn brings the rings' next side to the top.
            solid, seen, x, y, squared_radius = view
            view = View(solid.T[::-1], seen.T[::-1], y, solid.shape[1] - 1 - x, squared_radius)
        return np.sort(going_on)

    def _scan_upward(self, up: int, low: float, high: float, near: int, far: int) -> list[float]:
        """Follows a beam across the tops of the rings, whose middles are in the direction `up`."""
        solid, seen, x, y, squared_radius = self
        end, going_on, stack = solid.shape[1] - 1, [], [(near, low, high)]
        while stack:
            near, low, high = stack.pop()
            for depth in range(near, min(far, y) + 1):
                # A cell's column is its place plus `shift`. One that is only grazed is left out.
                shift = x - up * depth
                first = int(low * depth + 0.5 + _GRAZE) + shift
                last = int(high * depth + 0.5 - _GRAZE) + shift
                first, last = first if first > 0 else 0, last if last < end else end
                if 2 * depth * depth > squared_radius:
                    half = isqrt(squared_radius - depth * depth)
                    first, last = max(first, x - half), min(last, x + half)
                if first > last:
                    break
                row = solid[y - depth, first : last + 1].tobytes()
                start = first + (not row[0] and (first - shift) / depth < low)
                stop = last + (row[-1] or (last - shift) / depth <= high)
                seen[y - depth, start:stop] = True
                if 1 in row:
                    for start, stop in map(re.Match.span, _OPEN_RUN.finditer(row)):
                        left = shadow(first - shift + start, depth)[0]
                        right = shadow(first - shift + stop, depth)[0]
                        stack.append((depth + 1, max(low, left), min(high, right)))
                    break
            else:
                going_on += [low, high] if far < y else []
        return going_on
