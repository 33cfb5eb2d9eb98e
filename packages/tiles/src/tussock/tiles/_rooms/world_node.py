"""WorldNode: a Tiled world in a game, whose rooms load as players near them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import inf
from os import PathLike
from typing import Unpack, cast
from weakref import proxy, ref

from tussock.draw import Filter
from tussock.draw.backend import kind_of
from tussock.scenegraph import Node2D, NodeOptions, Player
from tussock.values import Rect, Signal, TussockError, Vec2

from .._data.room_index import Room
from .._data.tiled_map import TiledMap
from .._data.tiled_world import TiledWorld
from .._drawing.image_cache import AssetSource
from .._drawing.map_node import MapNode
from .._drawing.objects import Factory
from .._drawing.room_node import RoomNode
from .._loading.maps import load_map
from .._loading.worlds import load_world
from .._terrain.tile_world import TileWorld
from .._terrain.world_terrain import WorldTerrain
from .driver import WorldDriver
from .players import PlayerRooms, watched_areas
from .search import find_object
from .store import RoomStore
from .streaming import Streamer


class WorldNode(Node2D):
    """A node that plays a Tiled world, and is one terrain for all under it.

    Each room within `margin` pixels of a player's view is a MapNode under it, made with `spawn`,
    `y_sort_layers`, `parallax` and `filter`. An asset path is loaded when the node enters the
    tree; only `actors` and the signals can be used before.
    """

    def __init__(
        self,
        layout: TiledWorld | str | PathLike[str],
        *,
        spawn: Mapping[str, Factory | None] | None = None,
        y_sort_layers: Iterable[str] = (),
        confine_cameras: bool = False,
        pan_seconds: float = 0.4,
        margin: float = 128.0,
        parallax: bool = True,
        filter: Filter = "nearest",
        **node: Unpack[NodeOptions],
    ) -> None:
        super().__init__(**node)
        if not isinstance(layout, TiledWorld | str | PathLike):
            raise TypeError(f"A WorldNode plays a TiledWorld or an asset path, not {layout!r}.")
        if not (0 <= margin < inf and 0 <= pan_seconds < inf):
            raise ValueError(
                f"margin and pan_seconds are 0 or more, not {margin} and {pan_seconds}."
            )
        kind_of(filter)
        self.y_sort = True
        self.actors = self.add_node(Node2D(name="actors", y_sort=True))
        """The y-sorted node for heroes, and for all else that outlasts a room."""
        self.confine_cameras = confine_cameras
        """Whether each player's camera keeps to their room."""
        self.pan_seconds = pan_seconds
        """The time that a confined camera takes to reach the next room."""
        self.margin = margin
        """How near to a view a room starts to load, in the world's pixels."""
        self.room_entered: Signal[Room, Player] = Signal()
        """Emits a room and the player who has come into it, once it is loaded."""
        self.room_loaded: Signal[Room] = Signal()
        """Emits a room once its map and objects are under this node."""
        self.room_unloaded: Signal[Room] = Signal()
        """Emits a room just before its map and objects are removed."""
        names = [y_sort_layers] if isinstance(y_sort_layers, str) else [*y_sort_layers]
        self._world_options = dict(spawn or {}), names, parallax, filter
        self._world_source, self._world_players = layout, PlayerRooms()
        self._world_streamer: Streamer | None = None
        self._world_found: dict[str, tuple[Room, int]] = {}
        # A hero may respawn during hit-stop, and must not be shown with no room.
        driver = WorldDriver(WorldNode._world_enter, WorldNode._world_advance, self._world_players)
        self.add_component(driver).time_mode = "real"
        if isinstance(layout, TiledWorld):
            self._world_start(layout)

    @property
    def layout(self) -> TiledWorld:
        """The world's data, as it was loaded or last reloaded."""
        return self._world_rooms.store.world

    @property
    def bounds(self) -> Rect:
        """The rectangle around all of the rooms, in this node's coordinates."""
        return self.layout.bounds

    @property
    def terrain(self) -> TileWorld:
        """The ground of all rooms, loaded or not, for movers, rays and routes."""
        self._world_rooms  # noqa: B018 - It says when there is none yet.
        return self.component(WorldTerrain)

    @property
    def loaded(self) -> dict[Room, MapNode]:
        """The map of each room that is loaded now, in the order that they were loaded."""
        rooms = self._world_rooms
        return {rooms.store.slots[name].room: node for name, node in rooms.loaded.items()}

    def load(self, room: Room | str) -> MapNode:
        """Returns a room's map, and loads it now if need be. A far room is soon freed again."""
        return self._world_rooms.load(self.layout.room(getattr(room, "name", cast(str, room))))

    def room_at(self, x: float, y: float) -> Room | None:
        """Returns the room at a point in this node's coordinates, loaded or not, or None."""
        return self.layout.room_at(x, y)

    def room_of(self, player: Player) -> Room | None:
        """Returns the room that a player last entered, or None."""
        seat = self._world_players.seats.get(player.index)
        return seat.room if seat else None

    def position_of(self, key: str) -> Vec2:
        """Returns where an object was put, in this node's coordinates, and loads no room.

        `key` is a name that only one object has, or else "room#name" or "room#id".
        """
        room, id = self._world_find(key)
        level = self._world_rooms.store.read(room).level
        return room.position + level.object_position(level.object(id))

    def node_of(self, key: str) -> Node2D | None:
        """Returns the node made for an object, or None if it is gone. It loads the room."""
        room, id = self._world_find(key)
        return self.load(room).node_of(id) or self._world_rooms.moved_out(room).get(id)

    @property
    def _world_rooms(self) -> Streamer:
        if self._world_streamer is None:
            raise TussockError(
                f"{str(self._world_source)!r} is loaded when its WorldNode enters a running game. "
                "Ask in on_add or later, or give the node load_world(path) instead."
            )
        return self._world_streamer

    def _world_find(self, key: str) -> tuple[Room, int]:
        if key not in self._world_found:
            self._world_found[key] = find_object(self.layout, key, self._world_read)
        return self._world_found[key]

    def _world_start(self, layout: TiledWorld) -> None:
        # Weak, so that a freed world is no reference cycle.
        weak = cast(WorldNode, proxy(self))
        store = RoomStore(
            layout, lambda r: weak._world_read(r), lambda r, m: weak._world_make(r, m)
        )
        self._world_streamer = Streamer(ref(self), store, self.room_loaded, self.room_unloaded)
        self.add_component(WorldTerrain(store))

    def _world_read(self, room: Room) -> TiledMap:
        if self.find_system(AssetSource):
            return cast(TiledMap, self.load_asset("map", room.path))
        return load_map(room.path)

    def _world_make(self, room: Room, level: TiledMap) -> RoomNode:
        return RoomNode(room, level, *self._world_options)

    def _world_enter(self) -> None:
        """Loads the world, or takes it up again if its files have been reloaded since."""
        assets, source = self.find_system(AssetSource), self._world_source
        if self._world_streamer is None:
            assert not isinstance(source, TiledWorld)
            self._world_start(self.load_asset("world", source) if assets else load_world(source))
        elif assets:
            new = assets.current(self.layout)
            self._world_streamer.renew(new)
            self._world_found.clear()
            self.component(WorldTerrain).area = new.bounds
            for seat in self._world_players.seats.values():
                seat.room = seat.room and new.by_name.get(seat.room.name)

    def _world_advance(self, dt: float) -> None:
        if not self.in_tree or (rooms := self._world_streamer) is None:
            return
        pan_seconds = self.pan_seconds if self.confine_cameras else None
        entered = self._world_players.advance(self, self.layout, dt, pan_seconds)
        for room, _ in entered:
            rooms.load(room)
        rooms.advance(watched_areas(self), self.margin)
        for room, player in entered:
            self.room_entered.emit(room, player)
        if entered and self.in_tree:
            # A listener may have moved a player or a camera.
            self.call_deferred(lambda: self._world_advance(0.0))
