"""Replaces the calls that stand for many quads, such as polygons and blocks, by those quads."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import (
    OPAQUE,
    axes_of,
    join_quads,
    place_quads,
    repeat_quads,
    round_corners,
    take_quads,
    transform_vectors,
)
from ._labels import LabelCache
from ._polygons import Mesh, fill, outline
from ._quads import QUAD, QuadArray, QuadKind, multiply_colors
from ._recorder import BLOCK, POLYGON, POLYLINE, TEXT, Recorder


class Expansion(NamedTuple):
    """The quads that some calls stand for: the first `counts[0]` for `calls[0]`, and so on."""

    calls: NDArray[np.intp]
    counts: NDArray[np.intp]
    quads: QuadArray


class ExpansionCache:
    """The last frame's glyphs and triangles, which a frame with the same calls reuses."""

    __slots__ = ("labels", "meshes")

    def __init__(self) -> None:
        self.labels = LabelCache()
        self.meshes: dict[int, tuple[object, Mesh]] = {}
        """By a call's kind: the polygons' corners, sizes and thicknesses, and their mesh."""


def expand(
    recorder: Recorder,
    quads: QuadArray,
    frames: NDArray[Any],
    spaces: NDArray[Any],
    cache: ExpansionCache,
) -> tuple[QuadArray, NDArray[np.intp]]:
    """Returns the quads of all the calls in order, and how many each call has."""
    kinds = quads["kind"]
    parts = []
    if recorder.blocks:
        parts.append(_blocks(recorder, quads, (kinds == BLOCK).nonzero()[0]))
    if recorder.labels:
        rows = (kinds == TEXT).nonzero()[0]
        glyphs, counts = cache.labels.place(recorder, take_quads(quads, rows), spaces.take(rows))
        parts.append(Expansion(rows, counts, glyphs))
    for kind, polygons in recorder.polygons.items():
        if polygons:
            rows = (kinds == kind).nonzero()[0]
            parts.append(_polygons(kind, polygons, quads, rows, frames, cache))
    if recorder.polylines:
        from ._polylines.quads import polyline_quads  # Most games never need it.

        rows = (kinds == POLYLINE).nonzero()[0]
        calls = take_quads(quads, rows), frames.take(rows, axis=1), spaces.take(rows)
        parts.append(Expansion(rows, *polyline_quads(recorder, *calls)))
    return _splice(quads, parts)


def _splice(quads: QuadArray, parts: list[Expansion]) -> tuple[QuadArray, NDArray[np.intp]]:
    if len(parts) == 1 and len(parts[0].calls) == len(quads):
        return parts[0].quads, parts[0].counts
    counts = np.ones(len(quads), np.intp)
    for part in parts:
        counts[part.calls] = part.counts
    result = quads.view(OPAQUE).repeat(counts)
    for part in parts:
        replaced = np.zeros(len(quads), bool)
        replaced[part.calls] = True
        result[replaced.repeat(counts)] = part.quads.view(OPAQUE)
    return result.view(QUAD), counts


def _blocks(recorder: Recorder, quads: QuadArray, rows: NDArray[np.intp]) -> Expansion:
    calls = take_quads(quads, rows)
    blocks = [recorder.blocks[int(number)] for number in calls["source"][:, 0].tolist()]
    counts = np.array([len(block.array) for block in blocks], np.intp)
    inner = join_quads([block.array for block in blocks])
    owners = repeat_quads(calls, counts)

    ids: list[int] = []
    starts: dict[tuple[Any, ...], int] = {}
    for block in blocks:
        if block.textures not in starts:
            starts[block.textures] = len(ids)
            ids += recorder.texture_ids(block.textures) or [0]
    textures = inner["texture"]
    first_ids = np.array([starts[block.textures] for block in blocks]).repeat(counts)
    textures[...] = np.array(ids).take(first_ids + textures)
    place_quads(inner, axes_of(owners))
    if np.count_nonzero(calls["color"] != 255):
        inner["color"] = multiply_colors(inner["color"], owners["color"])
    if np.count_nonzero(calls["blend"]):
        inner["blend"] = np.where(inner["blend"], inner["blend"], owners["blend"])
    return Expansion(rows, counts, inner)


def _polygons(
    kind: int,
    polygons: list[bytes],
    quads: QuadArray,
    rows: NDArray[np.intp],
    frames: NDArray[Any],
    cache: ExpansionCache,
) -> Expansion:
    calls = take_quads(quads, rows)
    sources = calls["source"]
    packed = b"".join(map(polygons.__getitem__, sources[:, 0].astype(np.intp).tolist()))
    inputs = packed, sources.tobytes()
    if (kept := cache.meshes.get(kind)) and kept[0] == inputs:
        mesh = kept[1]
    else:
        corners, sizes = np.frombuffer(packed, complex), sources[:, 1].astype(np.intp)
        mesh = fill(corners, sizes) if kind == POLYGON else outline(corners, sizes, sources[:, 2])
        cache.meshes[kind] = inputs, mesh

    points, frames = mesh.points.copy(), frames.take(rows, axis=1)
    if np.count_nonzero(frames != frames[:, :1]):
        frames = frames.repeat(mesh.point_counts, axis=1)
    else:
        frames = frames[:, :1]
    transform_vectors(points, frames[1], frames[2])
    points += frames[0]
    triangles = round_corners(points).take(mesh.triangles)
    triangles[1:] -= triangles[0]
    sources[...], calls["kind"] = 0, QuadKind.TRIANGLE
    inner = repeat_quads(calls, mesh.triangle_counts)
    axes_of(inner)[...] = triangles
    return Expansion(rows, mesh.triangle_counts, inner)
