"""The hooks that nodes and components share."""

from __future__ import annotations

from collections.abc import Callable
from inspect import isdatadescriptor
from typing import Any, ClassVar

from tussock.draw import Canvas
from tussock.input import Actions
from tussock.values import WeakListener, hook
from tussock.values.backend import check_hooks

from .._gizmos import Gizmos
from .._players.offer import Offer
from .._views.view import View
from .guesses import OVERRIDABLE
from .inheritance import keep_engine_hooks
from .ways import Way


class Hooks(WeakListener):
    """The base of Node2D and Component. No hook needs `super()`, and an unused phase is free."""

    __slots__ = ()

    replaceable_hooks: ClassVar[tuple[str, ...]] = ()
    """The hooks for which a game's override replaces the engine's own, and is not added to it."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_hooks(cls)
        _check_attributes(cls)
        keep_engine_hooks(cls, cls.replaceable_hooks)

    @hook
    def on_intercept(self, offer: Offer) -> None:
        """Called first in each tick, to take input before it becomes actions, as a menu does.

        These hooks run in reverse tree order. With no `input_owner`, it is called for each seated
        player.
        """

    @hook
    def on_control(self, actions: Actions) -> Way | None:
        """Called in each tick with the owning player's actions, before any `on_update`.

        It may return a move or an edge's name, for the SceneStack above the node to take.
        """

    @hook
    def on_update(self, dt: float) -> None:
        """Called in each tick, to advance by `dt` seconds."""

    @hook
    def on_late_update(self, dt: float) -> None:
        """Called in each tick after every `on_update`, to follow what the others have done."""

    @hook
    def on_store_previous(self) -> None:
        """Called before a tick that will be drawn interpolated, even while the node is paused.

        Copy the values that `on_draw` blends by `view.interpolation`, and change nothing else:
        which ticks are interpolated depends on the frame rate.
        """

    @hook
    def on_teleported(self) -> None:
        """Called in a running tree after `teleport` has moved the node or one of its ancestors."""

    @hook
    def on_draw(self, canvas: Canvas, view: View) -> None:
        """Called to draw with the node at (0, 0), once for each view. It must change nothing."""

    @hook
    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Called to offer channels to the debug view, with the node at (0, 0).

        It must change nothing. It is called only while that view is in use, so never in a release
        build.
        """

    @hook
    def on_assets_reloaded(self) -> None:
        """Called in development after a changed file is read again, to redo what depends on it."""


def own_hook(owner: Hooks, name: str) -> Callable[..., Any] | None:
    """Returns the shared hook of this name, or None if it is not overridden."""
    call: Callable[..., Any] = getattr(owner, name)
    return None if getattr(call, "__func__", None) is getattr(Hooks, name) else call


def _check_attributes(cls: type) -> None:
    """A class's own `z = 5` or `def scale` would hide the engine's, and silently do nothing."""
    for base in cls.__mro__[1:]:
        if not base.__module__.startswith("tussock.scenegraph._"):
            continue
        for name, member in vars(base).items():
            if name.startswith("_") or name in OVERRIDABLE or not isdatadescriptor(member):
                continue
            found = next(vars(each)[name] for each in cls.__mro__ if name in vars(each))
            if not isdatadescriptor(found):
                raise TypeError(
                    f"{cls.__name__}.{name} hides the engine's attribute of that name. "
                    f"Set self.{name} in __init__, or choose another name."
                )
