"""Turns recorded calls into sorted draws, with array work alone."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._frame import Draw
from ._labels import place_labels
from ._quads import QUAD, QuadArray, Quads, multiply_colors
from ._recorder import (
    BAND,
    BAND_STRIDE,
    BATCH,
    BLEND,
    BLOCK,
    CALL,
    LAYER,
    OPACITY,
    SPACE,
    STATE_WIDTH,
    TEXT,
    Recorder,
)

# Adding this and taking it away rounds to 1/65536, which 32 bits add exactly even close to zero.
_GRID = complex(3 << 35, 3 << 35)
# NumPy copies records field by field, and opaque ones whole, which is several times faster.
_OPAQUE = np.dtype((np.void, QUAD.itemsize))
_OPAQUE_CALL = np.dtype([("quad", _OPAQUE), ("rest", np.int64)])


def compose(recorder: Recorder) -> tuple[Draw, ...]:
    """Returns the draws, ordered by band, then layer, then z, then call."""
    only_batches = len(recorder.calls) == len(recorder.batches) * CALL.itemsize
    if only_batches and not recorder.placed and len(recorder.batch_ranks) <= 1:
        # Layers only rise from call to call, so these are in order, and have nothing to place.
        return tuple([draw for draw in recorder.batches if draw.clip[2] and draw.clip[3]])
    with np.errstate(all="ignore"):
        quads, keys, spaces = _resolve_calls(recorder)
        if recorder.blocks:
            quads, keys, spaces = _expand_blocks(recorder, quads, keys, spaces)
        if recorder.labels:
            quads, keys, spaces = _expand_labels(recorder, quads, keys, spaces)
    if recorder.placed:
        quads, keys, spaces = _merge_placed(recorder, quads, keys, spaces)
    return _split(recorder, quads, spaces)


def take_quads(quads: QuadArray, which: NDArray[Any] | None = None) -> QuadArray:
    """Returns `quads[which]`, or a copy of all of them, faster than NumPy's indexing does."""
    opaque = quads.view(_OPAQUE)
    if which is None:
        return opaque.copy().view(QUAD)
    # take() would first copy the whole of an array that is not contiguous.
    return (opaque.take(which) if opaque.flags.c_contiguous else opaque[which]).view(QUAD)


def _join(arrays: list[QuadArray]) -> QuadArray:
    return np.frombuffer(bytearray().join([array.data for array in arrays]), QUAD)


def _resolve_calls(recorder: Recorder) -> tuple[QuadArray, NDArray[Any], NDArray[Any]]:
    calls = np.frombuffer(recorder.calls, CALL)
    states = np.frombuffer(recorder.states).reshape(-1, STATE_WIDTH).take(calls["state"], axis=0)
    quads = np.frombuffer(recorder.calls, _OPAQUE_CALL)["quad"].copy().view(QUAD)
    _place(quads, states[:, :6].view(np.complex128).T)
    alphas = quads["color"][:, 3]
    alphas[:] = alphas * states[:, OPACITY] + 0.5
    quads["blend"] = states[:, BLEND]
    spaces = states[:, SPACE].astype(np.int32)

    layers = states[:, LAYER]
    for call, layer in recorder.lifts.items():
        if call < len(layers) and layers[call] < layer:
            layers[call] = layer
    layers = np.maximum.accumulate(layers) + states[:, BAND] * BAND_STRIDE
    z = calls["z"]
    # The lowest bit puts a negative z under the layer's sprite, and any other over it.
    keys = layers.astype(np.int64) * 2 + (z >= 0)
    if z.any() or (keys[1:] < keys[:-1]).any():
        order = np.lexsort((z, keys))
        return take_quads(quads, order), keys[order], spaces[order]
    return quads, keys, spaces


