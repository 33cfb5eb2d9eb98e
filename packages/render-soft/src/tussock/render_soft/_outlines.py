"""Works out where each quad's edges lie among the pixels."""

import numpy as np

from tussock.draw import QuadKind

from ._arrays import Array, run_starts
from ._gather import Gathered

SAMPLE_OFFSET = 1 / 128
"""Hard edges are tested this far right of and below a pixel's centre, where ties are rare."""
WELD_DISTANCE = 1 / 1024
"""Coordinates this close are taken to be one that float32 rounding has pulled apart."""


def corners_of(gathered: Gathered, upright: Array) -> tuple[Array, Array]:
    """Returns x and y of four corners, clockwise, in rows. A triangle repeats one.

    They are shifted so that pixel (x, y) is tested at exactly (x, y).
    """
    origin, u, v, kind = gathered.origin, gathered.u, gathered.v, gathered.quads["kind"]
    area = (u.conjugate() * v).imag
    soft = kind == QuadKind.ROUNDED
    origin = origin - np.where(soft, 0.5, 0.5 + SAMPLE_OFFSET) * (1 + 1j)
    if soft.any():
        # Half a pixel out from each side, which is farther than that along a slanting axis.
        grow = 0.5 * abs(u * v) / abs(area)
        more_u, more_v = (np.where(soft, axis / abs(axis) * grow, 0) for axis in (u, v))
        origin, u, v = origin - more_u - more_v, u + 2 * more_u, v + 2 * more_v
    u, v = np.where(area < 0, v, u), np.where(area < 0, u, v)
    second, last = origin + u, origin + v
    corners = np.stack(
        [origin, second, np.where(kind == QuadKind.TRIANGLE, last, second + v), last]
    )
    x, y = corners.real.copy(), corners.imag.copy()
    joinable = ~(soft | gathered.is_particle)
    for values in (x, y):
        # An upright edge can only cover the wrong pixels if it all but touches their test points.
        doubtful = ~upright | (abs(values - np.rint(values)) < 2 * WELD_DISTANCE)
        _weld(values.reshape(-1), np.flatnonzero(joinable & doubtful))
    return x, y


def bounds_of(x: Array, y: Array, clip: Array) -> Array:
    """Returns rows of left, top, right and bottom around the pixels that may be covered."""
    edges: Array = np.ceil([x.min(axis=0), y.min(axis=0), x.max(axis=0), y.max(axis=0)])
    edges.clip(clip[[0, 1, 0, 1]], clip[[2, 3, 2, 3]], out=edges)
    return edges.astype(np.intp)


def _weld(values: Array, which: Array) -> None:
    """Makes near-equal values equal, so that neighbours put a shared edge in the same place."""
    if len(which) < 2:
        return
    which = which[values[which].argsort()]
    ordered = values[which]
    starts = run_starts((np.diff(ordered, prepend=ordered[0]) > WELD_DISTANCE).cumsum())
    least = ordered[starts].repeat(np.diff(starts, append=len(ordered)))
    values[which] = np.where(ordered - least <= 2 * WELD_DISTANCE, least, ordered)
