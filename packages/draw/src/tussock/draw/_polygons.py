"""Cuts all of a frame's polygons, or their outlines, into triangles that do not overlap.

The polygons come as one array of complex corners, with the number of corners in each.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._ears import clip_ears

# A sharper corner than this (in half thicknesses) is cut off rather than drawn as a long spike.
MITRE_LIMIT = 4.0
# As fine as a quad's single precision, and coarse enough that a cross product is exact.
_GRID = 1 << 24
_FULL_TURN = math.tau + 1e-6

Indices = NDArray[np.intp]


class Mesh(NamedTuple):
    """The points and triangles of some polygons in order, and how many of each a polygon has.

    `triangles` holds indices into `points`, and has the shape (3, triangles).
    """

    points: NDArray[Any]
    point_counts: Indices
    triangles: Indices
    triangle_counts: Indices


def fill(corners: NDArray[Any], sizes: Indices) -> Mesh:
    """Triangulates polygons. They may be concave, but their edges must not cross.

    One whose edges can all be seen from its last corner, as a convex one's can, or from its centre,
    as a star's can, is a fan about that hub. Any other is ear-clipped.
    """
    starts, before = _rings(sizes)
    corners = _finite(corners, starts, sizes)
    hubs = corners.take(before.take(starts))
    drawn, fans = _fans(corners, before, starts, hubs.repeat(sizes))
    if np.count_nonzero(fans) < len(fans):
        hubs = np.where(fans, hubs, np.add.reduceat(corners, starts) / sizes)
        drawn, fans = _fans(corners, before, starts, hubs.repeat(sizes))

    # Each corner has room for one triangle, and each polygon's hub follows its corners.
    numbers = np.arange(len(sizes))
    hub_places, shifts = starts + sizes + numbers, numbers.repeat(sizes)
    places = np.arange(len(corners)) + shifts
    triangles = np.array([hub_places.repeat(sizes), before + shifts, places])
    if len(others := (~fans).nonzero()[0]):
        ears, rooms = _ears(_on_grid(corners, starts, sizes), starts[others], sizes[others])
        drawn &= fans.repeat(sizes)
        triangles[:, rooms], drawn[rooms] = ears + shifts.take(rooms), True
    points = np.empty(len(corners) + len(hubs), complex)
    points[places], points[hub_places] = corners, hubs
    counts = np.add.reduceat(drawn, starts, dtype=np.intp)
    return Mesh(points, sizes + 1, triangles.compress(drawn, axis=1), counts)


def outline(corners: NDArray[Any], sizes: Indices, thicknesses: NDArray[Any]) -> Mesh:
    """Triangulates closed bands that are centred on the polygons' edges, with mitred corners."""
    starts, before = _rings(sizes)
    corners = _finite(corners, starts, sizes)
    edges = corners - corners.take(before)
    if np.count_nonzero(edges) < len(edges):
        distinct = edges != 0
        corners, edges = corners[distinct], edges[distinct]
        sizes = np.add.reduceat(distinct, starts, dtype=np.intp)
        starts, before = _rings(sizes)
    into = edges * (1j / abs(edges))
    out = np.empty_like(into)
    out[before] = into
    offsets = into + out
    reaches = abs(offsets) / 2
    offsets *= 0.5 / (reaches * reaches)
    halves = (thicknesses / 2).repeat(sizes)

    # A section runs across the band. A corner has one, or two if it is cut off.
    if len(cut := (reaches < 1 / MITRE_LIMIT).nonzero()[0]):
        offsets[cut] = out[cut]
        offsets = np.insert(offsets, cut, into[cut])
        corners = np.insert(corners, cut, corners[cut])
        halves = np.insert(halves, cut, halves[cut])
        sizes = sizes + (cut.searchsorted(starts + sizes) - cut.searchsorted(starts))
        _, before = _rings(sizes)
    offsets *= halves
    points = np.empty(2 * len(corners), complex)
    points[::2], points[1::2] = corners + offsets, corners - offsets
    left, last_left = np.arange(0, len(points), 2), before * 2
    triangles = np.empty((3, len(points)), np.intp)
    triangles[0, ::2] = triangles[0, 1::2] = last_left
    triangles[1, ::2], triangles[2, 1::2] = left, last_left + 1
    triangles[2, ::2] = triangles[1, 1::2] = left + 1
    return Mesh(points, sizes * 2, triangles, sizes * 2)


def _rings(sizes: Indices) -> tuple[Indices, Indices]:
    """Returns the index of each polygon's first corner, and of the corner before each corner."""
    stops = sizes.cumsum()
    starts = stops - sizes
    before = np.arange(-1, stops.item(-1) - 1)
    filled = sizes.nonzero()
    before[starts[filled]] = stops[filled] - 1
    return starts, before


def _finite(corners: NDArray[Any], starts: Indices, sizes: Indices) -> NDArray[Any]:
    """Returns the corners, with each polygon that has one not finite shrunk to a point."""
    finite = np.isfinite(corners)
    if np.count_nonzero(finite) == len(finite):
        return corners
    return np.where(np.logical_and.reduceat(finite, starts).repeat(sizes), corners, 0)


def _on_grid(corners: NDArray[Any], starts: Indices, sizes: Indices) -> NDArray[Any]:
    """Snaps each polygon to whole numbers, wherever it is and whatever its size."""
    spokes = corners - corners.take(starts).repeat(sizes)
    spans = np.maximum.reduceat(abs(spokes), starts).repeat(sizes)
    snapped = np.rint(spokes / spans * _GRID) + 0  # Adding 0 turns -0 into 0.
    return np.where(np.isfinite(snapped), snapped, 0)


def _ears(snapped: NDArray[Any], starts: Indices, sizes: Indices) -> tuple[Indices, Indices]:
    """Ear-clips some polygons, each shape once. Returns the triangles, and a corner for each."""
    shapes: dict[bytes, bytes] = {}
    found = []
    for start, size in zip(starts.tolist(), sizes.tolist(), strict=True):
        points = snapped[start : start + size]
        if (shape := points.tobytes()) not in shapes:
            shapes[shape] = np.array(clip_ears(points.tolist()), np.intp).tobytes()
        found.append(shapes[shape])
    counts = np.array([len(each) for each in found]) // (3 * np.dtype(np.intp).itemsize)
    ears = np.frombuffer(b"".join(found), np.intp).reshape(-1, 3).T + starts.repeat(counts)
    return ears, np.arange(ears.shape[1]) + (starts - counts.cumsum() + counts).repeat(counts)


def _fans(
    corners: NDArray[Any], before: Indices, starts: Indices, hubs: NDArray[Any]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Returns which edges make a triangle with their hub, and which polygons those fill exactly.

    They do if the edges all go the same way round the hub, and round it at most once.
    """
    spokes = corners - hubs
    last = spokes.take(before)
    # Written out, since a complex product may be fused, and then is not exactly 0 for a line.
    crosses = last.real * spokes.imag - last.imag * spokes.real
    drawn = crosses != 0
    angles = np.arctan2(crosses, (last.conj() * spokes).real) * drawn
    swept = np.add.reduceat(abs(angles), starts)
    return drawn, (abs(np.add.reduceat(angles, starts)) == swept) & (swept < _FULL_TURN)
