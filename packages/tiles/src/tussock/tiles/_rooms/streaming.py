"""Streamer, which decides when the rooms of a world enter and leave the tree."""

from collections.abc import Callable
from math import inf

from tussock.scenegraph import Node2D
from tussock.values import Rect, Signal

from .._data.room_index import Room
from .._data.tiled_world import TiledWorld
from .._drawing.room_node import RoomNode
from .store import RoomStore, Slot

OBJECTS_PER_TICK = 32
MIN_SLACK = 64.0
"""The least distance between where a room starts to load and where it is freed, in pixels."""
IDLE_TICKS = 120
"""How long a room that is not in the tree is kept after its ground was last asked about."""


class Streamer:
    """Loads the rooms in view at once, and those near it by one step in each tick.

    The steps are to read a map, build its layers, make some of its objects, and add it.
    """

    def __init__(
        self,
        parent: Callable[[], Node2D | None],
        store: RoomStore,
        on_loaded: Signal[Room],
        on_unloaded: Signal[Room],
    ) -> None:
        self.store = store
        self.loaded: dict[str, RoomNode] = {}
        self._parent, self._on_loaded, self._on_unloaded = parent, on_loaded, on_unloaded
        self._started: dict[str, tuple[int, int]] = {}
        """The steps that each room has had, and the tick in which it was last near a view."""
        self._outlasting: dict[str, dict[int, Node2D]] = {}
        """The spawned nodes that the game moved out of their rooms before those were freed."""

    def load(self, room: Room) -> RoomNode:
        if (node := self.loaded.get(room.name)) is None:
            node, parent = self.store.node(room), self._parent()
            node.make_objects(inf, self.moved_out(room))
            # A factory may have asked for its own room.
            if parent is not None and room.name not in self.loaded:
                self.loaded[room.name] = node
                self._started.pop(room.name, None)
                node.position, node.scale = room.position, 1.0
                parent.add_node(node)
                self._on_loaded.emit(room)
        return node

    def moved_out(self, room: Room) -> dict[int, Node2D]:
        """Returns the room's spawned nodes that are in the game, by their objects' ids."""
        node = self.loaded.get(room.name)
        known = self._outlasting.get(room.name, {}) | (node.spawned if node else {})
        return {id: each for id, each in known.items() if each.in_tree}

    def advance(self, areas: list[tuple[Rect, Rect]], margin: float) -> None:
        """Does a tick's work, given what each player sees and what they could soon."""
        store, step = self.store, None
        store.ticks += 1
        for shown, _ in areas:
            for room in store.world.rooms_in(shown.grown(margin)):
                if room.name in self.loaded:
                    continue
                if room.bounds.overlaps(shown):
                    self.load(room)
                    continue
                if started := self._started.get(room.name):
                    self._started[room.name] = started[0], store.ticks
                gap = (room.bounds.clamp(*shown.center) - shown.center).length
                if step is None or gap < step[0]:
                    step = gap, room
        if step:
            self._step(step[1])
        kept = [reach.grown(margin + max(margin, MIN_SLACK)) for _, reach in areas]
        for name in self.loaded if kept else ():
            if not self._is_needed(store.slots[name], kept):
                self._unload(store.slots[name])
                break
        for name, slot in list(store.slots.items()) if len(store.slots) > len(self.loaded) else ():
            used_at = self._started[name][1] if name in self._started else slot.used_at
            if name not in self.loaded and used_at < store.ticks - IDLE_TICKS:
                self._started.pop(name, None)
                store.drop(name)

    def renew(self, world: TiledWorld) -> None:
        """Takes up a reloaded world. The rooms in the tree reload their own maps."""
        store = self.store
        for name, slot in list(store.slots.items()):
            if name in self.loaded and name not in world.by_name:
                self._unload(slot)
            elif name not in self.loaded:
                store.drop(name)
        store.world = world
        self._started.clear()
        store.earlier_revisions += 1
        for name, slot in store.slots.items():
            store.place(slot, world.room(name))

    def _step(self, room: Room) -> None:
        steps = self._started.get(room.name, (0, 0))[0]
        self._started[room.name] = steps + 1, self.store.ticks
        if steps == 0:
            self.store.read(room)
        elif steps == 1:
            self.store.node(room)
        elif not self.store.node(room).make_objects(OBJECTS_PER_TICK, self.moved_out(room)):
            self.load(room)
        if parent := self._parent():
            parent.stay_awake()

    def _is_needed(self, slot: Slot, kept: list[Rect]) -> bool:
        """Returns whether a room is near a player, or one of its nodes has followed them."""
        for area in kept:
            if area.overlaps(slot.room.bounds):
                return True
        return self.loaded[slot.room.name].has_nodes_in(kept)

    def _unload(self, slot: Slot) -> None:
        room = slot.room
        self._on_unloaded.emit(room)
        spawned, node = self.moved_out(room), self.loaded.pop(room.name)
        self.store.drop(room.name)
        if node.parent is not None:
            node.parent.remove_node(node)
        self._outlasting[room.name] = {id: each for id, each in spawned.items() if each.in_tree}
        if not self._outlasting[room.name]:
            del self._outlasting[room.name]
