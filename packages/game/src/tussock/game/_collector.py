"""HeapFreezer: keeps the pauses of Python's garbage collector short while a game runs."""

import gc
import sys
import weakref
from collections.abc import Callable, Sequence

from tussock.scenegraph import Node2D, SceneStack

SETTLING_FRAMES = 10
"""A run's first frames load and compile much of what it keeps. Most tests end within them."""
MIN_FRAMES_BETWEEN_COLLECTIONS = 300
FRAMES_BETWEEN_YOUNG_COLLECTIONS = 4
"""Python counts allocations less frees, so a game that replaces objects builds up a long list."""
MAX_GROWTH = 1.25
"""Full collections are held back until the heap is this many times its size after the last one."""
MAX_NODES_SEARCHED = 256
MIN_LEVEL_CHILDREN = 64
"""A node with this many children counts as a scene, even if it is on no SceneStack."""
_MAX_FROZEN_BY_PYTHON = 2000  # Python 3.12 starts with a few hundred objects frozen.
_YOUNG_COLLECTION, _FULL_COLLECTION = 1, 2
_YOUNG_COLLECTIONS_BETWEEN_MEASUREMENTS = 10
_NEVER = 1 << 30


class HeapFreezer:
    """Hides what has been loaded from automatic collections, which then look only at newer objects.

    A frozen cycle is never freed, so the heap thaws when a scene in it ends, when anyone calls
    `gc.collect()`, and at the close. A program that disables the collector or freezes objects
    itself is left alone.
    """

    def __init__(self, list_nodes: Callable[[], Sequence[Node2D]]) -> None:
        self._list_nodes = list_nodes
        self._freeze: _Freeze | None = None
        self._scenes: list[weakref.ref[Node2D]] = []
        self._frames = self._may_collect_at = self._collections_needed = 0
        self._is_off = False

    def end_frame(self) -> None:
        self._frames += 1
        if self._frames < SETTLING_FRAMES or self._is_off:
            return
        if not all(map(_is_running, self._scenes)):
            self._scene_ended()
        if not (self._freeze and self._freeze.active):
            self._try_freezing()
        elif not self._frames % FRAMES_BETWEEN_YOUNG_COLLECTIONS:
            self._freeze.collect_young()

    def close(self, *, collect: bool) -> None:
        self._is_off = True
        if self._freeze:
            self._freeze.release()
            # Freezing resets the counts that start a collection. In a row of games, none might run.
            if collect and gc.isenabled():
                gc.collect()

    def _scene_ended(self) -> None:
        """Collects now, when a pause shows least. If scenes end often, it is left to Python."""
        assert self._freeze
        self._freeze.thaw()
        self._scenes, self._collections_needed = [], _full_collections() + 1
        if self._frames >= self._may_collect_at and gc.isenabled():
            self._may_collect_at = self._frames + MIN_FRAMES_BETWEEN_COLLECTIONS
            gc.collect()

    def _try_freezing(self) -> None:
        if (
            not (gc.isenabled() and gc.get_threshold()[0])
            or _full_collections() < self._collections_needed
        ):
            return
        if gc.get_freeze_count() > _MAX_FROZEN_BY_PYTHON:
            self._is_off = True
            return
        if self._freeze is None:
            self._freeze = _Freeze()
            weakref.finalize(self, self._freeze.release)  # For a loop that is never closed.
        self._scenes = list(map(weakref.ref, _scenes_among(self._list_nodes())))
        self._freeze.begin()


class _Freeze:
    """A `gc.freeze()` that ends when a full collection is asked for. It refers to no game.

    Meanwhile, Python starts a full collection of its own only once the heap has grown.
    """

    def __init__(self) -> None:
        self.active = False
        self._usual_threshold: int | None = None
        self._max_blocks, self._young_collections = 0.0, 0
        gc.callbacks.append(self._on_collection)

    @property
    def holds_back(self) -> bool:
        return self._usual_threshold is not None

    def begin(self) -> None:
        gc.freeze()
        self.active = True
        self._hold_back()

    def collect_young(self) -> None:
        if self.holds_back and gc.isenabled():
            gc.collect(_YOUNG_COLLECTION)

    def thaw(self) -> None:
        self._allow_full_collections()
        if self.active:
            self.active = False
            gc.unfreeze()

    def release(self) -> None:
        self.thaw()
        if self._on_collection in gc.callbacks:
            gc.callbacks.remove(self._on_collection)

    def _hold_back(self) -> None:
        young, middle, full = gc.get_threshold()
        if not self.holds_back:
            self._usual_threshold = full
            gc.set_threshold(young, middle, _NEVER)
        self._max_blocks = sys.getallocatedblocks() * MAX_GROWTH

    def _allow_full_collections(self) -> None:
        usual, self._usual_threshold = self._usual_threshold, None
        young, middle, full = gc.get_threshold()
        if usual is not None and full == _NEVER:
            gc.set_threshold(young, middle, usual)

    def _on_collection(self, phase: str, info: dict[str, int]) -> None:
        if not self.active:
            return
        if info["generation"] == _FULL_COLLECTION:
            if phase == "stop":
                self._hold_back()
            elif not (gc.isenabled() and gc.get_count()[0] > gc.get_threshold()[0] > 0):
                self.thaw()  # Too few allocations to start one, so this was asked for.
        elif info["generation"] == _YOUNG_COLLECTION and phase == "stop" and self.holds_back:
            self._young_collections += 1
            due = not self._young_collections % _YOUNG_COLLECTIONS_BETWEEN_MEASUREMENTS
            if due and sys.getallocatedblocks() >= self._max_blocks:
                self._allow_full_collections()


def _full_collections() -> int:
    count: int = gc.get_stats()[_FULL_COLLECTION]["collections"]
    return count


def _is_running(scene: weakref.ref[Node2D]) -> bool:
    return (node := scene()) is not None and node.in_tree


def _scenes_among(nodes: Sequence[Node2D]) -> list[Node2D]:
    """Returns the scenes and levels near the root, given a tree's nodes a depth at a time."""
    scenes: list[Node2D] = []
    for node in nodes[:MAX_NODES_SEARCHED]:
        if stack := node.find_component(SceneStack):
            scenes += stack.scenes
        if node.parent is not None and len(node.children) >= MIN_LEVEL_CHILDREN:
            scenes.append(node)
    return scenes
