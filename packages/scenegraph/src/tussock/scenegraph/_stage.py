"""Stage: a tree with its players and viewports, ticked and drawn by whoever owns the loop."""

from __future__ import annotations

from collections.abc import Iterable

from tussock.draw import Canvas
from tussock.input import Input
from tussock.values import Speaker

from ._drawing.drawer import Drawer
from ._drawing.probe import Inspector, ask_tree
from ._gizmos import Gizmos
from ._players.interception import Interception
from ._players.players import Players
from ._systems import Clock, Random
from ._tree.failures import Failures
from ._tree.node import Node2D
from ._tree.tree import Tree
from ._views.hearing import Hearing
from ._views.viewports import Viewports


class Stage:
    """All of a game but its window and its loop. `tussock.game.Game` makes and drives one.

    Nodes find the stage's `input`, `players`, `viewports`, `clock` and `random`, and each of
    `systems`, with `system()`.
    """

    def __init__(
        self,
        root: Node2D,
        width: int = 640,
        height: int = 480,
        *,
        players: Players | None = None,
        seed: int | None = None,
        systems: Iterable[object] = (),
    ) -> None:
        if not isinstance(root, Node2D):
            raise TypeError(f"The root is an instance of Node2D, not {root!r}.")
        if not hasattr(root, "_node_added"):
            raise TypeError(f"{type(root).__name__}.__init__ must call super().__init__().")
        self.root = root
        self.players = players or Players(Input())
        self.input = self.players.input
        self.viewports = Viewports(self.players, width, height)
        self.clock = Clock()
        self.random = Random(seed)
        self._systems = tuple(systems)
        self._hearing = Hearing(self.viewports, self.clock)
        for system in self._systems:
            if isinstance(system, Speaker):
                system.locator = self._hearing.place
        self._tree = Tree(self.players.primary.actions)
        self._interception = Interception(self.players)
        self._drawer = Drawer(self._tree.table)
        self._interpolating = False

    @property
    def node_count(self) -> int:
        """How many nodes are in the running tree."""
        return self._tree.table.node_count

    @property
    def nodes(self) -> list[Node2D]:
        """The root and all below it, a depth at a time: several times as fast as `walk`."""
        nodes = [self.root]
        for node in nodes:
            if node._node_children:
                nodes.extend(node._node_children.values())
        return nodes

    @property
    def busy(self) -> bool:
        """Whether input, a camera or one of the engine's own components needs another tick."""
        return (
            self._tree.restless
            or bool(self._tree.deferred)
            or self.input.busy
            or any(camera._moving for camera in self.viewports._cameras)
        )

    def start(self) -> None:
        """Enters the root, which runs the `on_add` hooks."""
        if self.root.parent is not None or self.root.in_tree:
            raise ValueError(f"{self.root!r} is in another tree, so it cannot be a root.")
        own = (self.input, self.players, self.viewports, self.clock, self.random, self._hearing)
        self._tree.provide((*self._systems, *own))
        self._tree.check_depth(self.root, None)
        self.root._node_mute(False)
        self._tree.enter(self.root, None)
        self._tree.sweep()
        self.viewports._advance(0.0)

    def stop(self) -> None:
        """Takes the root out, which runs the `on_remove` hooks. Twice is harmless."""
        if self.root._node_tree is self._tree:
            failures = Failures()
            self._tree.leave(self.root, failures)
            self.root._node_mute(True)
            failures.raise_first()

    def tick(self, dt: float, interpolate: bool = False) -> None:
        """Polls the players, runs intercept, control, update and the sweep, and moves cameras.

        Set `interpolate` on the last tick before a `draw` that will show less than all of it.
        """
        tree = self._tree
        if interpolate:
            tree.table.remember()
            self.viewports._remember()
            for remember in tree.interpolated.values():
                remember()
        self._interpolating = interpolate
        tree.table.gathered = tree.restless = False
        if tree.interceptors.entries or self._interception.busy:
            self._interception.poll()
            tree.intercept(self._interception, dt)
        elif self.input.needs_advance:
            self.players.poll()
        tree.tick(dt)
        self.viewports._advance(dt)
        clock = self.clock
        clock.ticks += 1
        clock.seconds += dt

    def assets_reloaded(self) -> None:
        """Runs the `on_assets_reloaded` hooks, and has each sprite look at its image again."""
        for node in list(self.root.walk()):
            for part in node._node_parts():
                if node._node_tree is self._tree:
                    part.on_assets_reloaded()
            node._node_restyle()
        self._tree.sweep()

    def debug_draw(self, gizmos: Gizmos) -> None:
        """Runs the `on_debug_draw` hooks once, in tree order."""
        ask_tree(self.root, gizmos)

    def draw(
        self, canvas: Canvas, interpolation: float = 1.0, inspector: Inspector | None = None
    ) -> None:
        """Draws the tree this far, from 0 to 1, through the last tick's movement.

        `inspector` is handed each node's `on_debug_draw` hooks, in each view that it is in.
        """
        if not 0 <= interpolation <= 1:
            raise ValueError(f"interpolation is from 0 to 1, not {interpolation}.")
        self.viewports.about_to_draw.emit()
        self._tree.frame_count += 1
        self.viewports._interpolation = interpolation if self._interpolating else 1.0
        try:
            self._drawer.draw(canvas, self.viewports.screen, inspector)
        finally:
            self.viewports._interpolation = 1.0
