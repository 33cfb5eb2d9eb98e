"""Keeps a node paused for as long as any menu asks."""

from __future__ import annotations

from weakref import ref

from tussock.scenegraph import Component, Node2D, ancestry


class _PauseCount(Component):
    """How many menus are pausing its node."""

    count = 0
    was_paused = False


class Pause:
    """One menu's share in pausing a node. The last to let go leaves it as the first found it."""

    def __init__(self, node: Node2D) -> None:
        if not isinstance(node, Node2D):
            raise TypeError(f"pauses takes the node to pause, such as a WorldView, not {node!r}.")
        self._node, self._held = ref(node), False

    def set(self, menu: Node2D, held: bool) -> None:
        node = self._node()
        if node is None or held == self._held:
            return
        if held and node in ancestry(menu):
            raise ValueError(
                f"{menu!r} is inside {node!r}, which it pauses, so it could never be closed. "
                "Add the menu beside that node."
            )
        self._held = held
        pauses = node.find_component(_PauseCount) or node.add_component(_PauseCount())
        if held and not pauses.count:
            pauses.was_paused, node.paused = node.paused, True
        pauses.count += 1 if held else -1
        if not pauses.count and not pauses.was_paused:
            node.paused = False
