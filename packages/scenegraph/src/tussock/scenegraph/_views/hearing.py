"""How a sound with a place in the world reaches the players."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple
from weakref import ref

from tussock.values import Heard

from .._systems import Clock
from .._tree.component import Component
from .._tree.lookup import ancestry
from .._tree.node import Node2D
from .layers import PlayerLayer, WorldView
from .view import View
from .viewports import Viewports

# A sound wholly in one ear is tiring on headphones, and lost to a player who hears with the other.
_WIDEST_PAN = 0.8
_FULL_VOLUME_SHARE = 0.25
"""The part of a sound's reach within which it does not fade."""


class Listener(Component):
    """Its node hears the world's sounds. While there is any Listener, the cameras do not."""

    _hearing: Hearing | None = None

    def _component_entered(self) -> None:
        self._hearing = self.node.system(Hearing)
        self._hearing._listeners[id(self)] = ref(self)
        self._hearing._ears.clear()

    def _component_left(self) -> None:
        if self._hearing:
            del self._hearing._listeners[id(self)]
            self._hearing._ears.clear()
            self._hearing = None


class _Ear(NamedTuple):
    x: float
    y: float
    view: View


class Hearing:
    """A sound is one voice, as loud as its nearest listener hears it.

    It is panned to where on the screen that listener's view has it. Listeners who hear it about
    equally share the say, so the pan does not jump when another becomes the nearest.
    """

    def __init__(self, viewports: Viewports, clock: Clock) -> None:
        self._viewports, self._clock = viewports, clock
        self._listeners: dict[int, ref[Listener]] = {}
        self._ears: dict[bool | None, list[_Ear]] = {}
        self._ears_tick = -1

    def place(self, at: Any, reach: float | None) -> Callable[[], Heard]:
        """A Speaker's `locator`."""
        if reach is not None and not reach > 0:
            raise ValueError(f"reach is a positive distance in the world, not {reach}.")
        if isinstance(at, Node2D):
            return _Follower(self, at, reach)
        try:
            x, y = (value + 0.0 for value in at)
        except (TypeError, ValueError):
            raise TypeError(f"`at` takes a node or a point such as (10, 20), not {at!r}.") from None
        return lambda: Heard(*self._mix(x, y, reach, self._ears_of(None)))

    def _ears_for(self, origin: Node2D | None) -> list[_Ear]:
        """Who hears what is in this WorldView or PlayerLayer, or with None, on the bare screen."""
        if isinstance(origin, PlayerLayer):
            return [_middle(self._viewports.screen_for(origin.player) or self._viewports.screen)]
        return self._ears_of(origin is not None)

    def _ears_of(self, in_world: bool | None) -> list[_Ear]:
        """A point does not say whether it is in a WorldView, which None stands for."""
        if self._ears_tick != self._clock.ticks:
            self._ears_tick = self._clock.ticks
            self._ears.clear()
        if in_world not in self._ears:
            self._ears[in_world] = self._find_ears(in_world)
        return self._ears[in_world]

    def _find_ears(self, in_world: bool | None) -> list[_Ear]:
        screen = self._viewports.screen
        views = (in_world is not False and self._viewports.views) or [screen]
        nodes = [each.node for weak in self._listeners.values() if (each := weak())]
        nodes = [node for node in nodes if in_world in (None, isinstance(_origin(node), WorldView))]
        ears = []
        # A level that another covers keeps its listeners, and they must not hear the new one.
        for node in [node for node in nodes if node._node_running] or nodes:
            player = node._node_player()
            view = next((view for view in views if view.player is player), views[0])
            ears.append(_Ear(*node.world_position, view))
        return ears or [_middle(view) for view in views]

    def _mix(
        self, x: float, y: float, reach: float | None, ears: list[_Ear]
    ) -> tuple[float, float]:
        loudest = pans = weights = 0.0
        for ear_x, ear_y, view in ears:
            limit = reach or math.hypot(view.width, view.height) / view.zoom
            distance = math.hypot(x - ear_x, y - ear_y)
            if distance < limit:
                gain = min((1 - distance / limit) / (1 - _FULL_VOLUME_SHARE), 1.0) ** 2
                across = min(max(view.width / 2 + (x - ear_x) * view.zoom, 0), view.width)
                pan = 2 * (view.x + across) / (self._viewports.width or 1) - 1
                weight = gain**4
                loudest, pans, weights = max(loudest, gain), pans + pan * weight, weights + weight
        return loudest, _WIDEST_PAN * pans / weights if weights else 0.0


class _Follower:
    """Keeps no node alive. Once the node has gone, the sound stays where it was last."""

    def __init__(self, hearing: Hearing, node: Node2D, reach: float | None) -> None:
        self._hearing, self._reach = hearing, reach
        self._node: ref[Node2D] | None = ref(node)
        self._note(node)

    def __call__(self) -> Heard:
        node = self._node() if self._node else None
        if node is not None and node.in_tree:
            self._note(node)
        else:
            node = self._node = None
        hearing = self._hearing
        origin = self._origin() if self._origin else None
        ears = hearing._ears_of(True) if self._in_world else hearing._ears_for(origin)
        gain, pan = hearing._mix(*self._position, self._reach, ears)
        return Heard(gain, pan, node is not None and not node._node_running, node is None)

    def _note(self, node: Node2D) -> None:
        origin = _origin(node)
        self._position = node.world_position
        self._in_world = isinstance(origin, WorldView)
        self._origin = None if origin is None else ref(origin)


def _origin(node: Node2D) -> Node2D | None:
    return next((n for n in ancestry(node) if isinstance(n, WorldView | PlayerLayer)), None)


def _middle(view: View) -> _Ear:
    return _Ear(*view.world_rect.center, view)
