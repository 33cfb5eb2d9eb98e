"""Gives rows in the drawing table to the static nodes near a view, and takes the others' away."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from tussock.values import Rect, Transform

from .._drawing.extents import EVERYWHERE, extents, max_margin, reaches, turn_boxes, with_margin
from .._drawing.rows import Column
from .._drawing.table import Table
from .node import Node2D
from .queries import drawn_transform, world_transforms
from .row_reader import painter_of, wraps_children
from .sprite import Sprite
from .static import StaticGroup
from .tree import Tree

Regions: TypeAlias = list[Rect] | None
"""Areas that are in view, or None if anywhere may be."""

MIN_CULLED_NODES = 64
"""A smaller group is quicker to draw whole than to cull."""
MARGIN = 0.25
"""The share of a view's size around it that has rows too, so that they seldom change."""

_NOWHERE = (np.nan,) * 4


def cull_statics(
    tree: Tree, regions_below: Callable[[Node2D | None], Regions], interpolation: float
) -> None:
    """Updates every group. `regions_below` says where a node's children show, in the world."""
    if any(len(group.nodes) > len(group.listed) for group in tree.statics.groups.values()):
        tree.statics.note_new_poses()
    margin = max_margin((*tree.statics.shaders, *tree.table.shaders))
    for group in tree.statics.groups.values():
        regions = None
        if len(group.slots) >= MIN_CULLED_NODES and (shown := regions_below(group.parent)):
            to_world = _to_world(group.parent, interpolation)
            if to_world.determinant:
                regions = [to_world.inverse().bounds(region) for region in shown]
        if group.is_stale or margin > group.margin or not _covers(group.regions, regions):
            if len(group.nodes) > len(group.listed):
                _measure_new_nodes(group, _to_world(group.parent, 1.0))
            group.regions = regions and [r.grown(MARGIN * max(r.size)) for r in regions]
            group.is_stale, group.margin = False, margin
            _list_nodes(group, _wanted(group), tree.table)


def _to_world(parent: Node2D | None, interpolation: float) -> Transform:
    """Returns the transform from a group's coordinates to the world's, as it will be drawn."""
    if parent is None or parent.is_world_origin:
        return Transform()
    return drawn_transform(parent, interpolation)


def _covers(outer: Regions, inner: Regions) -> bool:
    if outer is None or inner is None:
        return outer is inner
    return all(
        any(
            a.x <= b.x and a.y <= b.y and a.right >= b.right and a.bottom >= b.bottom for a in outer
        )
        for b in inner
    )


def _measure_new_nodes(group: StaticGroup, to_world: Transform) -> None:
    first = len(group.listed)
    slots = [slot for slot in range(first, len(group.nodes)) if group.nodes[slot] is not None]
    nodes = [group.nodes[slot] for slot in slots]
    found = np.full((4, len(group.nodes) - first), np.nan, np.float32)
    parents = np.arange(first, len(group.nodes))
    if nodes:
        at = np.array(slots) - first
        parents[at] = [group.slots.get(id(n.parent), s) for n, s in zip(nodes, slots, strict=True)]
        found[:, at] = _extents_of(nodes, to_world)
    group.extents = np.concatenate([group.extents, found], axis=1)
    group.parents = np.concatenate([group.parents, parents])
    group.listed = np.concatenate([group.listed, np.zeros(len(parents), np.bool_)])


def _extents_of(nodes: list[Node2D], to_world: Transform) -> Column:
    """Returns the extents of what nodes draw, in the coordinates of their group's parent."""
    if not to_world.determinant:
        return np.array(EVERYWHERE)
    x, y, ux, uy, vx, vy = to_world.inverse()
    world = world_transforms(nodes).view(np.complex128).T
    boxes = [_drawn_box(node) for node in nodes]
    corner, size = np.array([each or _NOWHERE for each in boxes]).view(np.complex128).T
    with np.errstate(all="ignore"):
        own = complex(ux, uy) * world.real + complex(vx, vy) * world.imag
        offset, u, v = turn_boxes(own, corner, size)
        found = extents(own[0] + complex(x, y) + offset, u, v)
    found[:, [each is None for each in boxes]] = EVERYWHERE
    return found


def _drawn_box(node: Node2D) -> tuple[float, float, float, float] | None:
    """Returns a box around what a node draws, in its own units, or None if that is not known."""
    box = node.draw_bounds if (paints := painter_of(node) is not None) else None
    if (paints and box is None) or node.is_world_origin or wraps_children(node):
        return None
    if not (isinstance(node, Sprite) and node.image):
        return box or _NOWHERE
    if node.elevation:
        return None
    return box.union(node._node_box()) if box else node._node_box()


def _wanted(group: StaticGroup) -> Column:
    """Returns whether each slot needs a row: it is in a region, or has a descendant that is."""
    if group.regions is None:
        return np.array([node is not None for node in group.nodes], np.bool_)
    wanted: Column = group.extents[0] == -np.inf
    bounds = with_margin(group.extents, group.margin)
    for region in group.regions:
        wanted |= reaches(bounds, region)
    added = wanted.nonzero()[0]
    while len(added):
        added = group.parents[added]
        added = added[~wanted[added]]
        wanted[added] = True
    return wanted


def _list_nodes(group: StaticGroup, wanted: Column, table: Table) -> None:
    for slot in (wanted != group.listed).nonzero()[0].tolist():
        node = group.nodes[slot]
        if wanted[slot]:
            table.new_nodes[id(node)] = node
        elif table.new_nodes.pop(id(node), None) is None:
            table.remove(node._node_row)
            node._node_row = 0
    group.listed = wanted
