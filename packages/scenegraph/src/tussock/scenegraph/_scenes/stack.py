"""SceneStack, which switches between the title, the level, the pause screen and so on."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tussock.values import Signal

from .._drawing.rows import Cover
from .._host import Host
from .._scripts.awaitables import until
from .._tree.component import Component
from .._tree.failures import Failures
from .._tree.node import Node2D
from .._tree.operations import call_after_entry, set_cover
from .._tree.system import ComponentSystem
from .._tree.ways import Edge, Move, SceneSwitcher, Way
from .fade import Fade
from .graph import Edges, Graph, SceneFault, SceneGraphError
from .moves import Arrival, Pop, Push, Quit, Replace, Reset, Source

S = TypeVar("S", bound=Node2D | str)


class _Entry(NamedTuple):
    scene: Node2D
    name: str | None
    overlay: bool


class _Starter(ComponentSystem["SceneStack"]):
    """Starts the stacks that are run by `control` or `update`, and so have no `on_attach`."""

    def on_component_added(self, component: SceneStack) -> None:
        if not component.in_tree:
            component._run_waiting()


class SceneStack(Component, SceneSwitcher):
    """A component that keeps a stack of scenes as its node's children, and runs the top one.

    A scene is any node. `scenes` names those that keep their state when left. `edges` gives the
    ways out of each, by its name or its class. `setup` is called with the first scene, before its
    `on_enter`. In a running game a switch happens in the tick's sweep, and of several in one tick
    the last wins.
    """

    system_class = _Starter

    def __init__(
        self,
        first: Node2D | str | None = None,
        *,
        scenes: Mapping[str, Source] | None = None,
        edges: Mapping[Any, Edges] | None = None,
        setup: Callable[[Any], object] | None = None,
    ) -> None:
        self.changed: Signal[Node2D | None] = Signal()
        """Emits the top scene after each switch."""
        self._graph = Graph()
        for name, source in (scenes or {}).items():
            self._graph.add(name, source)
        for start, ways in (edges or {}).items():
            self._graph.connect(start, ways)
        self._first = first if isinstance(first, str | None) else self._graph.name_of(first)
        caller = sys._getframe(1)
        self._declared = list(scenes or ()), Path(caller.f_code.co_filename), caller.f_lineno
        self._setup = setup
        self._entries: list[_Entry] = []
        self._early: list[Move] = [] if first is None else [Push(first)]
        """What was asked for before the stack had a node, or before its node's hooks ran."""
        self._waiting: list[tuple[Node2D, Callable[[], object]]] | None = []
        """Scenes' hooks that wait for the tree to start, or None once hooks run at once."""
        self._request: Move | None = None
        self._fade_node = Fade()
        self._fade_node.went_black.connect(self._switch_soon)

    @property
    def scenes(self) -> tuple[Node2D, ...]:
        """The scenes on the stack, bottom first."""
        return tuple(entry.scene for entry in self._entries)

    @property
    def names(self) -> tuple[str | None, ...]:
        """The name of each of `scenes`, or None for one that has none."""
        return tuple(entry.name for entry in self._entries)

    @property
    def top(self) -> Node2D | None:
        """The scene that runs, or None while the stack is empty."""
        return self._entries[-1].scene if self._entries else None

    @property
    def fading(self) -> bool:
        """Whether a fade to or from black is under way."""
        return self._fade_node.running

    def add(self, name: str, scene: Source, edges: Edges | None = None) -> None:
        """Adds a named scene and its edges, at any time."""
        self._graph.add(name, scene)
        if edges:
            self._graph.connect(name, edges)

    def remove(self, name: str) -> None:
        """Forgets a named scene, with its edges. If it is on the stack, it stays until left."""
        self._graph.remove(name)

    def __contains__(self, name: str) -> bool:
        return name in self._graph.sources

    def __await__(self) -> Generator[Any, Any, Node2D | None]:
        """In a script, waits until no switch or fade is under way, and gives the top scene."""
        self.join_script()
        yield from until(lambda: not (self._request or self.fading)).__await__()
        return self.top

    def on_skip(self, dt: float) -> bool:
        return self._fade_node.skip(dt)

    def scene(self, name: str) -> Node2D:
        """Returns the scene of this name, on the stack or not. It is built now if need be."""
        there = [entry.scene for entry in self._entries if entry.name == name]
        return there[-1] if there and name in self else self._graph.scene(name)

    def faults(self) -> list[SceneFault]:
        """Returns the unknown and unreachable scenes, building none. Any stops a game's start."""
        return self._graph.faults(self._first, *self._declared)

    def entrances(self) -> dict[str, Move]:
        """Returns a move into each named scene, for tools: an edge's with no fade, or a Replace."""
        return self._graph.entrances()

    def go(self, way: Way, value: object = None) -> None:
        """Makes a move, or takes the top scene's edge of this name, with a value for it."""
        if isinstance(way, str):
            way = Edge(way, value)
        elif value is not None:
            raise TypeError(f"Only an edge's name takes a value here. Put it in {way!r}.")
        if isinstance(way, Edge):
            if self.has_node:
                self._apply_early_moves()
            if not self._entries:
                raise ValueError(f"There is no scene yet to take the edge {way.name!r} from.")
            way = self._graph.follow(self._entries[-1].scene, self._entries[-1].name, way)
        if not isinstance(way, Move):
            raise TypeError(f"The way on is an edge's name or a move, such as Pop(), not {way!r}.")
        self._check(way)
        if self.in_tree:
            self._set_request(way)
            self._switch_soon(fade=True)
        else:
            self._early.append(way)
            if self.has_node:
                self._apply_early_moves()

    def push(
        self, scene: S, value: object = None, *, fade: float = 0, overlay: bool | None = None
    ) -> S:
        """Covers the top scene, which goes on when this one is popped. See `Push`."""
        self.go(Push(scene, value, fade=fade, overlay=overlay))
        return scene

    def pop(self, value: object = None, *, fade: float = 0) -> None:
        """Leaves the top scene. Popping the last one of the root's stack closes the game."""
        self.go(Pop(value, fade=fade))

    def replace(self, scene: S, value: object = None, *, fade: float = 0) -> S:
        """Leaves the top scene for this one."""
        self.go(Replace(scene, value, fade=fade))
        return scene

    def reset(self, scene: S, value: object = None, *, fade: float = 0) -> S:
        """Leaves every scene for this one."""
        self.go(Reset(scene, value, fade=fade))
        return scene

    def on_attach(self) -> None:
        if faults := self.faults():
            raise SceneGraphError(faults)
        # With the node's other components attached first, a scene can find them as systems.
        self.node.call_deferred(self._apply_early_moves)
        if self._waiting:
            call_after_entry(self.node, self._run_waiting)
        self._graph.mute_kept(False)

    def on_detach(self) -> None:
        self._set_request(None)
        self._waiting = self._waiting or []
        self._graph.mute_kept(True)
        self._fade_node.lighten()
        self._cover()

    def on_node_set(self) -> None:
        # A named scene waits for the start, so that a check of the graph builds nothing.
        if self._first is None and not self.node.in_tree:
            self._apply_early_moves()

    def on_child_removed(self, child: Node2D) -> None:
        """Drops a scene that was freed or removed from the stack, wherever it was in it."""
        if any(scene is child for scene in self.scenes):
            top = self.top
            self._drop(child)
            set_cover(child, Cover.NONE)
            self._cover()
            if self.top is not top and self.top is not None:
                self._run(self.top, partial(self.top.on_resume, None))
            self.changed.emit(self.top)

    def _check(self, move: Move) -> None:
        if isinstance(move, Arrival):
            scene = self._graph.source(move.scene) if isinstance(move.scene, str) else move.scene
            leaving = self._leaving(move)
            if isinstance(scene, Node2D) and scene.parent is not None and scene not in leaving:
                raise ValueError(f"{scene!r} is in a tree already. Pop back to it, or reset to it.")

    def _set_request(self, move: Move | None) -> None:
        """Sets the coming move. The scene of one that it replaces counts as removed."""
        lost, self._request = self._request, move
        scene = lost.scene if isinstance(lost, Arrival) else None
        if isinstance(scene, Node2D) and scene.parent is None and not self._graph.name_of(scene):
            scene.mute_signals(True)

    def _leaving(self, move: Move) -> tuple[Node2D, ...]:
        count = None if isinstance(move, Reset) else int(isinstance(move, Replace | Pop))
        return self.scenes[::-1][:count]

    def _run(self, scene: Node2D, hook: Callable[[], object]) -> None:
        """Runs a scene's hook, unless another hook has removed the scene. None precedes on_add."""
        if self._waiting is not None:
            self._waiting.append((scene, hook))
        elif any(each is scene for each in self.scenes):
            hook()

    def _run_waiting(self) -> None:
        waiting, self._waiting, failures = self._waiting or [], None, Failures()
        for scene, hook in waiting:
            failures.call(self._run, scene, hook)
        failures.raise_first()

    def _set_up(self, scene: Node2D) -> None:
        setup, self._setup = self._setup, None
        if setup:
            setup(scene)

    def _apply_early_moves(self) -> None:
        if self.in_tree:
            self._run_waiting()
        early, self._early = self._early, []
        for move in early:
            self._apply(move)

    def _switch_soon(self, fade: bool = False) -> None:
        self.node.call_deferred(self._start_switch if fade else self._switch)

    def _start_switch(self) -> None:
        if self._request and self._request.fade:
            self._fade_node.darken(self._request.fade)
            self._cover()
            self._put_fade_on_top()
        else:
            self._switch()

    def _switch(self) -> None:
        move, self._request = self._request, None
        if move:
            self._run_waiting()
            self._fade_node.lighten()
            self._apply(move)
            self._put_fade_on_top()

    def _put_fade_on_top(self) -> None:
        if self.fading:
            if self._fade_node.parent is not None:
                self._fade_node.parent.remove_node(self._fade_node)
            self.node.add_node(self._fade_node)

    def _apply(self, move: Move) -> None:
        entry = self._entry_for(move) if isinstance(move, Arrival) else None
        node, leaving, failures = self.node, self._leaving(move), Failures()
        for scene in leaving:
            failures.call(self._leave, scene)
        below = self.top
        if entry and isinstance(move, Arrival):
            scene = entry.scene
            self._entries.append(entry)
            self._cover()
            if below is not None and isinstance(move, Push):
                failures.call(self._run, below, below.on_cover)
            failures.call(node.add_node, scene)
            if scene.parent is not node:
                self._drop(scene)
            failures.call(self._run, scene, partial(self._set_up, scene))
            failures.call(self._run, scene, partial(scene.on_enter, move.value))
        elif isinstance(move, Pop) and below is not None:
            failures.call(self._run, below, partial(below.on_resume, move.value))
        elif isinstance(move, Quit) or (leaving and node.parent is None):
            (node.find_system(Host) or Host()).close()
        self._cover()
        if entry or leaving:
            failures.call(self.changed.emit, self.top)
        failures.raise_first()

    def _leave(self, scene: Node2D) -> None:
        failures = Failures()
        failures.call(self._run, scene, scene.on_leave)
        self._drop(scene)
        if scene.parent is self.node:
            failures.call(self.node.remove_node, scene)
        set_cover(scene, Cover.NONE)
        # A kept scene lives for as long as the stack does, so it goes on hearing signals.
        if self._graph.name_of(scene) is not None:
            scene.mute_signals(False)
        failures.raise_first()

    def _drop(self, scene: Node2D) -> None:
        self._entries = [each for each in self._entries if each.scene is not scene]
        if self._waiting:
            self._waiting = [each for each in self._waiting if each[0] is not scene]

    def _entry_for(self, move: Arrival) -> _Entry:
        if isinstance(move.scene, str):
            name: str | None = move.scene
            scene = self._graph.scene(move.scene, move.value)
        else:
            scene, name = move.scene, self._graph.name_of(move.scene)
        overlay = move.overlay if isinstance(move, Push) else None
        return _Entry(scene, name, getattr(scene, "overlay", True) if overlay is None else overlay)

    def _cover(self) -> None:
        cover = Cover.FADING if self._fade_node.darkening else Cover.NONE
        for scene, _, overlay in reversed(self._entries):
            set_cover(scene, cover)
            cover = max(cover, Cover.UNDER if overlay else Cover.HIDDEN)
