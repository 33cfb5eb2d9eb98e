"""Finds the room that has an object, without loading the maps that cannot have it."""

import re
from collections.abc import Callable

from .._data.room_index import Room
from .._data.tiled_map import TiledMap
from .._data.tiled_world import TiledWorld

_PLAIN_WORD = re.compile(r"[A-Za-z0-9_-]+")


def find_object(world: TiledWorld, key: str, read: Callable[[Room], TiledMap]) -> tuple[Room, int]:
    """Returns the room and id for "name", "room#name" or "room#id"."""
    if not isinstance(key, str):
        raise TypeError(f"An id is unique only in its room. Give 'room#id' or a name, not {key!r}.")
    name, _, own = key.rpartition("#")
    if room := world.by_name.get(name):
        return room, read(room).object(int(own) if own.isdecimal() else own).id
    # No way of saving a file spells these characters differently, but UTF-16 with its zeros.
    word = max(_PLAIN_WORD.findall(key), key=len, default="").encode()
    found = []
    for room in world.rooms:
        content = room.path.read_bytes()
        if word in content or b"template" in content or b"\0" in content:
            found += [(room, each.id) for each in read(room).objects() if each.name == key]
    if len(found) > 1:
        keys = ", ".join(repr(f"{room.name}#{id}") for room, id in found[:5])
        raise LookupError(f"Several objects are named {key!r}. Give a key, such as {keys}.")
    if not found:
        if name:
            world.room(name)  # It names the nearest room.
        raise LookupError(f"No map of {world.path.name} has an object named {key!r}.")
    return found[0]
