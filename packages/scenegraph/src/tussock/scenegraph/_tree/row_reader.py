"""Reads from a node what its row of a drawing table holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from tussock.draw import Canvas

from .._drawing.drawer import Drawer
from .._drawing.rows import Cover, Painter, Row, combine_painters
from .._drawing.table import Table
from .._views.view import View
from .hooks import Hooks

_ON_DRAW = Hooks.on_draw


def wraps_children(node: Any) -> bool:
    """Returns whether a node, or one of its components, has an `on_draw_children` of its own."""
    if not hasattr(node.on_draw_children, "__hook__"):
        return True
    return bool(node._node_components and component_wrappers(node))


def component_wrappers(node: Any) -> list[Callable[..., object]]:
    """Returns the `on_draw_children` hooks of a node's components, in the order added."""
    return [
        each.on_draw_children
        for each in (node._node_components or {}).values()
        if not hasattr(each.on_draw_children, "__hook__")
        if each._component_tree or not node._node_tree
    ]


def wrapper_of(node: Any) -> Callable[..., object]:
    """Returns a node's `on_draw_children`, with those of its components inside it."""
    hook: Callable[..., object] = node.on_draw_children
    for inner in component_wrappers(node):
        hook = partial(_nest, hook, inner)
    return hook


def _nest(outer: Any, inner: Any, canvas: object, view: object, draw: object) -> None:
    outer(canvas, view, lambda canvas, view: inner(canvas, view, draw))


def painter_of(node: Any) -> Painter | None:
    """Returns one call that runs the `on_draw` hooks of a node and its components, or None."""
    painter: Painter | None = node.on_draw
    if getattr(painter, "__func__", None) is _ON_DRAW:
        painter = None
    if node._node_components:
        painters = [
            call
            for each in node._node_components.values()
            if getattr(call := each.on_draw, "__func__", None) is not _ON_DRAW
            if each._component_tree or not node._node_tree
        ]
        return combine_painters([*painters, painter]) if painters else painter
    return painter


def read_row(node: Any, row: int) -> Row:
    """Gives a node its row in a drawing table, and returns what goes in that row."""
    node._node_row = row
    parent = node._node_parent() if node._node_parent else None
    return (
        0 if parent is None else parent._node_row,
        painter_of(node),
        wraps_children(node),
        node._node_covered,
        node._node_image(),
        node._node_bounds is not None,
        node._node_number,
        node._node_z,
        node._node_scale,
        node._node_opacity,
        node._node_band,
        node._node_visible,
        node._node_y_sort,
        node._node_shader,
    )


def draw_alone(top: Any, ancestry: Iterable[Any], canvas: Canvas, view: View) -> None:
    """Draws a subtree from a table of its own, and puts back its rows in a running tree's."""
    table = Table(read_row, wrapper_of)
    for node in top.walk():
        is_reached = node is top or id(node.parent) in table.new_nodes
        if is_reached and node._node_covered is not Cover.HIDDEN:
            table.new_nodes[id(node)] = node
    rows = [(node, node._node_row) for node in (*ancestry, *table.new_nodes.values())]
    try:
        for node, _ in rows:
            node._node_row = 0
        table.refresh()
    finally:
        for node, row in rows:
            node._node_row = row
    Drawer(table).draw(canvas, view)
