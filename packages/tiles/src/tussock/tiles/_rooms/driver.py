"""WorldDriver, which calls a WorldNode at the right moments, even while that is paused."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tussock.scenegraph import Component, ComponentSystem, Players, ancestry

from .players import PlayerRooms


class _PausedWorlds(ComponentSystem["WorldDriver"]):
    """Looks after the worlds that get no updates, as a paused world is still drawn."""

    def __init__(self) -> None:
        super().__init__()
        self._drivers: list[WorldDriver] = []

    def on_component_removed(self, component: WorldDriver) -> None:
        if component not in self._drivers:
            self._drivers.append(component)

    def on_late_update(self, dt: float) -> None:
        self._drivers = [d for d in self._drivers if d.in_tree and not d.node.gets_updates]
        for driver in self._drivers:
            driver.on_late_update(0.0)


class WorldDriver(Component):
    """Loads its world, and then its rooms at the end of each tick, when all else has moved."""

    system_class = _PausedWorlds

    def __init__(
        self,
        enter: Callable[[Any], None],
        advance: Callable[[Any, float], None],
        players: PlayerRooms,
    ) -> None:
        self._enter_world, self._advance_world, self._players = enter, advance, players
        self._dt = 0.0
        self._seen: list[object] | None = None
        """Where the followed nodes and their cameras were in the last tick of a pause."""

    def on_attach(self) -> None:
        self._enter_world(self.node)
        self.node.call_deferred(lambda: self._defer_again(is_first=True))

    def on_assets_reloaded(self) -> None:
        self._enter_world(self.node)

    def on_late_update(self, dt: float) -> None:
        self._dt = dt
        self.node.call_deferred(self._defer_again)

    def on_detach(self) -> None:
        self._dt = 0.0
        self._players.release()

    def _defer_again(self, is_first: bool = False) -> None:
        """Goes after the tick's other deferred calls, any of which may respawn a hero."""
        if self.in_tree:
            self.node.call_deferred(lambda: self._advance(is_first))

    def _advance(self, is_first: bool) -> None:
        if not self.in_tree:
            return
        if is_first or self.node.gets_updates:
            self._seen = None
        elif not self._has_moved():
            return
        self._advance_world(self.node, self._dt)

    def _has_moved(self) -> bool:
        """Returns whether the cameras follow nodes of this world, and any of those has moved.

        In a covered scene they may be in use elsewhere, and must not load or free its rooms.
        """
        cameras = [player.camera for player in self.node.system(Players).active]
        cameras = [camera for camera in cameras if camera.followed_node]
        if not all(self.node in ancestry(camera.followed_node) for camera in cameras):
            return False
        before = self._seen
        self._seen = [(camera.followed_node.world_position, camera.center) for camera in cameras]
        return bool(cameras) and self._seen != before
