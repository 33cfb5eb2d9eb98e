"""ComponentSystem, which steps all the components of one kind in a single call."""

from __future__ import annotations

from collections.abc import ValuesView
from typing import Any, Generic, TypeVar

from tussock.values import hook
from tussock.values.backend import check_hooks

C = TypeVar("C")


class ComponentSystem(Generic[C]):
    """Steps many components together. A Component subclass names one as its `system_class`.

    A tree makes one instance, with no arguments, when it first needs it. In each phase, systems
    run before any node or component does. A node that is run with no tree gets an instance for
    the length of that one `control` or `update` call.
    """

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_hooks(cls)

    def __init__(self) -> None:
        self._system_members: dict[int, C] = {}

    @property
    def components(self) -> ValuesView[C]:
        """The components that get updates now, in the order that they were added.

        It is a live view, so copy it for a loop that may add, remove or pause any.
        """
        return self._system_members.values()

    @hook
    def on_component_added(self, component: C) -> None:
        """Called when a component starts to get updates: before its `on_attach`, or on resuming."""

    @hook
    def on_component_removed(self, component: C) -> None:
        """Called when a component stops getting updates: before its `on_detach`, or on a pause."""

    @hook
    def on_update(self, dt: float) -> None:
        """Called once in each tick, to advance the components by `dt` seconds."""

    @hook
    def on_late_update(self, dt: float) -> None:
        """Called once in each tick, after every `on_update`."""

    def _system_add(self, component: C) -> None:
        self._system_members[id(component)] = component
        self.on_component_added(component)

    def _system_remove(self, component: C) -> None:
        del self._system_members[id(component)]
        self.on_component_removed(component)
