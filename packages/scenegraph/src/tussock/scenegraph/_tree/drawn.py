"""Finds where and how opaque many nodes are drawn, for a kit that draws them all at once."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from struct import pack
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .node import UNIT_SCALE, Node2D


def drawn_transforms(
    nodes: Sequence[Node2D], top: Node2D, interpolation: float = 1.0
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Returns the transforms and opacities of descendants of `top`, as they are drawn within it.

    A transform is a row of x, y, ux, uy, vx and vy. A hidden node's opacity is 0. Pass
    `view.interpolation` while drawing, and otherwise leave it at 1.
    """
    with np.errstate(all="ignore"):
        transforms, opacities = _within(nodes, top, interpolation)
    return transforms.view(np.float64), opacities


def _within(
    nodes: Sequence[Node2D], top: Node2D, interpolation: float
) -> tuple[NDArray[Any], NDArray[Any]]:
    transforms, opacities = _own(nodes, top, interpolation)
    # Siblings share one weak reference to their parent.
    links = [node._node_parent for node in nodes]
    if not nodes or (nodes[0].parent is top and links.count(links[0]) == len(links)):
        return transforms, opacities
    keys = list(map(id, links))
    numbers, parents = dict.fromkeys(keys, 0), list[Node2D]()
    for key, node in dict(zip(keys, nodes, strict=True)).items():
        if (parent := node.parent) is None:
            raise ValueError(f"{node!r} is not below {top!r}.")
        if parent is not top:
            parents.append(parent)
            numbers[key] = len(parents)
    above, fades = _within(parents, top, interpolation)
    which = np.fromiter(map(numbers.__getitem__, keys), np.intp, len(keys))
    outer = np.concatenate([[(0, 1, 1j)], above]).take(which, axis=0)
    transforms = outer[:, 1:2] * transforms.real + outer[:, 2:] * transforms.imag
    transforms[:, 0] += outer[:, 0]
    return transforms, opacities * np.concatenate([[1], fades]).take(which)


def _own(
    nodes: Sequence[Node2D], top: Node2D, interpolation: float
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Returns each node's origin, u and v within its parent, and its own opacity."""
    count = len(nodes)
    packed = pack(
        f"{4 * count}d",
        *[node.x for node in nodes],
        *[node.y for node in nodes],
        *[node.angle for node in nodes],
        *[node._node_opacity if node._node_visible else 0 for node in nodes],
    )
    values = np.frombuffer(packed).reshape(4, count)
    poses = values[:3]
    if interpolation < 1 and top._node_tree:
        rows = np.array([node._node_row for node in nodes], np.intp)
        step = poses - top._node_tree.table.previous.view(np.float32).take(rows, axis=0).T[:3]
        step[2] -= 360 * np.rint(step[2] / 360)
        poses = poses + step * ((rows > 0) * (interpolation - 1))
    transforms = np.empty((count, 3), np.complex128)
    transforms[:, 0].real, transforms[:, 0].imag, transforms[:, 1:] = poses[0], poses[1], (1, 1j)
    if np.count_nonzero(poses[2]):
        transforms[:, 1:] *= np.exp(1j * np.radians(poses[2]))[:, None]
    scales = [node._node_scale for node in nodes]
    if scales.count(UNIT_SCALE) < count:
        transforms[:, 1:] *= np.fromiter(chain.from_iterable(scales), np.float64).reshape(-1, 2)
    return transforms, values[3]
