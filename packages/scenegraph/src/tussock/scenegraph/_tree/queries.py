"""Functions that answer a kit's questions about nodes in one call."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from struct import Struct
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tussock.values import Transform
from tussock.values.backend import new_tuple

from .._drawing.rows import Cover
from .node import UNIT_SCALE, Node2D, ancestry, world_placement

T = TypeVar("T")

UPRIGHT = Transform()
"""The very object that `parent_axes` returns while no ancestor is turned or scaled."""


def parent_axes(node: Node2D) -> Transform:
    """Returns the transform from a step in a node's parent to the same step in the world.

    It is `parent_to_world` with no translation, and is cheap while no ancestor is turned or scaled.
    """
    link = node._node_frame
    while link is not None and (above := link()) is not None:
        if above.angle or above._node_scale != UNIT_SCALE:
            return node.parent_to_world._replace(x=0.0, y=0.0)
        link = above._node_frame
    return UPRIGHT


def drawn_transform(node: Node2D, interpolation: float) -> Transform:
    """Returns a node's `world_transform` as it is drawn at a view's `interpolation`.

    An `on_draw` hook applies its inverse to draw in world coordinates.
    """
    if interpolation == 1 or node._node_tree is None:
        return node.world_transform
    shown_pose, each = node._node_tree.table.shown_pose, node
    left = top = 0.0
    inner = None
    while True:
        x, y, angle = shown_pose(each, each._node_row, interpolation)
        if angle or each._node_scale != UNIT_SCALE:
            own = Transform.of(x, y, angle, each._node_scale)
            inner = own @ new_tuple(Transform, (left, top, *(inner or UPRIGHT)[2:]))
            left, top = inner[:2]
        else:
            left, top = left + x, top + y
        if each._node_frame is None or (above := each._node_frame()) is None:
            return new_tuple(Transform, (left, top, *(inner or UPRIGHT)[2:]))
        each = above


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


def world_placements(nodes: Sequence[Node2D]) -> NDArray[np.float64]:
    """Returns each node's `world_placement` as a column, in an array of shape (4, count).

    The ancestors of siblings are visited once for them all.
    """
    count, placements = len(nodes), np.ones((4, len(nodes)))
    pack = Struct(f"{count}d").pack
    placements[0] = np.frombuffer(pack(*[node.x for node in nodes]))
    placements[1] = np.frombuffer(pack(*[node.y for node in nodes]))
    scales = [node._node_scale for node in nodes]
    if scales.count(UNIT_SCALE) < count:
        placements[2:] = np.fromiter(chain.from_iterable(scales), np.float64).reshape(-1, 2).T
    # Siblings share one weak reference to their parent.
    first = nodes[0]._node_frame if nodes else None
    if not any(True for node in nodes if node._node_frame is not first):
        firsts, numbers = nodes[:1], None
    else:
        links = [id(node._node_frame) for node in nodes]
        first_of = dict(zip(links, nodes, strict=True))
        number_of = {link: number for number, link in enumerate(first_of)}
        firsts = list(first_of.values())
        numbers = np.fromiter(map(number_of.__getitem__, links), np.intp, count)
    outers = [(*node.parent_to_world, *_scale_above(node)) for node in firsts]
    if outers.count((*UPRIGHT, *UNIT_SCALE)) < len(outers):
        outer = np.array(outers).T if numbers is None else np.array(outers).T.take(numbers, axis=1)
        with np.errstate(all="ignore"):
            placements[:2] = outer[:2] + outer[2:4] * placements[0] + outer[4:6] * placements[1]
        placements[2:] *= outer[6:]
    return placements


def _scale_above(node: Node2D) -> tuple[float, ...]:
    parent = node._node_frame() if node._node_frame else None
    return UNIT_SCALE if parent is None else world_placement(parent)[2:]


def components_below(node: Node2D, kind: type[T]) -> list[T]:
    """Returns the components of a class on a node and all its descendants, in tree order."""
    found: list[T] = []
    for each in node.walk() if node._node_children else (node,):
        if each._node_components:
            for component in each._node_components.values():
                if isinstance(component, kind):
                    found.append(component)
    return found


def is_queued_or_below(node: Node2D, ancestor: Node2D | None) -> bool:
    """Returns whether a node, or one above it, is queued to be freed or is this `ancestor`."""
    each: Node2D | None = node
    while each is not None:
        if each._node_queued or each is ancestor:
            return True
        each = each._node_parent() if each._node_parent else None
    return False


def in_covered_scene(node: Node2D) -> bool:
    """Returns whether a node is part of a scene that has another pushed over it."""
    return any(each._node_covered > Cover.FADING for each in ancestry(node))
