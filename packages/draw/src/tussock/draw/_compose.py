"""Turns recorded calls into sorted draws, with array work alone.

A NumPy call costs about as much for one quad as for a few hundred, so each step is skipped when
the frame has no use for it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import OPAQUE, join_quads, place_quads, take_quads
from ._expand import ExpansionCache, expand
from ._frame import Draw
from ._quads import QUAD, QuadArray, Quads
from ._recorder import (
    BAND,
    BAND_STRIDE,
    BATCH,
    BLEND,
    CALL,
    LAYER,
    OPACITY,
    SPACE,
    STATE_WIDTH,
    TEXT,
    Recorder,
)

_OPAQUE_CALL = np.dtype([("quad", OPAQUE), ("state", np.int32), ("z", np.float32)])
_BAND_KEY = np.int64(2 * BAND_STRIDE)
_BLANK = np.zeros((), OPAQUE)


class _Rows(NamedTuple):
    """Quads in drawing order, with the space of each, and its sort key if there are sprites."""

    quads: QuadArray
    spaces: NDArray[Any]
    keys: NDArray[Any] | None


def compose(recorder: Recorder, cache: ExpansionCache | None = None) -> tuple[Draw, ...]:
    """Returns the draws, ordered by band, then layer, then z, then call."""
    only_batches = len(recorder.calls) == len(recorder.batches) * CALL.itemsize
    if only_batches and not recorder.placed and len(recorder.batch_ranks) <= 1:
        # Layers only rise from call to call, so these are in order, and have nothing to place.
        return tuple([draw for draw in recorder.batches if draw.clip[2] and draw.clip[3]])
    rows = None
    if recorder.calls:
        with np.errstate(all="ignore"):
            rows = _resolve_calls(recorder, cache or ExpansionCache(), only_batches)
    if recorder.placed:
        rows = _merge_placed(recorder, rows)
    return () if rows is None else _split(recorder, rows.quads, rows.spaces)


def _resolve_calls(recorder: Recorder, cache: ExpansionCache, only_batches: bool) -> _Rows:
    table = np.frombuffer(recorder.states).reshape(-1, STATE_WIDTH)
    calls, keys = _sort(recorder, np.frombuffer(recorder.calls, _OPAQUE_CALL), table)
    states = calls["state"].astype(np.intp)
    quads = calls["quad"].copy().view(QUAD)
    spaces = table[:, SPACE].astype(np.intp).take(states)
    if only_batches:
        return _Rows(quads, spaces, keys)

    frames = table[:, :6].view(np.complex128).T.take(states, axis=1)
    has_units = recorder.blocks or recorder.labels
    place_quads(quads, frames, quads["kind"] >= TEXT if has_units else None)
    if np.count_nonzero(table[:, OPACITY] != 1):
        alphas = quads["color"][:, 3]
        alphas[...] = alphas * table[:, OPACITY].take(states) + 0.5
    if np.count_nonzero(table[:, BLEND]):
        quads["blend"] = table[:, BLEND].take(states)
    if has_units or recorder.has_polygons:
        quads, counts = expand(recorder, quads, frames, spaces, cache)
        return _Rows(quads, spaces.repeat(counts), None if keys is None else keys.repeat(counts))
    return _Rows(quads, spaces, keys)


def _sort(
    recorder: Recorder, calls: NDArray[Any], table: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any] | None]:
    """Returns the calls in drawing order, and their sort keys if there are sprites to merge."""
    z = calls["z"]
    has_z, has_bands = np.count_nonzero(z), np.count_nonzero(table[:, BAND])
    if not (has_z or has_bands or recorder.placed):
        return calls, None
    layers, bands = table[:, LAYER].take(calls["state"]), table[:, BAND]
    for call, layer in recorder.lifts.items():
        if call < len(layers) and layers[call] < layer:
            layers[call] = layer
    layers = np.maximum.accumulate(layers)
    if has_bands:
        layers += (bands * BAND_STRIDE).take(calls["state"])
    # The lowest bit puts a negative z under the layer's sprite, and any other over it.
    keys = layers.astype(np.int64) * 2 + (z >= 0 if has_z else 1)
    if has_z or (has_bands and np.count_nonzero(keys[1:] < keys[:-1])):
        order = np.lexsort((z, keys))
        calls, keys = calls.take(order), keys.take(order)
    return calls, keys if recorder.placed else None


def _merge_placed(recorder: Recorder, calls: _Rows | None) -> _Rows:
    arrays = [each.array for each in recorder.placed]
    spaces = _concatenate([each.spaces for each in recorder.placed])
    bands = _concatenate([each.bands for each in recorder.placed])
    if calls:
        arrays.append(calls.quads)
    quads, stop = join_quads(arrays), 0
    for each in recorder.placed:
        start, stop = stop, stop + len(each.array)
        ids = recorder.texture_ids(each.textures)
        if ids != list(range(len(ids))):
            textures = quads["texture"][start:stop]
            textures[...] = np.array(ids, np.uint16).take(textures)
    has_bands = np.count_nonzero(bands)
    if len(arrays) == 1 and not has_bands:
        return _Rows(quads, spaces, None)  # One run of layers is already in order.
    keys = _concatenate([each.layers for each in recorder.placed]) * 2 + 1
    if has_bands:
        keys = keys + bands.astype(np.int64) * _BAND_KEY
    if calls:
        spaces, keys = _concatenate([spaces, calls.spaces]), _concatenate([keys, calls.keys])
    order = keys.argsort(kind="stable")
    return _Rows(take_quads(quads, order), spaces.take(order), None)


def _concatenate(arrays: list[Any]) -> NDArray[Any]:
    joined: NDArray[Any] = arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
    return joined


def _split(recorder: Recorder, quads: QuadArray, spaces: NDArray[Any]) -> tuple[Draw, ...]:
    """Returns one draw for each run of quads in one space, with the batches between them."""
    if not len(quads):
        return ()
    if recorder.batches:
        rows = (quads["kind"] == BATCH).nonzero()[0]
        spaces[rows] = -1 - quads["source"][rows, 0]
        # No draw covers these rows, but a renderer may look over the whole array.
        quads.view(OPAQUE)[rows] = _BLANK
    lasts = (spaces[1:] != spaces[:-1]).nonzero()[0].tolist()
    batch = Quads(quads, tuple(recorder.textures), retained=recorder.baking)
    draws, start = [], 0
    for last in (*lasts, len(quads) - 1):
        if (space := spaces.item(last)) < 0:
            draw = recorder.batches[-1 - space]
        else:
            transform, clip, shader = recorder.spaces[space]
            draw = Draw(batch, start, last + 1, transform, clip)
            if shader:
                draw = draw.shaded(shader)
        if draw.clip[2] and draw.clip[3]:
            draws.append(draw)
        start = last + 1
    return tuple(draws)
