"""Slow and plain answers for the grid tests to check against."""

import heapq
import math
from itertools import pairwise

import numpy as np
import pytest

from tussock.grids import SolidGrid


class Plain:
    @staticmethod
    def grid(*rows):
        return SolidGrid.from_array([[cell == "#" for cell in row] for row in rows])

    @staticmethod
    def scatter(seed, largest=14):
        """A random source, and a grid of specks and blocks from it."""
        rng = np.random.default_rng(seed)
        height, width = rng.integers(1, largest + 1, 2)
        solid = rng.random((height, width)) < rng.choice([0.0, 0.03, 0.1, 0.2, 0.35])
        for _ in range(rng.integers(4)):
            y, x = rng.integers(height), rng.integers(width)
            solid[y : y + rng.integers(1, 7), x : x + rng.integers(1, 4)] = True
        return rng, SolidGrid.from_array(solid)

    @staticmethod
    def cell(rng, grid):
        return int(rng.integers(grid.width)), int(rng.integers(grid.height))

    @staticmethod
    def steps(solid, x, y, diagonals=True):
        def free(x, y):
            return 0 <= y < len(solid) and 0 <= x < len(solid[0]) and not solid[y][x]

        return [
            (x + dx, y + dy)
            for dx in (-1, 0, 1)
            for dy in (-1, 0, 1)
            if (dx or dy) and (diagonals or not (dx and dy))
            if free(x, y) and free(x + dx, y + dy) and free(x + dx, y) and free(x, y + dy)
        ]

    def distances(self, solid, goals, costs=None, diagonals=True):
        """From each cell to the nearest goal, paying for each cell entered."""
        found, solid = np.full(solid.shape, math.inf), solid.tolist()
        queue = sorted((0.0, goal) for goal in goals if not solid[goal[1]][goal[0]])
        while queue:
            gone, (x, y) = heapq.heappop(queue)
            if found[y, x] == math.inf:
                found[y, x], cost = gone, 1 if costs is None else costs[y, x]
                for cell in self.steps(solid, x, y, diagonals):
                    heapq.heappush(queue, (gone + cost * math.dist(cell, (x, y)), cell))
        return found

    def cost(self, solid, route, costs=None, diagonals=True):
        """Of a route, every step of which must be legal."""
        total = 0.0
        for here, (x, y) in pairwise(route):
            assert (x, y) in self.steps(solid, *here, diagonals)
            total += math.dist(here, (x, y)) * (1 if costs is None else costs[y, x])
        return total


@pytest.fixture(scope="session")
def plain():
    return Plain()
