"""Reads x, y and angle from every node: the one piece of drawing that visits them all."""

import struct
from array import array
from typing import Any

import numpy as np

from .rows import Column

GROUP = 8
"""How many nodes are read at a time. A table's length is a multiple of it."""

_pack = struct.Struct("3f4x" * GROUP).pack


def read_poses(nodes: list[Any]) -> Column:
    """Complex, of shape (nodes, 2): the position, and the angle as a real number.

    Unrolled, this is twice as fast as a list for each attribute.
    """
    groups = zip(*[iter(nodes)] * GROUP, strict=True)
    try:
        packed = [
            _pack(
                a.x, a.y, a.angle, b.x, b.y, b.angle, c.x, c.y, c.angle, d.x, d.y, d.angle,
                e.x, e.y, e.angle, f.x, f.y, f.angle, g.x, g.y, g.angle, h.x, h.y, h.angle,
            )
            for a, b, c, d, e, f, g, h in groups
        ]  # fmt: skip
    except OverflowError:
        # Newer Pythons refuse a float that is too large for 32 bits. An array makes it infinite.
        packed = [array("f", (node.x, node.y, node.angle, 0)).tobytes() for node in nodes]
    except struct.error:
        raise _bad_pose(nodes) from None
    return np.frombuffer(bytearray().join(packed), np.complex64).reshape(-1, 2)


def between(previous: Column, current: Column, amount: float) -> Column:
    """The poses part of the way through a tick, turning the short way round."""
    now = current.view(np.float32)
    step = now - previous.view(np.float32)
    if np.count_nonzero(abs(step) > 180):  # All the columns are quicker to test than one.
        turned = step[:, 2]
        turned -= 360 * np.rint(turned / 360)
    step *= amount - 1
    step += now
    return step.view(np.complex64)


def _bad_pose(nodes: list[Any]) -> TypeError:
    for node in nodes:
        for name in ("x", "y", "angle"):
            value = getattr(node, name)
            try:
                struct.pack("d", value)
            except struct.error:
                return TypeError(f"{node!r} has {name} = {value!r}, which must be a number.")
    return TypeError("A node's x, y or angle is not a number.")
