"""Room, and an index that finds rooms by place in a time that does not grow with their number."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor
from pathlib import Path

from tussock.values import Rect, Vec2

_Entry = tuple[float, float, float, float, int]
"""A room's left, top, right and bottom, and its place in the world's list."""


@dataclass(frozen=True, slots=True)
class Room:
    """One map of a world, and its place there."""

    name: str
    """The map's path from the world's folder with no suffix, as in `caves/lake`. It is unique."""
    path: Path
    """The absolute path of the map's file."""
    position: Vec2
    """Where the map's (0, 0) is, in the world's pixels."""
    bounds: Rect
    """The rectangle that the map covers, in the world's pixels."""


class RoomIndex:
    """A spatial hash for each size of room, so that no room is in more than four cells."""

    def __init__(self, rooms: Sequence[Room]) -> None:
        self._rooms = rooms
        self._grids: dict[int, dict[tuple[int, int], list[_Entry]]] = {}
        for number, room in enumerate(rooms):
            box = room.bounds
            side = 1 << int(max(box.size)).bit_length()
            cells = self._grids.setdefault(side, {})
            for x in range(floor(box.x / side), floor(box.right / side) + 1):
                for y in range(floor(box.y / side), floor(box.bottom / side) + 1):
                    cells.setdefault((x, y), []).append((*box[:2], box.right, box.bottom, number))

    def touching(self, left: float, top: float, right: float, bottom: float) -> list[Room]:
        """Returns the rooms within or on these edges, in the world's order."""
        found = set()
        for side, cells in self._grids.items():
            if ((right - left) / side + 1) * ((bottom - top) / side + 1) <= len(cells):
                columns = range(floor(left / side), floor(right / side) + 1)
                rows = range(floor(top / side), floor(bottom / side) + 1)
                lists = [cells.get((x, y), ()) for x in columns for y in rows]
            else:
                lists = list(cells.values())
            for entries in lists:
                for west, north, east, south, number in entries:
                    if west <= right and left <= east and north <= bottom and top <= south:
                        found.add(number)
        return [self._rooms[number] for number in sorted(found)]
