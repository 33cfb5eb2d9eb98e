"""Labels that wave or shake: each is placed once, and only its quads are moved in a frame."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussock.draw import QUAD, Paint
from tussock.draw.backend import motion_offsets, motion_table


class MovingLabel(NamedTuple):
    """A label's packed quads at rest, and the row of its motion table for each, in pixels."""

    records: bytes
    table: NDArray[np.float64]

    @staticmethod
    def of(text: str, quads: list[tuple[int, bytes]], paint: Paint, scale: float) -> MovingLabel:
        """Makes one from what `place` returns."""
        table = motion_table(text or " ", paint.motions)[[index for index, _ in quads]]
        return MovingLabel(b"".join([quad for _, quad in quads]), table * (1, scale, scale))


def moved_records(labels: Sequence[MovingLabel], time: float) -> list[bytes]:
    """Returns each label's packed quads at a time."""
    data = bytearray().join([label.records for label in labels])
    table = np.concatenate([label.table for label in labels])
    np.frombuffer(data, QUAD)["origin"] += motion_offsets(table, time)
    whole, edges = bytes(data), accumulate([len(label.records) for label in labels], initial=0)
    return [whole[start:stop] for start, stop in pairwise(edges)]
