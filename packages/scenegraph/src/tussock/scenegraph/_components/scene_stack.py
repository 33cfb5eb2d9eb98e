"""SceneStack: the title, the level and the pause screen, one over another."""

from __future__ import annotations

from typing import TypeVar

from tussock.values import Signal

from .._tree.component import Component
from .._tree.node import Node2D

N = TypeVar("N", bound=Node2D)


class SceneStack(Component):
    """Keeps scenes, which are any nodes, as children of its own node.

    Only the top one is controlled and updated; all are drawn, bottom first. In a running game a
    switch lands after the tick, and of several in one tick the last wins.
    """

    def __init__(self, first: Node2D | None = None) -> None:
        self.changed: Signal[Node2D | None] = Signal()
        """Emits the top scene after each switch."""
        self._scenes: list[Node2D] = []
        self._early = [] if first is None else [first]
        self._request: tuple[int | None, Node2D | None] | None = None

    @property
    def scenes(self) -> tuple[Node2D, ...]:
        """Bottom first."""
        return (*self._scenes, *self._early)

    @property
    def top(self) -> Node2D | None:
        return self.scenes[-1] if self.scenes else None

    def push(self, scene: N) -> N:
        """Covers the top scene, which keeps its state and goes on when this one is popped."""
        self._ask(0, scene)
        return scene

    def pop(self) -> None:
        """Removes the top scene, if there is one."""
        self._ask(1, None)

    def replace(self, scene: N) -> N:
        """Removes the top scene and pushes this one."""
        self._ask(1, scene)
        return scene

    def reset(self, scene: N) -> N:
        """Removes every scene and pushes this one: from a pause menu back to the title, say."""
        self._ask(None, scene)
        return scene

    def on_attach(self) -> None:
        # With the node's other components attached first, a scene can find them as systems.
        if self._early and (tree := self.node._node_tree):
            tree.deferred.append(self._mount_early)

    def _component_added_offline(self) -> None:
        self._mount_early()

    def _ask(self, pops: int | None, scene: Node2D | None) -> None:
        if scene is not None:
            if not isinstance(scene, Node2D):
                raise TypeError(f"A scene is an instance of Node2D, not {scene!r}.")
            if scene.parent is not None and not any(each is scene for each in self._leaving(pops)):
                raise ValueError(f"{scene!r} is in a tree already.")
        tree = self.node._node_tree if self._component_attached else None
        if tree:
            tree.deferred.append(self._switch)
            self._request = pops, scene
        elif self._component_node:
            self._mount_early()
            self._apply(pops, scene)
        else:
            del self._early[len(self._early) - len(self._leaving(pops)) :]
            self._early += [] if scene is None else [scene]

    def _leaving(self, pops: int | None) -> tuple[Node2D, ...]:
        return self.scenes[::-1][:pops]

    def _mount_early(self) -> None:
        early, self._early = self._early, []
        for scene in early:
            self._apply(0, scene)

    def _switch(self) -> None:
        request, self._request = self._request, None
        if request and self._component_node and self._component_node():
            self._apply(*request)

    def _apply(self, pops: int | None, scene: Node2D | None) -> None:
        leaving = self._leaving(pops)
        if not leaving and scene is None:
            return
        for old in leaving:
            self._scenes.pop()
            old._node_covered = False
            if old.parent is self.node:
                self.node.remove_node(old)
        if scene is not None:
            self._scenes.append(scene)
        self._cover()
        if scene is not None:
            self.node.add_node(scene)
        self.changed.emit(self.top)

    def _component_lost_child(self, child: Node2D) -> None:
        """A scene that is freed or removed leaves the stack, wherever it was in it."""
        if any(scene is child for scene in self._scenes):
            self._scenes = [scene for scene in self._scenes if scene is not child]
            child._node_covered = False
            self._cover()
            self.changed.emit(self.top)

    def _cover(self) -> None:
        for scene in self._scenes:
            scene._node_covered = scene is not self._scenes[-1]
            if scene._node_tree:
                scene._node_tree.review(scene)