def _axes(quads: QuadArray) -> NDArray[Any]:
    """Returns a view of each quad's origin, u and v, of shape (3, quads)."""
    return quads.view(np.complex64).reshape(-1, QUAD.itemsize // 8)[:, :3].T


def _place(quads: QuadArray, frames: NDArray[Any]) -> None:
    """Transforms each quad by its column of `frames`.

    Corners are rounded to 32 bits, rather than sides, so quads that shared an edge still do.
    """
    axes = _axes(quads)
    points = axes.astype(np.complex128, order="C")
    if (frames[1] != 1).any() or (frames[2] != 1j).any():
        points = frames[1] * points.real + frames[2] * points.imag
    # A block's or label's sides are the unit that its contents are measured in, and stay precise.
    blocks = np.flatnonzero(quads["kind"] >= TEXT)
    units = points[1:, blocks]
    points[0] += frames[0]
    points[1:] += points[0]
    points += _GRID
    points -= _GRID
    corners = points.astype(np.complex64)
    corners[1:] -= corners[0]
    corners[1:, blocks] = units
    axes[:] = corners


def _texture_ids(recorder: Recorder, batch_textures: tuple[Any, ...]) -> list[int]:
    return [recorder.texture_id(texture) for texture in batch_textures] or [0]


def _expand_blocks(
    recorder: Recorder, quads: QuadArray, keys: NDArray[Any], spaces: NDArray[Any]
) -> tuple[QuadArray, NDArray[Any], NDArray[Any]]:
    is_block = quads["kind"] == BLOCK
    calls = take_quads(quads, np.flatnonzero(is_block))
    blocks = [recorder.blocks[number] for number in calls["source"][:, 0].astype(int).tolist()]
    sizes = np.array([len(block.array) for block in blocks], np.intp)
    inner = _join([block.array for block in blocks])
    owners = take_quads(calls, np.arange(len(blocks)).repeat(sizes))

    ids: list[int] = []
    starts: dict[tuple[Any, ...], int] = {}
    for block in blocks:
        if block.textures not in starts:
            starts[block.textures] = len(ids)
            ids += _texture_ids(recorder, block.textures)
    first_ids = np.array([starts[block.textures] for block in blocks]).repeat(sizes)
    inner["texture"] = np.array(ids).take(first_ids + inner["texture"])
    _place(inner, _axes(owners))
    inner["color"] = multiply_colors(inner["color"], owners["color"])
    inner["blend"] = np.where(inner["blend"], inner["blend"], owners["blend"])
    return _splice(quads, keys, spaces, is_block, inner, sizes)


def _expand_labels(
    recorder: Recorder, quads: QuadArray, keys: NDArray[Any], spaces: NDArray[Any]
) -> tuple[QuadArray, NDArray[Any], NDArray[Any]]:
    is_text = quads["kind"] == TEXT
    rows = np.flatnonzero(is_text)
    glyphs, sizes = place_labels(recorder, take_quads(quads, rows), spaces[rows])
    return _splice(quads, keys, spaces, is_text, glyphs, sizes)


def _splice(
    quads: QuadArray,
    keys: NDArray[Any],
    spaces: NDArray[Any],
    replaced: NDArray[np.bool_],
    inner: QuadArray,
    sizes: NDArray[np.intp],
) -> tuple[QuadArray, NDArray[Any], NDArray[Any]]:
    """Replaces each marked quad by its share of `inner`."""
    counts = np.ones(len(quads), np.intp)
    counts[replaced] = sizes
    result = inner
    if len(sizes) < len(quads):
        result = quads.view(_OPAQUE).repeat(counts)
        result[replaced.repeat(counts)] = inner.view(_OPAQUE)
    return result.view(QUAD), keys.repeat(counts), spaces.repeat(counts)


def _merge_placed(
    recorder: Recorder, quads: QuadArray, keys: NDArray[Any], spaces: NDArray[Any]
) -> tuple[QuadArray, NDArray[Any], NDArray[Any]]:
    placed = recorder.placed
    quads = _join([*(each.array for each in placed), quads])
    start = 0
    for each in placed:
        textures = quads["texture"][start : start + len(each.array)]
        textures[:] = np.array(_texture_ids(recorder, each.textures), np.uint16).take(textures)
        start += len(each.array)
    layers = np.concatenate([each.layers for each in placed])
    bands = np.concatenate([each.bands for each in placed]).astype(np.int64)
    keys = np.concatenate([(layers + bands * BAND_STRIDE) * 2 + 1, keys])
    sizes = [len(each.array) for each in placed]
    spaces = np.concatenate([np.array([each.space for each in placed]).repeat(sizes), spaces])
    order = keys.argsort(kind="stable")
    return take_quads(quads, order), keys, spaces[order]


def _split(recorder: Recorder, quads: QuadArray, spaces: NDArray[Any]) -> tuple[Draw, ...]:
    """Returns one draw for each run of quads in one space, with the batches between them."""
    if not len(quads):
        return ()
    batches: dict[int, Draw] = {}
    if recorder.batches:
        rows = np.flatnonzero(quads["kind"] == BATCH)
        numbers = quads["source"][rows, 0].astype(int).tolist()
        batches = {row: recorder.batches[n] for row, n in zip(rows.tolist(), numbers, strict=True)}
        spaces[rows] = -1 - rows
        # No draw covers these rows, but a renderer may look over the whole array.
        quads[rows] = np.zeros((), QUAD)
    edges = [0, *(np.flatnonzero(spaces[1:] != spaces[:-1]) + 1).tolist()]
    batch = Quads(quads, tuple(recorder.textures), retained=recorder.baking)
    draws = []
    for start, stop, space in zip(
        edges, [*edges[1:], len(quads)], spaces[edges].tolist(), strict=True
    ):
        draw = batches[start] if space < 0 else Draw(batch, start, stop, *recorder.spaces[space])
        if draw.clip[2] and draw.clip[3]:
            draws.append(draw)
    return tuple(draws)
