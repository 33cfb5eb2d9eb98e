"""Attributes that tell their widget when they change."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from .widget import Widget

T = TypeVar("T")
_UNSET: Any = object()


class Shown(Generic[T]):
    """Declare `fill = Shown[float]()` in a widget's class: a new value repaints the widget.

    `check` may refuse a value by raising. Reading costs what a plain attribute does.
    """

    def __init__(self, check: Callable[[T], object] | None = None) -> None:
        self._check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, widget: Widget, value: T) -> None:
        old = widget.__dict__.get(self._name, _UNSET)
        if old is value or (type(old) is type(value) and old == value):
            return
        if self._check:
            self._check(value)
        widget.__dict__[self._name] = value
        if old is not _UNSET:
            self._changed(widget)

    if TYPE_CHECKING:

        def __get__(self, widget: object, owner: type | None = None) -> T: ...

    def _changed(self, widget: Widget) -> None:
        widget.repaint()


class Measured(Shown[T]):
    """As Shown, for what may change the widget's size or the places of its children."""

    def _changed(self, widget: Widget) -> None:
        widget.relayout()


class Inherited(Shown[T]):
    """For what reaches the widget's descendants too."""

    def _changed(self, widget: Widget) -> None:
        widget._widget_forget()
        widget._widget_restructure()
