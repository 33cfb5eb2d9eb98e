"""Joins the quads of many draws, so that the later stages run once for all of them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from tussock.draw import QUAD, Draw, Particles, QuadArray, Texture

from ._arrays import Array
from ._cull import MAX_QUADS, Culler
from ._texels import TexelPool


class Gathered(NamedTuple):
    """Quads in painter's order. Every array has the quads along its last axis."""

    quads: QuadArray
    origin: Array
    """Complex, in the target's pixels, as are `u` and `v`."""
    u: Array
    v: Array
    clip: Array
    """Rows of left, top, right and bottom."""
    tint: Array
    """Rows of red, green, blue and alpha."""
    blend: Array
    texture: Array
    """Rows of its start in the pool, its width and its height. Zeros where there is none."""
    is_particle: Array
    """True for particles, which never have to meet a neighbour edge to edge."""


def gather(draws: Iterable[Draw], culler: Culler, pool: TexelPool) -> Iterator[Gathered]:
    """Yields the draws' visible quads in large groups. Their textures must be loaded."""
    pieces: list[tuple[Draw, QuadArray]] = []
    count = 0
    for draw in draws:
        for quads in culler.pieces(draw):
            pieces.append((draw, quads))
            count += len(quads)
            if count >= MAX_QUADS:
                yield _join(pieces, pool)
                pieces, count = [], 0
    if pieces:
        yield _join(pieces, pool)


def _join(pieces: list[tuple[Draw, QuadArray]], pool: TexelPool) -> Gathered:
    textures = [(0, 0, 0)]
    first_ids: dict[tuple[Texture, ...], int] = {}
    rows = []
    for draw, _ in pieces:
        own = draw.batch.textures
        if own not in first_ids:
            first_ids[own] = len(textures)
            textures += [(pool.start(each), each.width, each.height) for each in own]
        x, y, width, height = draw.clip
        is_particle = isinstance(draw.batch, Particles)
        rows.append(
            (
                x,
                y,
                x + width,
                y + height,
                *draw.tint,
                draw.blend,
                is_particle,
                first_ids[own],
                len(own),
            )
        )
    sizes = [len(quads) for _, quads in pieces]
    quads = np.frombuffer(b"".join([quads.data for _, quads in pieces]), QUAD)
    state = np.array(rows, np.int32).T.repeat(sizes, axis=1)
    blend, particle_flags, first_id, id_count = state[8:]
    ids = np.where(quads["texture"] < id_count, quads["texture"] + first_id, 0)

    transforms = np.array([draw.transform for draw, _ in pieces], np.float64)
    move, across, down = transforms.view(np.complex128).T.repeat(sizes, axis=1)
    origin, u, v = (
        across * quads[field].real + down * quads[field].imag for field in ("origin", "u", "v")
    )
    return Gathered(
        quads,
        origin + move,
        u,
        v,
        clip=state[:4],
        tint=state[4:8],
        blend=np.where(quads["blend"], quads["blend"], blend),
        texture=np.array(textures).T.take(ids, axis=1),
        is_particle=particle_flags != 0,
    )
