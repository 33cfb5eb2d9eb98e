"""The arena's size, and arithmetic on whole columns of points."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tussock.values import Rect

BOUNDS = Rect.from_center(0, 0, 1920, 1440)

Floats = NDArray[np.float32]


def distances(these: ArrayLike, those: Floats) -> Floats:
    """A table with a row for each of `these` points and a column for each of `those`."""
    points = np.asarray(these, np.float32).reshape(-1, 2)
    dx, dy = points[:, :1] - those[:, 0], points[:, 1:] - those[:, 1]
    return np.asarray(np.sqrt(dx * dx + dy * dy))


def lengths(vectors: Floats) -> Floats:
    """Returns the vectors' lengths, which are never quite 0 and so are safe to divide by."""
    return np.asarray(np.hypot(vectors[:, 0], vectors[:, 1]) + 1e-3)


def angles_of(vectors: Floats) -> Floats:
    return np.asarray(np.degrees(np.arctan2(vectors[:, 1], vectors[:, 0])))


def from_angles(degrees: ArrayLike, length: ArrayLike) -> Floats:
    radians = np.radians(degrees)
    return np.array([np.cos(radians) * length, np.sin(radians) * length], np.float32).T
