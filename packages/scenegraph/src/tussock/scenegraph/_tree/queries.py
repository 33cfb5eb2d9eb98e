"""Functions that answer a kit's questions about nodes in one call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tussock.values import Transform

from .._drawing.rows import Cover
from .node import Node2D, ancestry

T = TypeVar("T")

_IDENTITY = Transform()


def parent_axes(node: Node2D) -> Transform:
    """Returns the transform from a step in a node's parent to the same step in the world.

    It is `parent_to_world` with no translation, and is cheap while no ancestor is turned or scaled.
    """
    link = node._node_frame
    while link is not None and (above := link()) is not None:
        if above.angle or above._node_scale != (1.0, 1.0):
            return node.parent_to_world._replace(x=0.0, y=0.0)
        link = above._node_frame
    return _IDENTITY


def world_transforms(nodes: Sequence[Node2D]) -> NDArray[np.float64]:
    """Returns each node's `world_transform` as a row of x, y, ux, uy, vx and vy.

    The ancestors of siblings are visited once for them all.
    """
    numbers: dict[int, int] = {}
    outers, parents, values = list[Transform](), list[int](), list[float]()
    for node in nodes:
        # Siblings share one weak reference to their parent.
        if (number := numbers.get(id(node._node_parent))) is None:
            number = numbers[id(node._node_parent)] = len(outers)
            outers.append(node.parent_to_world)
        parents.append(number)
        values += node.x, node.y, node.angle, *node._node_scale
    x, y, angles, scale_x, scale_y = np.array(values, np.float64).reshape(-1, 5).T
    axis = np.exp(1j * np.radians(angles))
    local = np.stack([x + 1j * y, axis * scale_x, 1j * axis * scale_y], axis=1)
    outer = np.array(outers, np.float64).reshape(-1, 6).view(np.complex128)[parents]
    world: NDArray[np.complex128] = outer[:, 1:2] * local.real + outer[:, 2:] * local.imag
    world[:, 0] += outer[:, 0]
    return world.view(np.float64)


def components_below(node: Node2D, kind: type[T]) -> list[T]:
    """Returns the components of a class on a node and all its descendants, in tree order."""
    found: list[T] = []
    for each in node.walk() if node._node_children else (node,):
        if each._node_components:
            for component in each._node_components.values():
                if isinstance(component, kind):
                    found.append(component)
    return found


def in_covered_scene(node: Node2D) -> bool:
    """Returns whether a node is part of a scene that has another pushed over it."""
    return any(each._node_covered > Cover.FADING for each in ancestry(node))
