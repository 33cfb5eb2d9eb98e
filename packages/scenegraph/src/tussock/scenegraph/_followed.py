"""Finds the nodes that move with a camera, which need pixel grids of their own in pixel art."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tussock.values import Vec2

from ._tree.node import Node2D
from ._tree.operations import row_of
from ._views.view import View


def followed_rows(views: Iterable[View], root: Node2D) -> Iterator[tuple[int, Vec2 | None]]:
    """Yields the row of each node that a camera follows, and where the camera has it.

    The platforms that those ride come too, with no position.
    """
    for view in views:
        tracker = view.camera._tracker if view.camera else None
        if tracker and isinstance(node := tracker.node, Node2D) and node.root is root:
            yield row_of(node), tracker.position(view.interpolation)
            for platform in _platforms_under(node):
                if platform.root is root:
                    yield row_of(platform), None


def _platforms_under(node: Node2D | None) -> Iterator[Node2D]:
    while node is not None:
        for component in node.components:
            if isinstance(platform := getattr(component, "moving_platform", None), Node2D):
                yield platform
        node = node.parent
