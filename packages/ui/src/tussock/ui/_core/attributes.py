"""Widget attributes that ask for a repaint or a new layout when they change."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

T = TypeVar("T")
_UNSET: Any = object()


class Shown(Generic[T]):
    """An attribute that repaints its widget when it changes, declared as `fill = Shown[float]()`.

    `check` may refuse a value by raising. Reading costs what a plain attribute does.
    """

    _method = "repaint"
    """The name of the widget's method that a change calls."""

    def __init__(self, check: Callable[[T], object] | None = None) -> None:
        self._check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, widget: object, value: T) -> None:
        old = widget.__dict__.get(self._name, _UNSET)
        if old is value or (type(old) is type(value) and old == value):
            return
        if self._check:
            self._check(value)
        widget.__dict__[self._name] = value
        if old is not _UNSET:
            getattr(widget, self._method)()

    if TYPE_CHECKING:

        def __get__(self, widget: object, owner: type | None = None) -> T: ...


class Measured(Shown[T]):
    """An attribute that has its widget laid out and painted again when it changes."""

    _method = "relayout"


class Content(Measured[T]):
    """A Measured attribute that reaches the widgets around its own only through that one's size."""

    _method = "_widget_remeasure"


class Inherited(Shown[T]):
    """An attribute that also applies to the widget's descendants, so a change redoes them all."""

    _method = "_widget_restyle"
