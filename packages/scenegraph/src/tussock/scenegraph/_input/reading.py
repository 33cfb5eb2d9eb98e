"""Readings: what one device's buttons and axes say in one tick."""

from __future__ import annotations

from collections.abc import Mapping, Set
from types import MappingProxyType
from typing import NamedTuple

from tussock.values import Control, Device

from .state import Input

NOTHING: frozenset[Control] = frozenset()


class Reading(NamedTuple):
    held: frozenset[Control] = NOTHING
    dipped: frozenset[Control] = NOTHING
    """Those of `held` that were pressed in this tick after a release."""
    axes: Mapping[Control, float] = MappingProxyType({})

    @staticmethod
    def of(state: Input, device: Device | None) -> Reading:
        if device is None:
            return Reading()
        return Reading(
            frozenset(button for owner, button in state._held if owner is device),
            frozenset(button for owner, button in state._dipped if owner is device),
            {axis: value for (owner, axis), value in state._axes.items() if owner is device},
        )

    def without(self, hidden: Set[Control]) -> Reading:
        if not hidden:
            return self
        axes = {axis: value for axis, value in self.axes.items() if axis not in hidden}
        return Reading(self.held - hidden, self.dipped - hidden, axes)
