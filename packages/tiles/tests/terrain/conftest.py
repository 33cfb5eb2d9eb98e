"""Drawn and random grids for the terrain tests."""

import numpy as np
import pytest

from tussock.tiles import SolidGrid


class Grids:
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


@pytest.fixture(scope="session")
def grids():
    return Grids()
