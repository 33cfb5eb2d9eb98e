"""Array work on many quads at once: copying, joining and placing them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._quads import QUAD, QuadArray

OPAQUE = np.dtype((np.void, QUAD.itemsize))
"""A quad with no fields. NumPy copies records field by field, and these whole, which is faster."""
# Adding this and taking it away rounds to 1/65536, which 32 bits add exactly even close to zero.
_GRID = np.complex128(complex(3 << 35, 3 << 35))


def take_quads(quads: QuadArray, which: NDArray[Any] | None = None) -> QuadArray:
    """Returns `quads[which]`, or a copy of all of them, faster than NumPy's indexing does."""
    opaque = quads.view(OPAQUE)
    if which is None:
        return opaque.copy().view(QUAD)
    # take() would first copy the whole of an array that is not contiguous.
    return (opaque.take(which) if opaque.flags.c_contiguous else opaque[which]).view(QUAD)


def repeat_quads(quads: QuadArray, counts: NDArray[Any]) -> QuadArray:
    """Returns `quads.repeat(counts)`, faster than NumPy does."""
    return quads.view(OPAQUE).repeat(counts).view(QUAD)


def join_quads(parts: Iterable[Any]) -> QuadArray:
    """Returns a new array of the quads in some contiguous arrays or bytes."""
    return np.frombuffer(bytearray().join(parts), QUAD)


def axes_of(quads: QuadArray) -> NDArray[Any]:
    """Returns a view of the origin, u and v of contiguous quads, of shape (3, quads)."""
    return np.ndarray((3, len(quads)), np.complex64, quads, 0, (8, QUAD.itemsize))


def transform_vectors(vectors: NDArray[Any], us: NDArray[Any], vs: NDArray[Any]) -> None:
    """Maps each complex vector's x to its u, and its y to its v, in place."""
    if np.count_nonzero(vs != us * 1j):
        vectors[...] = us * vectors.real + vs * vectors.imag
    else:
        vectors *= us  # With no shear, stretch or mirror, the map is one complex product.


def round_corners(points: NDArray[Any]) -> NDArray[Any]:
    """Returns points in 32 bits, rounded so that their differences are exact. It spoils `points`.

    Corners are rounded, rather than sides, so quads that shared an edge still do.
    """
    points += _GRID
    points -= _GRID
    return points.astype(np.complex64)


def place_quads(quads: QuadArray, frames: NDArray[Any], units: NDArray[Any] | None = None) -> None:
    """Transforms each quad by its column of `frames`, which holds an origin, a u and a v.

    The quads that `units` marks keep precise sides, as their contents are measured in them.
    """
    axes = axes_of(quads)
    points = axes.astype(np.complex128, order="C")
    transform_vectors(points, frames[1], frames[2])
    origins, sides = points[0], points[1:]
    precise = None if units is None else sides.astype(np.complex64)
    origins += frames[0]
    sides += origins
    corners = round_corners(points)
    corners[1:] -= corners[0]
    if precise is not None:
        np.copyto(corners[1:], precise, where=units)
    axes[...] = corners
