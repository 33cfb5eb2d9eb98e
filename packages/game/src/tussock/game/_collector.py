"""HeapFreezer: keeps the pauses of Python's garbage collector short while a game runs."""

import gc
import math
import sys
import weakref
from collections.abc import Sequence

from tussock.scenegraph import Node2D, SceneStack, Stage

from ._stage import EmptyStage

SETTLING_FRAMES = 60
"""The frames before each freeze, which load much of what is kept. Most tests end within them."""
FRAMES_BETWEEN_YOUNG_COLLECTIONS = 4
"""Python counts allocations less frees, so a game that replaces objects builds up a long list."""
MAX_GROWTH_BLOCKS = 10_000
"""Young collections put off Python's own, so they stop once garbage may be building up."""
MAX_NODES_SEARCHED = 256
MIN_LEVEL_CHILDREN = 64
"""A node with this many children counts as a scene, even if it is on no SceneStack."""
_MAX_FROZEN_BY_PYTHON = 2000  # Python 3.12 starts with a few hundred objects frozen.
_YOUNG_COLLECTION, _FULL_COLLECTION = 1, 2


class HeapFreezer:
    """Hides what has been loaded from automatic collections, which then look only at newer objects.

    A frozen cycle is never freed, so the heap thaws when a scene in it ends, when anyone calls
    `gc.collect()`, and at the close. A program that disables the collector or freezes objects
    itself is left alone. Python holds this in `gc.callbacks`, so it must not refer to the game.
    """

    def __init__(self) -> None:
        self._is_frozen = False
        self._scenes: list[weakref.ref[Node2D]] = []
        self._frames = self._blocks = 0
        self._freeze_at: float = SETTLING_FRAMES

    def end_frame(self, stage: Stage | EmptyStage) -> None:
        self._frames += 1
        if not (gc.isenabled() and gc.get_threshold()[0]):
            self._thaw()
        elif not self._is_frozen:
            if self._frames > self._freeze_at:
                self._freeze(stage)
        elif not all(map(_is_running, self._scenes)):
            self._thaw()
            gc.collect()  # A pause shows least at a change of scene.
        elif self._frames % FRAMES_BETWEEN_YOUNG_COLLECTIONS == 0 and not self._has_grown():
            gc.collect(_YOUNG_COLLECTION)

    def close(self, *, collect: bool = False) -> None:
        was_frozen = self._is_frozen
        self._thaw()
        self._freeze_at = math.inf
        if self._on_collection in gc.callbacks:
            gc.callbacks.remove(self._on_collection)
        # Freezing resets the counts that start a collection. In a row of games, none might run.
        if collect and was_frozen and gc.isenabled():
            gc.collect()

    def _freeze(self, stage: Stage | EmptyStage) -> None:
        if gc.get_freeze_count() > _MAX_FROZEN_BY_PYTHON:
            self.close()
            return
        if self._on_collection not in gc.callbacks:
            gc.callbacks.append(self._on_collection)
            weakref.finalize(stage, self.close)  # For a loop that is never closed.
        scenes = _scenes_among(stage.nodes if isinstance(stage, Stage) else ())
        self._scenes = list(map(weakref.ref, scenes))
        gc.freeze()  # Before the flag, or another thread's collection could thaw too soon.
        self._is_frozen, self._blocks = True, sys.getallocatedblocks()

    def _thaw(self) -> None:
        if self._is_frozen:
            self._is_frozen, self._freeze_at = False, self._frames + SETTLING_FRAMES
            gc.unfreeze()

    def _has_grown(self) -> bool:
        blocks = sys.getallocatedblocks()
        self._blocks = min(self._blocks, blocks)
        # Some allocators count no blocks, and then nothing is known.
        return not blocks or blocks > self._blocks + MAX_GROWTH_BLOCKS

    def _on_collection(self, phase: str, info: dict[str, int]) -> None:
        if info["generation"] != _FULL_COLLECTION:
            return
        if phase == "stop":
            self._blocks = sys.getallocatedblocks()
        elif not (gc.isenabled() and gc.get_count()[0] > gc.get_threshold()[0] > 0):
            self._thaw()  # Too few allocations to start one, so this was asked for.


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
