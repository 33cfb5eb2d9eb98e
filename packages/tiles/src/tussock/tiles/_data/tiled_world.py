"""TiledWorld: the rooms of a world and their places, as data that never changes."""

from dataclasses import dataclass, field
from functools import cached_property, reduce
from pathlib import Path

from tussock.values import Rect, UnknownNameError

from .properties import Properties
from .room_index import Room, RoomIndex
from .tiled_map import FileReference


@dataclass(frozen=True, kw_only=True, eq=False)
class TiledWorld:
    """A `.world` file as `load_world` read it. It says where its maps are, and holds none."""

    path: Path
    """The absolute path of the world's file."""
    rooms: tuple[Room, ...] = field(repr=False)
    """The listed maps in order, then those that each pattern matches, by name."""
    properties: Properties = field(default_factory=Properties)
    """The world's custom properties."""
    references: tuple[FileReference, ...] = field(default=(), repr=False)
    """Every reference to a file in the world's own file."""

    @cached_property
    def bounds(self) -> Rect:
        """The rectangle around all of the rooms, in the world's pixels."""
        return reduce(Rect.union, (room.bounds for room in self.rooms))

    def room(self, name: str) -> Room:
        """Returns the room with this name."""
        if name not in self.by_name:
            raise UnknownNameError("room", name, self.by_name)
        return self.by_name[name]

    def room_at(self, x: float, y: float) -> Room | None:
        """Returns the first room that holds a point, or None. A border is the next room's."""
        rooms = self._index.touching(x, y, x, y)
        return next((r for r in rooms if x < r.bounds.right and y < r.bounds.bottom), None)

    def rooms_in(self, area: tuple[float, float, float, float]) -> list[Room]:
        """Returns the rooms that overlap or touch a rectangle, in the order of `rooms`."""
        x, y, width, height = area
        return self._index.touching(x, y, x + width, y + height)

    @cached_property
    def _index(self) -> RoomIndex:
        return RoomIndex(self.rooms)

    @cached_property
    def by_name(self) -> dict[str, Room]:
        """The rooms by their names."""
        return {room.name: room for room in self.rooms}
