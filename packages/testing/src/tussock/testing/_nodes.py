"""Finds nodes and scenes in a running tree, with errors that say what is there."""

from typing import Any

from tussock.scenegraph import (
    Node2D,
    NotFoundError,
    PlayerLayer,
    SceneStack,
    Screen,
    Viewports,
    ancestry,
)

MAX_NODES_LISTED = 30


def find_one(root: Node2D, what: type | str) -> Any:
    found: list[Any] = root.find_nodes(what)
    if len(found) != 1:
        wanted = f"named {what!r}" if isinstance(what, str) else f"of class {what.__name__}"
        there = ", ".join(list(dict.fromkeys(map(repr, root.walk())))[:MAX_NODES_LISTED])
        raise NotFoundError(f"Expected one node {wanted} and found {len(found)} in: {there}.")
    return found[0]


def find_topmost(root: Node2D, kind: type[Any]) -> Any:
    if not (found := root.find_nodes(kind)):
        there = ", ".join(map(repr, root.find_nodes(Screen))) or "none"
        raise NotFoundError(f"No {kind.__name__} is in the game now. The screens: {there}.")
    return found[-1]


def scene_names(root: Node2D) -> list[str]:
    stacks = (node.find_component(SceneStack) for node in root.walk())
    if (stack := next(filter(None, stacks), None)) is None:
        raise NotFoundError("This game has no SceneStack.")
    pairs = zip(stack.names, stack.scenes, strict=True)
    return [name or type(scene).__name__ for name, scene in pairs]


def is_shown(node: Node2D) -> bool:
    """Returns whether the node and its ancestors are visible, and its player has a view."""
    viewports = node.find_system(Viewports)
    return all(
        each.visible
        and not (
            isinstance(each, PlayerLayer) and viewports and not viewports.screen_for(each.player)
        )
        for each in ancestry(node)
    )
