"""The phase hooks that nodes and components share."""

from __future__ import annotations

from collections.abc import Callable
from inspect import isdatadescriptor
from types import MethodType
from typing import TYPE_CHECKING, Any, ClassVar

from tussock.draw import Canvas
from tussock.values import hook
from tussock.values.backend import check_hooks

from .inheritance import keep_engine_hooks

if TYPE_CHECKING:
    from tussock.input import Actions

    from .._gizmos import Gizmos
    from .._players.offer import Offer
    from .._views.view import View


class Phased:
    """A hook that is not overridden is never called, so it costs nothing. None needs `super()`."""

    __slots__ = ()

    replaceable_hooks: ClassVar[tuple[str, ...]] = ()
    """Hooks for which an override stands in for the engine's own, and is not added to it."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_hooks(cls)
        _check_attributes(cls)
        keep_engine_hooks(cls, cls.replaceable_hooks)

    @hook
    def on_intercept(self, offer: Offer) -> None:
        """Takes input before it becomes actions, as a menu does. Runs in reverse tree order.

        With no `input_owner` it is called for each seated player.
        """

    @hook
    def on_control(self, actions: Actions) -> None:
        """Reads the owning player's input. Every on_control runs before any on_update."""

    @hook
    def on_update(self, dt: float) -> None:
        """Advances by one tick of `dt` seconds."""

    @hook
    def on_draw(self, canvas: Canvas, view: View) -> None:
        """Draws with the node at (0, 0), once for each view that it is in. Changes nothing."""

    @hook
    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Offers channels to the debug view, with the node at (0, 0). Changes nothing.

        It is called only while that view is in use, so never in a release build.
        """

    @hook
    def on_assets_reloaded(self) -> None:
        """In development, a changed file was read again. Redo what was worked out from assets."""


def _check_attributes(cls: type) -> None:
    """A class's own `z = 5` or `def scale` would hide the engine's, and silently do nothing."""
    for base in cls.__mro__[1:]:
        if not base.__module__.startswith("tussock.scenegraph._"):
            continue
        for name, member in vars(base).items():
            if name.startswith("_") or not isdatadescriptor(member):
                continue
            found = next(vars(each)[name] for each in cls.__mro__ if name in vars(each))
            if not isdatadescriptor(found):
                raise TypeError(
                    f"{cls.__name__}.{name} hides the engine's attribute of that name. "
                    f"Set self.{name} in __init__, or choose another name."
                )


def own_hook(owner: object, name: str, base: type = Phased) -> Callable[..., Any] | None:
    """The hook of this name, unless it is still the one that `base` declares."""
    call: Callable[..., Any] = getattr(owner, name)
    return None if type(call) is MethodType and call.__func__ is getattr(base, name) else call
