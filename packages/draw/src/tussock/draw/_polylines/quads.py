"""Makes the quads that a frame's polyline calls stand for."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from tussock.values import Color

from .._arrays import axes_of, round_corners, take_quads, transform_vectors
from .._gradients import RAMP_LENGTH, ramp_of
from .._quads import QUAD, QuadArray, QuadKind, multiply_colors
from .._recorder import Recorder
from .mesh import Array, stroke
from .runs import MAX_PIXEL, runs_of, work_of

LEVELS_PER_STRIP = 3
"""How far a channel may change from one strip of a gradient to the next."""
MAX_WORK = 4_000_000
"""A line with more rows and pixels than this in its triangles is left to overlap itself."""


def polyline_quads(
    recorder: Recorder, calls: QuadArray, frames: Array, spaces: Array
) -> tuple[Array, QuadArray]:
    """Returns how many quads each call has, and the quads, in the coordinates of its space."""
    polylines = [recorder.polylines[at] for at in calls["source"][:, 0].astype(np.intp).tolist()]
    ids: dict[tuple[tuple[float, Color], ...], int] = {}
    ramp_ids = np.array([ids.setdefault(each.stops, len(ids)) for each in polylines])
    ramps, shades, opaque = map(np.array, zip(*map(_shading_of, ids), strict=True))
    to_pixels, clips = _pixel_grids(recorder, spaces)
    scales = abs(frames[1:]).max(axis=0) * abs(to_pixels[1:]).max(axis=0)

    corners, lines, along, overlapping = stroke(polylines, scales, shades.take(ramp_ids))
    _transform(corners, frames, lines)
    places = ramp_ids.take(lines) * RAMP_LENGTH + (along * (RAMP_LENGTH - 1) + 0.5).astype(np.intp)
    colors = ramps.reshape(-1).take(places, mode="clip")

    # Overlaps show only through a line that is translucent or has a blend mode.
    solid = opaque.take(ramp_ids) & (calls["color"][:, 3] == 255) & (calls["blend"] == 0)
    overlapping &= ~solid
    if has_runs := np.count_nonzero(overlapping):
        which = overlapping.take(lines).nonzero()[0]
        pixels, own = corners.take(which, axis=1), lines.take(which)
        _transform(pixels, to_pixels, own)
        own_clips = clips.take(own, axis=1)
        overlapping &= np.bincount(own, work_of(pixels, own_clips), len(calls)) < MAX_WORK
        chosen = overlapping.take(own)
        runs = runs_of(pixels[:, chosen], own_clips[:, chosen], own[chosen], colors[which[chosen]])
        boxes = np.array([runs.origins, runs.origins + runs.lengths, runs.origins + 1j])
        _transform(boxes, _inverses(to_pixels), runs.lines)
        rest = ~overlapping.take(lines)
        corners = np.concatenate([corners[:, rest], boxes], axis=1)
        lines = np.concatenate([lines[rest], runs.lines])
        colors = np.concatenate([colors[rest], runs.colors])

    blanks = np.zeros(len(calls), QUAD)
    blanks["kind"] = np.where(overlapping, QuadKind.SOLID, QuadKind.TRIANGLE)
    blanks["color"], blanks["blend"] = calls["color"], calls["blend"]
    quads, axes = take_quads(blanks, lines), round_corners(corners)
    axes[1:] -= axes[0]
    axes_of(quads)[...] = axes
    if any(ids):
        quads["color"] = multiply_colors(colors.view(np.uint8).reshape(-1, 4), quads["color"])
    if has_runs:
        quads = take_quads(quads, lines.argsort(kind="stable"))
    return np.bincount(lines, minlength=len(calls)), quads


@lru_cache(maxsize=1024)
def _shading_of(stops: tuple[tuple[float, Color], ...]) -> tuple[Array, float, bool]:
    """Returns a gradient's colours, how many strips it needs, and whether it is opaque."""
    ramp = ramp_of(stops or ((0.0, Color.WHITE),))
    levels = sum(
        max(abs(old - new) for old, new in zip(first[1], second[1], strict=True))
        for first, second in pairwise(stops)
    )
    return ramp, levels / LEVELS_PER_STRIP, all(color.a == 255 for _, color in stops)


def _pixel_grids(recorder: Recorder, spaces: Array) -> tuple[Array, Array]:
    """Returns the origin, u and v that take each space to pixels, and the edges of its clip."""
    used, which = np.unique(spaces, return_inverse=True)
    rows = np.array(
        [(*each[0], *each[1]) for each in map(recorder.spaces.__getitem__, used)], float
    )
    rows[:, 8:] += rows[:, 6:8]
    to_pixels, clips = rows[:, :6].copy().view(complex).T, rows[:, 6:].T.clip(-MAX_PIXEL, MAX_PIXEL)
    if recorder.baking:
        # It may be drawn anywhere, so its grid is finer than a pixel, and exact in binary.
        to_pixels *= 2.0 ** math.ceil(math.log2(recorder.pixel_scale) + 1)
    return to_pixels.take(which, axis=1), clips.take(which, axis=1)


def _transform(points: Array, frames: Array, lines: Array) -> None:
    """Applies each line's origin, u and v to its columns of points, in place."""
    varied = np.count_nonzero(frames != frames[:, :1])
    origins, us, vs = frames.take(lines, axis=1) if varied else frames[:, :1]
    transform_vectors(points, us, vs)
    points += origins


def _inverses(frames: Array) -> Array:
    origins, us, vs = frames
    areas = (us.conj() * vs).imag
    us, vs = (vs.imag - 1j * us.imag) / areas, (1j * us.real - vs.real) / areas
    return np.array([-(us * origins.real + vs * origins.imag), us, vs])
