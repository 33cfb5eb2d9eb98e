"""Stage, a tree with its players and viewports, for whoever owns the loop to tick and draw."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from types import FrameType

from tussock.draw import Canvas
from tussock.input import Input
from tussock.input.backend import PressMemory
from tussock.values import Speaker, TussockError

from ._camera import Camera
from ._clock import AwakeTimer, Clock, ClockDriver
from ._drawing.drawer import Drawer
from ._drawing.probe import Inspector, Probe
from ._followed import followed_rows
from ._gizmos import Gizmos
from ._layers import regions_below
from ._players.interception import Interception
from ._players.players import Players
from ._random import Random
from ._scripts.unstarted import watch_for_unstarted
from ._spatial_audio import SpatialAudio
from ._tree import operations
from ._tree.culling import cull_statics
from ._tree.node import Node2D
from ._tree.tree import Tree
from ._views.viewports import CameraDriver, Viewports


class Stage:
    """A running tree with its players, viewports and clock: a game with no window or loop.

    `tussock.game.Game` makes and drives one. Nodes find the stage's `input`, `players`,
    `viewports`, `clock` and `random`, and each of `systems`, with `system()`. With `development`
    false, a static node that moves is no error.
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
        development: bool = True,
    ) -> None:
        operations.check_root(root)
        self.root = root
        """The node at the top of the tree."""
        self.players = players or Players(Input())
        """The seats."""
        self.input = self.players.input
        """The state of every device. Give it events with `feed`."""
        self.viewports = Viewports(self.players, width, height)
        """The division of the screen between the players."""
        self.clock = Clock()
        """The game time."""
        self.random = Random(seed)
        """The game's random numbers."""
        self._awake, self._time = AwakeTimer(), ClockDriver(self.clock)
        self._systems = tuple(systems)
        self._audio = SpatialAudio(self.viewports, self.clock)
        for system in self._systems:
            if isinstance(system, Speaker):
                system.locator = self._audio.locate
        self._tree = Tree(self.players.primary.actions, self._awake)
        self._interception = Interception(self.players)
        self._presses = PressMemory(self.input, [each.actions for each in self.players])
        self._cameras = CameraDriver(self.viewports)
        self._drawer = Drawer(self._tree.table)
        self._interpolating = False
        self._development = development

    @property
    def node_count(self) -> int:
        """The number of nodes in the running tree."""
        return self._tree.node_count

    @property
    def script_count(self) -> int:
        """The number of scripts in the running tree that have not ended, paused ones included."""
        return self._tree.script_count

    @property
    def nodes(self) -> list[Node2D]:
        """The root and all below it, a depth at a time. It is several times as fast as `walk`."""
        return operations.nodes_by_depth(self.root)

    @property
    def busy(self) -> bool:
        """Whether another tick is needed: by `stay_awake`, a deferred call, input or a camera."""
        return (
            self._awake.running
            or bool(self._tree.scheduler.deferred)
            or self.input.busy
            or self._cameras.moving
            or self._time.busy
            or self._presses.busy
        )

    def start(self) -> None:
        """Enters the root, which runs the `on_add` hooks."""
        if self.root.parent is not None or self.root.in_tree:
            raise ValueError(f"{self.root!r} is in another tree, so it cannot be a root.")
        own = (self.input, self.players, self.viewports, self.clock, self.random, self._audio)
        self._tree.set_systems((*self._systems, *own))
        if self._development:
            watch_for_unstarted(_deferred_calls)
        operations.start_root(self.root, self._tree)
        self._cameras.advance(0.0)

    def stop(self) -> None:
        """Takes the root out, which runs the `on_remove` hooks. Twice is harmless."""
        operations.stop_root(self.root, self._tree)

    def tick(self, dt: float, interpolate: bool = False) -> None:
        """Reads the input, runs each phase of a tick of `dt` seconds, and moves the cameras.

        Set `interpolate` on the last tick before a `draw` that will show less than all of it.
        """
        tree, scheduler = self._tree, self._tree.scheduler
        if interpolate:
            tree.table.store_previous()
            self._cameras.store_previous()
            for call in tuple(tree.store_previous.values()):
                call()
        self._interpolating = interpolate
        tree.table.is_current = False
        if tree.table.images.has_grown:  # No frame has been drawn since, and none may come.
            tree.table.images.drop_unused(tree.table.columns["image"])
        self._awake.advance(dt, self.clock)
        frozen = self._time.begin(dt)
        presses, was_read = self._presses, True
        if presses.busy:
            presses.restore()
        if scheduler.intercept_hooks.entries or self._interception.busy:
            self._interception.poll()
            scheduler.run_intercept(self._interception, dt)
        elif was_read := self.input.needs_advance:
            self.players.poll()
        presses.advance(dt, frozen, was_read)
        if presses.busy:
            scheduler.run_control_by_mode(frozen, presses.live)
        elif scheduler.control_hooks.entries:
            scheduler.run_control()
        if scheduler.groups.changed:
            tree.sync_time()
        game_dt = self._time.scale(dt)
        scheduler.groups.set_dt(dt, game_dt)
        scheduler.run_update(scheduler.update_hooks, game_dt, frozen)
        if scheduler.late_update_hooks.entries:
            scheduler.run_update(scheduler.late_update_hooks, game_dt, frozen)
        if scheduler.deferred:
            scheduler.sweep()
        self._cameras.advance(game_dt, None if frozen or game_dt == dt else _followed_dt)
        self._time.end(dt)
        moved = tree.statics.find_moved() if tree.statics.groups else None
        if moved is not None and self._development:
            raise TussockError(
                f"{moved!r} has moved, but it or an ancestor has is_static set. Set is_static to "
                "False before moving it, or keep it out of the static subtree."
            )

    def assets_reloaded(self) -> None:
        """Runs the `on_assets_reloaded` hooks, and has each sprite look at its image again."""
        operations.reload_assets(self.root, self._tree)

    def debug_draw(self, gizmos: Gizmos) -> None:
        """Runs the `on_debug_draw` hooks once, in tree order."""
        operations.debug_draw(self.root, gizmos)

    def draw(
        self, canvas: Canvas, interpolation: float = 1.0, inspector: Inspector | None = None
    ) -> None:
        """Draws the tree this far, from 0 to 1, through the last tick's movement.

        `inspector` is handed each node's `on_debug_draw` hooks, in each view that it is in.
        """
        if not 0 <= interpolation <= 1:
            raise ValueError(f"interpolation is from 0 to 1, not {interpolation}.")
        self.viewports.about_to_draw.emit()
        self.viewports.frame_count += 1
        probe = Probe(inspector, operations.debug_hooks) if inspector else None
        self._cameras.begin_frame(interpolation if self._interpolating else 1.0)
        try:
            if self._tree.statics.groups:
                # The debug view shows what is not drawn too, such as a wall's collider.
                area, views = canvas.visible_rect, self.viewports
                cull_statics(
                    self._tree,
                    lambda parent: None if probe else regions_below(parent, area, views),
                    views.screen.interpolation,
                )
            followed = (
                followed_rows(self.viewports.views, self.root) if canvas.is_pixelated else None
            )
            self._drawer.draw(canvas, self.viewports.screen, probe, followed)
        finally:
            self._cameras.end_frame()


def _followed_dt(camera: Camera) -> float:
    """A camera must keep up with a hero who is exempt from slow motion."""
    node = camera._tracker.node
    return operations.own_dt(node) if isinstance(node, Node2D) else 0.0


def _deferred_calls(frame: FrameType) -> list[Callable[[], object]] | None:
    """Returns the calls for the sweep of the stage that this frame is starting or ticking."""
    if frame.f_code in (Stage.start.__code__, Stage.tick.__code__):
        stage: Stage = frame.f_locals["self"]
        return stage._tree.scheduler.deferred if stage._development else None
    return None
