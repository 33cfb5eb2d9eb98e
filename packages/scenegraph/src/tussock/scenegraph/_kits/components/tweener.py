"""Tweener, which plays a Tween on an attribute of its node."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator
from dataclasses import replace
from inspect import getattr_static
from numbers import Integral
from typing import Any, overload

from tussock.draw import Effect, Shader
from tussock.values import Color, Signal, Tween, TweenGroup, TweenSequence, UnknownNameError

from ..._scripts.awaitables import wait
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
    uniform of that shader or effect. A tween of a `time_scale` is in unscaled time, as it would
    otherwise slow itself down.
    """

    __slots__ = ("awake_timer", "is_due", "node_ref")

    system_class = TweenSystem

    _tween_ended: Signal[()] | None = None
    """Emits when it finishes, is stopped or leaves the tree. Only one that is awaited has it."""

    def __init__(
        self, attribute: str, tween: Tween[Any], *, whole: bool = False, of: object = None
    ) -> None:
        self.reserve_attributes()
        self._of = of
        self._other = None if of is None else _subject(of, attribute)
        self._system: TweenSystem | None = None
        self.attribute = attribute
        """The name of the node's attribute that it sets."""
        if "time_scale" in attribute.split(", "):
            self.time_mode = "unscaled"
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
            if self._tween_ended and self.time < self._done_at:
                self._tween_ended.emit()

    def __await__(self) -> Generator[Any, Any, bool]:
        """In a script, waits for it to end, and gives False if it was stopped or replaced."""
        if self.has_node and not self.signals_muted:
            self.join_script()
            self._tween_ended = self._tween_ended or Signal()
            yield from self._tween_ended.__await__()
            if self.time < self._done_at:
                yield from wait().__await__()  # Whatever stopped it is still at work.
        return self.time >= self._done_at

    def on_detach(self) -> None:
        if self._tween_ended and self.time < self._done_at:
            self._tween_ended.emit()

    def on_skip(self, dt: float) -> bool:
        if not self.has_node:
            return False
        self.on_update(dt)
        return self._done_at < math.inf

    def on_node_set(self) -> None:
        self.join_script()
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
            self._finish()

    def _finish(self) -> None:
        self.stop()
        self.signals_muted = False  # A subclass may listen for its own end.
        self.finished.emit()
        self.signals_muted = not self.has_node
        if self._tween_ended:
            self._tween_ended.emit()

    def _start(self) -> None:
        node = self.node if self._other is None else self._other
        self._check(node, self.attribute)
        self._choose_values()
        setattr(node, self.attribute, self._value_at(self.time))
        self.stay_awake()

    def _check(self, subject: object, attribute: str) -> None:
        if not hasattr(subject, attribute):
            known = [name for name in dir(subject) if not name.startswith("_")]
            self.stop()
            if getattr_static(subject, attribute, None) is not None:
                getattr(subject, attribute)  # Its own error says more, as `rotation`'s does.
            raise UnknownNameError("attribute", attribute, known)

    def _sets(self, attribute: str) -> bool:
        return attribute == self.attribute

    def _choose_values(self) -> None:
        tween, node = self._tween, self.node_ref() if self._other is None else self._other
        self._value_at: Callable[[float], Any] = tween.value_at
        if type(tween.start) is tuple and isinstance(getattr(node, self.attribute, None), Color):
            self._value_at = lambda time: _as_color(tween.value_at(time))
        elif self.attribute == "time_scale":  # An ease may overshoot.
            self._value_at = lambda time: max(tween.value_at(time), 0.0)


class _GroupTweener(Tweener):
    """Plays a group or a sequence. It sets an attribute only while that attribute's value moves."""

    def __init__(self, tween: TweenGroup | TweenSequence, whole: bool, of: object) -> None:
        self._group = tween if whole else tween.map(lambda t: replace(t, start=_as_floats(t.start)))
        self._values: dict[str, Any] = {}
        # Its own tween only keeps the time.
        clock = Tween(0.0, 1.0, tween.done_at or 0, repeat="loop" if tween.done_at is None else 1)
        super().__init__(", ".join(sorted(tween.attributes)), clock, of=of)

    def on_update(self, dt: float) -> None:
        self.time += dt
        if done := self.time + ROUNDING >= self._done_at:
            self.time = self._done_at
        self._apply()
        if done:
            self._finish()

    def _start(self) -> None:
        for name in sorted(self._group.attributes):
            self._check(self._subject_of(name), name)
        self._apply()

    def _choose_values(self) -> None:
        pass

    def _apply(self) -> None:
        before, self._values = self._values, self._group.value_at(self.time)
        for name, value in self._values.items():
            if (name not in before or value != before[name]) and self.has_node:
                subject = self._subject_of(name)
                is_color = type(value) is tuple and isinstance(getattr(subject, name), Color)
                if name == "time_scale":
                    value = max(value, 0.0)
                setattr(subject, name, _as_color(value) if is_color else value)
        self.stay_awake()

    def _subject_of(self, attribute: str) -> object:
        return self.node if self._of is None else _subject(self._of, attribute)

    def _sets(self, attribute: str) -> bool:
        return attribute in self._group.attributes


@overload
def animate(
    node: Node2D,
    attribute: str,
    tween: Tween[Any] | TweenSequence,
    *,
    whole: bool = False,
    of: object = None,
) -> Tweener: ...
@overload
def animate(
    node: Node2D, group: TweenGroup | TweenSequence, /, *, whole: bool = False, of: object = None
) -> Tweener: ...
def animate(
    node: Node2D, attribute: Any, tween: Any = None, *, whole: bool = False, of: object = None
) -> Tweener:
    """Starts a Tweener on the node, in place of any that is playing on the same attribute.

    A group, or a sequence of groups, names its own attributes, and is given with no other.
    """
    if isinstance(attribute, str) and isinstance(tween, Tween):
        tweener, names = Tweener(attribute, tween, whole=whole, of=of), [attribute]
    else:
        group = TweenGroup(attribute) if tween is None else TweenGroup(**{attribute: tween})
        tweener, names = _GroupTweener(group, whole, of), [*group.attributes]
    for each in node.components:
        if isinstance(each, Tweener) and each._of is of and any(map(each._sets, names)):
            each.stop()
    name = f"tween of {tweener.attribute}"
    return node.add_component(tweener, name if of is None else f"{name} at {id(of)}")


def _subject(of: object, attribute: str) -> object:
    """Returns the object whose attribute a tween sets, which for a uniform is a stand-in."""
    if isinstance(of, Shader | Effect) and (attribute in of or not hasattr(of, attribute)):
        return _Uniforms(of)
    return of


def _as_color(parts: tuple[float, ...]) -> Color:
    return Color(*(min(max(round(part), 0), 255) for part in parts))


def _as_floats(value: Any) -> Any:
    if isinstance(value, float | Color):
        return value
    if not isinstance(value, tuple):
        return float(value) if isinstance(value, Integral) else value
    kind: Any = type(value)
    return tuple(map(_as_floats, value)) if kind is tuple else kind(*map(_as_floats, value))
