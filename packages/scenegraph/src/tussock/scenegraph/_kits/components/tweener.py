"""Tweener, which plays a Tween on an attribute of its node."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from inspect import getattr_static
from numbers import Integral
from typing import Any

from tussock.draw import Effect, Shader
from tussock.values import Color, Signal, Tween, UnknownNameError

from ..._tree.component import Component
from ..._tree.node import Node2D
from .tween_system import ROUNDING, TweenSystem


class _Uniforms:
    """The uniforms of a shader or an effect, as attributes."""

    def __init__(self, shader: Shader | Effect) -> None:
        vars(self)["_shader"] = shader

    def __getattr__(self, name: str) -> Any:
        return self._shader[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self._shader[name] = value


class Tweener(Component):
    """A component that plays a Tween on an attribute of its node, and then removes itself.

    Time is in seconds, and stops while the node is paused. Ends that are whole numbers move
    smoothly, as floats, unless `whole` is set. With `of`, the attribute is that object's, or a
    uniform of that shader or effect.
    """

    __slots__ = ("awake_timer", "is_due", "node_ref")

    system_class = TweenSystem

    def __init__(
        self, attribute: str, tween: Tween[Any], *, whole: bool = False, of: object = None
    ) -> None:
        self.reserve_attributes()
        self._of = self._other = of
        if isinstance(of, Shader | Effect) and (attribute in of or not hasattr(of, attribute)):
            self._other = _Uniforms(of)
        self._system: TweenSystem | None = None
        self.attribute = attribute
        """The name of the node's attribute that it sets."""
        start = tween.start if whole else _as_floats(tween.start)
        self.tween = tween if start is tween.start else replace(tween, start=start)
        self.time = 0.0
        """The seconds played so far."""
        self.finished: Signal[()] = Signal()
        """Emits on reaching the end, and not when it is stopped or replaced."""

    @property
    def tween(self) -> Tween[Any]:
        """The tween that it plays."""
        return self._tween

    @tween.setter
    def tween(self, tween: Tween[Any]) -> None:
        self._tween, self._done_at = tween, math.inf if tween.done_at is None else tween.done_at
        self._record: bytes | None = None
        """Its numbers for the system, which packs them once it is among many."""
        if self._system:
            self._system.is_current = False
        self._choose_values()

    def stop(self) -> None:
        """Removes it, and leaves the attribute where it is. Twice is harmless."""
        if self.has_node:
            self.node.remove_component(self)

    def on_node_set(self) -> None:
        if not self.node.in_tree:
            self._start()

    def on_attach(self) -> None:
        self._start()

    def on_update(self, dt: float) -> None:
        time = self.time + dt
        if done := time + ROUNDING >= self._done_at:
            time = self._done_at
        self.time, self.awake_timer.requested = time, True
        subject = self.node_ref() if self._other is None else self._other
        setattr(subject, self.attribute, self._value_at(time))
        if done:
            self.stop()
            self.signals_muted = False  # A subclass may listen for its own end.
            self.finished.emit()
            self.signals_muted = not self.has_node

    def _start(self) -> None:
        node = self.node if self._other is None else self._other
        if not hasattr(node, self.attribute):
            known = [name for name in dir(node) if not name.startswith("_")]
            self.stop()
            if getattr_static(node, self.attribute, None) is not None:
                getattr(node, self.attribute)  # Its own error says more, as `rotation`'s does.
            raise UnknownNameError("attribute", self.attribute, known)
        self._choose_values()
        setattr(node, self.attribute, self._value_at(self.time))
        self.stay_awake()

    def _choose_values(self) -> None:
        tween, node = self._tween, self.node_ref() if self._other is None else self._other
        self._value_at: Callable[[float], Any] = tween.value_at
        if type(tween.start) is tuple and isinstance(getattr(node, self.attribute, None), Color):
            self._value_at = lambda time: _as_color(tween.value_at(time))


def animate(
    node: Node2D, attribute: str, tween: Tween[Any], *, whole: bool = False, of: object = None
) -> Tweener:
    """Starts a Tweener on the node, in place of any that is playing on that attribute."""
    for each in node.components:
        if isinstance(each, Tweener) and each.attribute == attribute and each._of is of:
            each.stop()
    name = f"tween of {attribute}" if of is None else f"tween of {attribute} at {id(of)}"
    return node.add_component(Tweener(attribute, tween, whole=whole, of=of), name)


def _as_color(parts: tuple[float, ...]) -> Color:
    return Color(*(min(max(round(part), 0), 255) for part in parts))


def _as_floats(value: Any) -> Any:
    if isinstance(value, float | Color):
        return value
    if not isinstance(value, tuple):
        return float(value) if isinstance(value, Integral) else value
    kind: Any = type(value)
    return tuple(map(_as_floats, value)) if kind is tuple else kind(*map(_as_floats, value))
