"""Cuts polylines into triangles: a strip along each segment, and a fan at each join and cap."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._polygons import MITRE_LIMIT
from .line import MITER, ROUND, SQUARE, Polyline

TOLERANCE = 0.15
"""How many pixels a round edge may be from the true arc."""
MAX_ARC_STEPS = 64
MAX_COORDINATE = 1 << 30
MAX_COMPARED_POINTS = 96
"""A curling line with more points than this is assumed to cross itself."""

Array = NDArray[Any]


class Stroke(NamedTuple):
    """The triangles of some polylines, in order."""

    corners: Array
    """Complex points, of shape (3, triangles)."""
    lines: Array
    """The line of each triangle."""
    along: Array
    """How far along its line each triangle is, from 0 to 1."""
    overlapping: Array
    """For each line, whether its triangles may overlap."""


def stroke(polylines: list[Polyline], scales: Array, shades: Array) -> Stroke:
    """Triangulates lines. Each has its pixels in a unit, and the strips that its colours need."""
    packed = (np.frombuffer(b"".join(each)) for each in list(zip(*polylines, strict=True))[:3])
    points, listed, styles = packed
    sizes, has_list, thin, thick, joins, caps, closed = styles.reshape(-1, 7).T
    lines = np.arange(len(polylines)).repeat(sizes.astype(np.intp))
    widths = np.zeros(len(lines))
    widths[has_list.take(lines) > 0] = listed
    kept = _usable(points.view(complex), lines)
    points, lines, widths = points.view(complex).take(kept), lines.take(kept), widths.take(kept)
    overlapping = np.zeros(len(polylines), bool)
    if not len(points):
        return Stroke(np.empty((3, 0), complex), lines, widths, overlapping)

    # Each point has the segment that comes into it, and the one that goes out.
    firsts = (lines != _before(lines, -1)).nonzero()[0]
    lasts, present = _after(firsts, len(lines)) - 1, lines.take(firsts)
    counts, rings = lasts - firsts + 1, closed.take(present) > 0
    out = _after(points, 0) - points
    lengths = abs(out)
    out /= lengths
    into, lengths[lasts] = _before(out, 0), 0
    out[lasts] = np.where(rings, out[firsts], into[lasts])
    into[firsts] = np.where(rings, into[lasts], out[firsts])
    along = lengths.cumsum() - lengths
    along -= along.take(firsts).repeat(counts)
    along /= along.take(lasts).repeat(counts)
    widths += thin.take(lines) + (thick - thin).take(lines) * along
    half = np.fmin(np.fmax(widths, 0), MAX_COORDINATE) / 2

    # The inner edges of a corner meet `setback` before it, unless a segment is too short for that.
    turns = np.angle(out * into.conj())
    turns[firsts[~rings]] = turns[lasts[~rings]] = 0
    bends = abs(turns)
    setback, cosines = half * np.tan(bends / 2), np.cos(bends / 2)
    room = np.where(bends > math.pi / 2, setback * 2, setback)
    short = room + _after(room, 0) > lengths
    short[lasts] = False
    folded = short | _before(short, False)
    folded[firsts] = folded[lasts] = rings & (folded[firsts] | folded[lasts])
    overlapping[present] = np.logical_or.reduceat(short, firsts)
    headings = turns.cumsum()
    curls = np.maximum.reduceat(headings, firsts) - np.minimum.reduceat(headings, firsts) > 3
    overlapping[present] |= curls & (counts > MAX_COMPARED_POINTS)
    if np.count_nonzero(curls := curls & ~overlapping[present]):
        middles, reaches = points + out * (lengths / 2), lengths / 2 + half
        near = _near_later(middles, reaches, bends.cumsum(), firsts[curls], counts[curls] - 1)
        overlapping[lines.take(near)] = True

    join, cap, radii = joins.take(lines), caps.take(present), half * scales.take(lines)
    mitred = (join == MITER) | (radii * (1 - cosines) < TOLERANCE * cosines)
    mitred &= cosines >= 1 / MITRE_LIMIT
    arcs = (join == ROUND) & ~mitred
    steps, sweeps = (~mitred).astype(np.intp), turns.copy()
    for ends, sign in (firsts, -1), (lasts, 1):
        square, rounded = ends[~rings & (cap == SQUARE)], ends[~rings & (cap == ROUND)]
        points[square] += out[square] * half[square] * sign
        arcs[rounded], sweeps[rounded] = True, math.pi * sign
    needed = abs(sweeps[arcs]) * np.sqrt(radii[arcs] / (8 * TOLERANCE))
    steps[arcs] = np.ceil(np.fmin(needed, MAX_ARC_STEPS))
    steps[firsts[rings]] = 0

    rightward = turns >= 0
    inward = np.where(rightward, 1j, -1j) * half
    inner_end = points + into * (inward - np.where(folded, 0, setback))
    outer_end = points + into * (np.where(mitred, setback, 0) - inward)
    inner_start = np.where(folded, points + out * inward, inner_end)
    outer_start = np.where(mitred, outer_end, points - out * inward)
    starts = np.where(rightward, [inner_start, outer_start], [outer_start, inner_start])
    ends = np.where(rightward, [inner_end, outer_end], [outer_end, inner_end])

    shares = _after(along, 0) - along
    wanted = np.fmin(shades.take(lines) * shares, lengths * scales.take(lines))
    strips = np.ceil(np.fmax(wanted, 1)).astype(np.intp)
    strips[lasts] = 0
    arc_ends = np.where(mitred, inner_end, outer_start)
    fans, hubs = _fans(points, inner_end, outer_end, arc_ends, sweeps, steps)
    bands, owners, parts = _strips(starts, ends, strips)
    order = np.concatenate([hubs * 2, owners * 2 + 1]).argsort(kind="stable")
    places = np.concatenate([along.take(hubs), along.take(owners) + shares.take(owners) * parts])
    return Stroke(
        np.concatenate([fans, bands], axis=1).take(order, axis=1),
        lines.repeat(steps + 2 * strips),
        places.take(order),
        overlapping,
    )


def count_up(counts: Array) -> Array:
    """Returns 0 to n - 1 for each n, joined."""
    starts = (counts.cumsum() - counts).repeat(counts)
    numbers: Array = np.arange(len(starts)) - starts
    return numbers


def _before(values: Array, first: Any) -> Array:
    moved = np.empty_like(values)
    moved[:1], moved[1:] = first, values[:-1]
    return moved


def _after(values: Array, last: Any) -> Array:
    moved = np.empty_like(values)
    moved[-1:], moved[:-1] = last, values[1:]
    return moved


def _usable(points: Array, lines: Array) -> Array:
    """Returns the indices of the points that are finite, not repeated and not alone in a line."""
    kept = (abs(points) < MAX_COORDINATE).nonzero()[0]
    points, own = points.take(kept), lines.take(kept)
    kept = kept[(own != _before(own, -1)) | (abs(points - _before(points, 0)) > 1e-6)]
    own = lines.take(kept)
    usable: Array = kept[(own == _before(own, -1)) | (own == _after(own, -1))]
    return usable


def _near_later(middles: Array, reaches: Array, bent: Array, firsts: Array, counts: Array) -> Array:
    """Returns the segments that may touch a later one, which the line has turned back to."""
    places = count_up(counts)
    segments, later = firsts.repeat(counts) + places, counts.repeat(counts) - places - 1
    one = segments.repeat(later)
    other = one + count_up(later) + 1
    near = abs(middles.take(one) - middles.take(other)) < reaches.take(one) + reaches.take(other)
    found: Array = one[near & (bent.take(other) - bent.take(one) > 2)]
    return found


def _fans(
    centres: Array, hubs: Array, starts: Array, ends: Array, sweeps: Array, steps: Array
) -> tuple[Array, Array]:
    """Returns the triangles from each hub to an arc about a centre, and the point of each."""
    owners, numbers = np.arange(len(steps)).repeat(steps), count_up(steps)
    centre, start, count = centres.take(owners), starts.take(owners), steps.take(owners)
    arc = centre + (start - centre) * np.exp(1j * sweeps.take(owners) * numbers / count)
    arc = np.where(numbers, arc, start)
    following = np.where(numbers + 1 < count, _after(arc, 0), ends.take(owners))
    return np.array([hubs.take(owners), arc, following]), owners


def _strips(starts: Array, ends: Array, counts: Array) -> tuple[Array, Array, Array]:
    """Returns two triangles for each strip, their point, and how far along its segment they are."""
    owners, numbers = np.arange(len(counts)).repeat(counts), count_up(counts)
    count, start, end = counts.take(owners), starts.take(owners, 1), ends.take(owners + 1, 1)
    parts = numbers / count
    near = start + (end - start) * parts
    far = np.where(numbers + 1 < count, np.roll(near, -1, axis=1), end)
    corners = np.empty((3, 2 * len(owners)), complex)
    corners[0, ::2] = corners[0, 1::2] = near[0]
    corners[1, ::2] = corners[1, 1::2] = far[1]
    corners[2, ::2], corners[2, 1::2] = near[1], far[0]
    return corners, owners.repeat(2), (parts + 0.5 / count).repeat(2)
