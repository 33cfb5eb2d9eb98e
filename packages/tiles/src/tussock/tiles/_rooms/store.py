"""RoomStore, which holds the rooms of a world that have been read or built."""

from collections.abc import Callable
from dataclasses import dataclass

from .._data.room_index import Room
from .._data.tiled_map import TiledMap
from .._data.tiled_world import TiledWorld
from .._drawing.room_node import Edits, RoomNode
from .._terrain.tile_world import TileWorld


@dataclass(slots=True, eq=False)
class Slot:
    """A room on its way into the game. With a node it has ground, even before that is added."""

    room: Room
    level: TiledMap
    used_at: int
    """The store's `ticks` when it was last wanted."""
    node: RoomNode | None = None
    ground: TileWorld | None = None
    first_revision: int = 0
    is_alone: bool = False
    """Whether no other room overlaps it."""


class RoomStore:
    """Reads and builds rooms when they are asked for, and keeps the game's changes to cells.

    It is a cache: what it holds never decides the tick at which a room is loaded.
    """

    def __init__(
        self,
        world: TiledWorld,
        read: Callable[[Room], TiledMap],
        build: Callable[[Room, TiledMap], RoomNode],
    ) -> None:
        self.world = world
        self.slots: dict[str, Slot] = {}
        self.ticks = 0
        self.earlier_revisions = 0
        self._read, self._build = read, build
        self._edits: dict[str, Edits] = {}

    @property
    def revision(self) -> int:
        """A number that goes up when the ground changes, which loading alone does not do."""
        built = self.slots.values()
        return self.earlier_revisions + sum(
            each.ground.revision - each.first_revision for each in built if each.ground
        )

    def read(self, room: Room) -> Slot:
        """Returns a room's slot, and reads its map if it has none."""
        if (slot := self.slots.get(room.name)) is None:
            slot = self.slots[room.name] = Slot(room, self._read(room), 0)
        slot.used_at = self.ticks
        return slot

    def node(self, room: Room) -> RoomNode:
        """Returns a room's node, and builds its layers and ground if it has none."""
        slot = self.read(room)
        if slot.node is None:
            node = self._build(room, slot.level)
            node.apply(self._edits.pop(room.name, {}))
            slot.node, slot.ground = node, node.terrain
            slot.first_revision = node.terrain.revision
            self.place(slot, room)
        return slot.node

    def ground(self, room: Room, placement: tuple[float, float, float, float]) -> TileWorld:
        """Returns a room's ground, loaded or not, given the world's position and scale."""
        node = self.node(room)
        if node.parent is None:
            x, y, across, down = placement
            node.position = x + room.position.x * across, y + room.position.y * down
            node.scale = across, down
        return node.terrain

    def place(self, slot: Slot, room: Room) -> None:
        slot.room, near = room, self.world.rooms_in(room.bounds)
        slot.is_alone = not any(
            each is not room and each.bounds.overlaps(room.bounds) for each in near
        )
        if slot.node:
            slot.node.position = room.position

    def drop(self, name: str) -> None:
        slot = self.slots.pop(name)
        slot.ground = None
        if slot.node:
            if changes := slot.node.terrain.revision - slot.first_revision:
                self.earlier_revisions += changes + 1
            if edits := slot.node.edits():
                self._edits[name] = edits
