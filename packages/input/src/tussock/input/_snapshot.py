"""Snapshot, which is the state of one device in one tick."""

from __future__ import annotations

from collections.abc import Mapping, Set
from types import MappingProxyType
from typing import NamedTuple

from tussock.values import Control, Device

from ._state import Input

NO_CONTROLS: frozenset[Control] = frozenset()


class Snapshot(NamedTuple):
    """The buttons that are down on one device in one tick, and its axes."""

    held: frozenset[Control] = NO_CONTROLS
    pressed_again: frozenset[Control] = NO_CONTROLS
    """The held buttons that were pressed in this tick after a release."""
    axes: Mapping[Control, float] = MappingProxyType({})

    @staticmethod
    def of(state: Input, device: Device | None) -> Snapshot:
        if device is None:
            return Snapshot()
        return Snapshot(
            frozenset(button for owner, button in state._held if owner is device),
            frozenset(button for owner, button in state._pressed_again if owner is device),
            {axis: value for (owner, axis), value in state._axes.items() if owner is device},
        )

    def without(self, hidden: Set[Control]) -> Snapshot:
        if not hidden:
            return self
        axes = {axis: value for axis, value in self.axes.items() if axis not in hidden}
        return Snapshot(self.held - hidden, self.pressed_again - hidden, axes)
