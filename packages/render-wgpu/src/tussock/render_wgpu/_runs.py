"""Splits a batch into runs of quads that one draw call can cover."""

from typing import NamedTuple, TypeAlias

import numpy as np

from tussock.draw import Blend, QuadArray, QuadKind

_ADD, _MULTIPLY, _NEAREST = int(Blend.ADD), int(Blend.MULTIPLY), int(QuadKind.NEAREST)

Unshared: TypeAlias = tuple[tuple[int, int], ...]
"""The index of each texture outside the atlas, and of the first that has the same binding."""


class Runs(NamedTuple):
    """Run i ends before row `stops[i]`. It multiplies or not, and binds one texture or None."""

    stops: list[int]
    multiplies: list[bool]
    textures: list[int | None]


def split(quads: QuadArray, unshared: Unshared, multiply_by_default: bool) -> Runs:
    """Splits one or more quads into runs.

    The atlas is always bound, so only a change from one unshared texture to another ends a run.
    """
    blends = quads["blend"].copy()  # NumPy is several times faster on contiguous bytes.
    only = unshared[0][0] if unshared else None
    if len(unshared) < 2 and not multiply_by_default and _MULTIPLY not in blends.tobytes():
        return Runs([len(quads)], [False], [only])

    multiplies = blends != _ADD if multiply_by_default else blends == _MULTIPLY
    is_start = np.empty(len(quads), bool)
    is_start[0], is_start[1:] = True, multiplies[1:] != multiplies[:-1]
    if len(unshared) < 2:
        starts = np.flatnonzero(is_start)
        textures = [only] * len(starts)
    else:
        indices, firsts = np.array(unshared).T
        bindings = np.full(indices[-1] + 2, -1, np.int32)
        bindings[indices] = firsts
        bound = bindings.take(quads["texture"], mode="clip")
        rows = np.flatnonzero((bound >= 0) & (quads["kind"] >= _NEAREST))
        needed = bound[rows]
        is_start[rows[1:][needed[1:] != needed[:-1]]] = True
        starts = np.flatnonzero(is_start)
        # Each run binds the next texture that is needed, and none once no more are.
        upcoming = rows.searchsorted(starts)
        textures = needed[upcoming[upcoming < len(rows)]].tolist()
        textures += [None] * (len(starts) - len(textures))
    return Runs([*starts[1:].tolist(), len(quads)], multiplies[starts].tolist(), textures)
