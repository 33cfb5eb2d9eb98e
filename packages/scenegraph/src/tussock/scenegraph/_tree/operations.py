"""What a Stage and a SceneStack do to a tree. None of it is for games or kits."""

from __future__ import annotations

from collections.abc import Callable

from .._drawing.probe import DebugHook
from .._drawing.rows import Cover
from .._gizmos import Gizmos
from .failures import Failures
from .hooks import own_hook
from .node import Node2D
from .tree import Tree


def check_root(root: Node2D) -> None:
    if not isinstance(root, Node2D):
        raise TypeError(f"The root is an instance of Node2D, not {root!r}.")
    if not hasattr(root, "_node_added"):
        raise TypeError(f"{type(root).__name__}.__init__ must call super().__init__().")


def start_root(root: Node2D, tree: Tree) -> None:
    tree.check_depth(root, None)
    root.mute_signals(False)
    tree.enter(root, None)
    tree.scheduler.sweep()
    tree.statics.find_moved()


def stop_root(root: Node2D, tree: Tree) -> None:
    if root._node_tree is tree:
        failures = Failures()
        tree.leave(root, failures)
        root.mute_signals(True)
        failures.raise_first()


def nodes_by_depth(root: Node2D) -> list[Node2D]:
    nodes = [root]
    for node in nodes:
        if node._node_children:
            nodes.extend(node._node_children.values())
    return nodes


def reload_assets(root: Node2D, tree: Tree) -> None:
    try:
        for node in list(root.walk()):
            for part in (*node.components, node):
                if node._node_tree is tree:
                    part.on_assets_reloaded()
            node._node_rewrite()
            node.on_restyled()
    finally:
        tree.table.images.reread()
        tree.table.resprited = True
        if tree.statics.groups:
            tree.sync_rows(root)
    tree.scheduler.sweep()


def cover_of(scene: Node2D) -> Cover:
    return scene._node_covered


def set_cover(scene: Node2D, cover: Cover) -> None:
    if cover is not scene._node_covered:
        scene._node_covered = cover
        if scene._node_tree:
            scene._node_tree.sync_cover(scene)


def call_after_entry(node: Node2D, function: Callable[[], object]) -> None:
    """Calls a function once every node that is entering the tree with this one has done so."""
    if tree := node._node_tree:
        tree.after_entry = (*tree.after_entry, function)


def own_dt(node: Node2D) -> float:
    """Returns a node's latest `dt`, or 0 if it has no time scale or mode at or above it."""
    return node._node_group.dt if node._node_group else 0.0


def row_of(node: Node2D) -> int:
    """Returns a node's row in its tree's drawing table, or 0 if it has none."""
    return node._node_row


def debug_hooks(node: Node2D, shown: bool) -> list[DebugHook]:
    """Returns a node's `on_debug_draw` hooks. A hidden node has them while it gets updates.

    A hidden trigger is just what one wants to see in the debug view.
    """
    parts = (*node.components, node) if shown or node._node_running else ()
    return [call for part in parts if (call := own_hook(part, "on_debug_draw"))]


def debug_draw(root: Node2D, gizmos: Gizmos) -> None:
    """Calls, in tree order, the `on_debug_draw` hooks that a frame would."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node._node_covered is not Cover.HIDDEN:
            shown = node.visible and node.opacity > 0
            for call in debug_hooks(node, shown):
                call(gizmos)
            waiting += reversed(node.children if shown else ())
