"""Tweener, which plays a Tween on an attribute of its node."""

from __future__ import annotations

from dataclasses import replace
from inspect import getattr_static
from numbers import Integral
from typing import Any

from tussock.values import Color, Signal, Tween, UnknownNameError

from ..._tree.component import Component
from ..._tree.node import Node2D

# Sixty ticks of 1/60 s add up to a hair under 1, and must still end a one-second tween.
_ROUNDING = 1e-9


class Tweener(Component):
    """A component that plays a Tween on an attribute of its node, and then removes itself.

    Time is in seconds, and stops while the node is paused. Ends that are whole numbers move
    smoothly, as floats, unless `whole` is set.
    """

    def __init__(self, attribute: str, tween: Tween[Any], *, whole: bool = False) -> None:
        self.attribute = attribute
        """The name of the node's attribute that it sets."""
        self.tween = tween if whole else replace(tween, start=_as_floats(tween.start))
        """The tween that it plays."""
        self.time = 0.0
        """The seconds played so far."""
        self.finished: Signal[()] = Signal()
        """Emits on reaching the end, and not when it is stopped or replaced."""

    def stop(self) -> None:
        """Removes it, and leaves the attribute where it is. Twice is harmless."""
        if self.has_node:
            self.node.remove_component(self)

    def on_node_set(self) -> None:
        if not self.node.in_tree:
            self._apply()

    def on_attach(self) -> None:
        self._apply()

    def on_update(self, dt: float) -> None:
        self.time += dt
        done_at = self.tween.done_at
        done = done_at is not None and self.time + _ROUNDING >= done_at
        if done_at is not None and done:
            self.time = done_at
        self._apply()
        if done:
            self.stop()
            self.signals_muted = False  # A subclass may listen for its own end.
            self.finished.emit()
            self.signals_muted = not self.has_node

    def _apply(self) -> None:
        node = self.node
        if not hasattr(node, self.attribute):
            known = [name for name in dir(node) if not name.startswith("_")]
            self.stop()
            if getattr_static(node, self.attribute, None) is not None:
                getattr(node, self.attribute)  # Its own error says more, as `rotation`'s does.
            raise UnknownNameError("attribute", self.attribute, known)
        value = self.tween.value_at(self.time)
        if type(value) is tuple and isinstance(getattr(node, self.attribute), Color):
            value = Color(*(min(max(round(part), 0), 255) for part in value))
        setattr(node, self.attribute, value)
        self.stay_awake()


def animate(node: Node2D, attribute: str, tween: Tween[Any], *, whole: bool = False) -> Tweener:
    """Starts a Tweener on the node, in place of any that is playing on that attribute."""
    for each in node.components:
        if isinstance(each, Tweener) and each.attribute == attribute:
            each.stop()
    return node.add_component(Tweener(attribute, tween, whole=whole), f"tween of {attribute}")


def _as_floats(value: Any) -> Any:
    if isinstance(value, Color):
        return value
    if not isinstance(value, tuple):
        return float(value) if isinstance(value, Integral) else value
    kind: Any = type(value)
    return tuple(map(_as_floats, value)) if kind is tuple else kind(*map(_as_floats, value))
