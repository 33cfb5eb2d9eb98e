"""Spatial audio: the volume and pan of a sound that has a place in the world."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple
from weakref import ref

from tussock.values import Vec2
from tussock.values.backend import SpatialMix

from ._clock import Clock
from ._layers import PlayerLayer, WorldView
from ._tree.component import Component
from ._tree.node import Node2D, ancestry
from ._views.view import View
from ._views.viewports import Viewports

# A sound wholly in one ear is tiring on headphones, and lost to a player who hears with the other.
MAX_PAN = 0.8
_FULL_VOLUME_SHARE = 0.25
"""The part of a sound's reach within which it does not fade."""


class Listener(Component):
    """A component whose node hears the world's sounds. While there is any, the cameras do not."""

    _audio: SpatialAudio | None = None

    def on_attach(self) -> None:
        self._audio = self.node.system(SpatialAudio)
        self._audio._listeners[id(self)] = ref(self)
        self._audio._points.clear()

    def on_detach(self) -> None:
        if self._audio:
            del self._audio._listeners[id(self)]
            self._audio._points.clear()
            self._audio = None


class _ListeningPoint(NamedTuple):
    x: float
    y: float
    view: View


class SpatialAudio:
    """Gives each sound the volume at its nearest listener, and a pan from that listener's view.

    Listeners who hear it about equally are averaged, so the pan does not jump when another becomes
    the nearest.
    """

    def __init__(self, viewports: Viewports, clock: Clock) -> None:
        self._viewports, self._clock = viewports, clock
        self._listeners: dict[int, ref[Listener]] = {}
        self._points: dict[bool | None, list[_ListeningPoint]] = {}
        self._points_tick = -1

    def locate(self, at: Any, reach: float | None) -> Callable[[], SpatialMix]:
        """Returns a function that gives a sound's volume and pan. It is a Speaker's `locator`."""
        if reach is not None and not reach > 0:
            raise ValueError(f"reach is a positive distance in the world, not {reach}.")
        if isinstance(at, Node2D):
            return _NodeSource(self, at, reach)
        try:
            x, y = (value + 0.0 for value in at)
        except (TypeError, ValueError):
            raise TypeError(f"`at` takes a node or a point such as (10, 20), not {at!r}.") from None
        return lambda: SpatialMix(*self._mix(x, y, reach, self._points_of(None)))

    def _points_for(self, origin: Node2D | None) -> list[_ListeningPoint]:
        """Returns the listeners of a WorldView or PlayerLayer, or with None, of the bare screen."""
        if isinstance(origin, PlayerLayer):
            return [
                _view_center(self._viewports.screen_for(origin.player) or self._viewports.screen)
            ]
        return self._points_of(origin is not None)

    def _points_of(self, in_world: bool | None) -> list[_ListeningPoint]:
        """Returns the listeners in or out of the world. None is for a point, which may be in."""
        if self._points_tick != self._clock.ticks:
            self._points_tick = self._clock.ticks
            self._points.clear()
        if in_world not in self._points:
            self._points[in_world] = self._find_points(in_world)
        return self._points[in_world]

    def _find_points(self, in_world: bool | None) -> list[_ListeningPoint]:
        screen = self._viewports.screen
        views = (in_world is not False and self._viewports.views) or [screen]
        nodes = [each.node for weak in self._listeners.values() if (each := weak())]
        nodes = [node for node in nodes if in_world in (None, isinstance(_origin(node), WorldView))]
        points = []
        # A level that another covers keeps its listeners, and they must not hear the new one.
        for node in [node for node in nodes if node.gets_updates] or nodes:
            player = node.input_player
            view = next((view for view in views if view.player is player), views[0])
            points.append(_ListeningPoint(*node.world_position, view))
        return points or [_view_center(view) for view in views]

    def _mix(
        self, x: float, y: float, reach: float | None, points: list[_ListeningPoint]
    ) -> tuple[float, float]:
        loudest = pans = weights = 0.0
        for from_x, from_y, view in points:
            limit = reach or math.hypot(view.width, view.height) / view.zoom
            distance = math.hypot(x - from_x, y - from_y)
            if distance < limit:
                gain = min((1 - distance / limit) / (1 - _FULL_VOLUME_SHARE), 1.0) ** 2
                aside = x - from_x
                if view.angle:
                    aside = Vec2(aside, y - from_y).rotated(-view.angle).x
                across = min(max(view.width / 2 + aside * view.zoom, 0), view.width)
                pan = 2 * (view.x + across) / (self._viewports.width or 1) - 1
                weight = gain**4
                loudest, pans, weights = max(loudest, gain), pans + pan * weight, weights + weight
        return loudest, MAX_PAN * pans / weights if weights else 0.0


class _NodeSource:
    """A sound's source that follows a node, weakly. Once that has gone, it stays where it was."""

    def __init__(self, audio: SpatialAudio, node: Node2D, reach: float | None) -> None:
        self._audio, self._reach = audio, reach
        self._node: ref[Node2D] | None = ref(node)
        self._follow(node)

    def __call__(self) -> SpatialMix:
        node = self._node() if self._node else None
        if node is not None and node.in_tree:
            self._follow(node)
        else:
            node = self._node = None
        audio = self._audio
        origin = self._origin() if self._origin else None
        points = audio._points_of(True) if self._in_world else audio._points_for(origin)
        gain, pan = audio._mix(*self._position, self._reach, points)
        return SpatialMix(gain, pan, node is not None and not node.gets_updates, node is None)

    def _follow(self, node: Node2D) -> None:
        origin = _origin(node)
        self._position = node.world_position
        self._in_world = isinstance(origin, WorldView)
        self._origin = None if origin is None else ref(origin)


def _origin(node: Node2D) -> Node2D | None:
    return next((n for n in ancestry(node) if isinstance(n, WorldView | PlayerLayer)), None)


def _view_center(view: View) -> _ListeningPoint:
    return _ListeningPoint(*view.world_rect.center, view)
