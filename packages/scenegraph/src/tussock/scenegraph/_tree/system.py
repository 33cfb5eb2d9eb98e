"""ComponentSystem, which steps all the components of one kind in a single call."""

from __future__ import annotations

from collections.abc import Iterable, ValuesView
from typing import Any, ClassVar, Generic, TypeVar

from tussock.values import hook
from tussock.values.backend import check_hooks

C = TypeVar("C")


class ComponentSystem(Generic[C]):
    """Steps many components together. A Component subclass names one as its `system_class`.

    A tree makes one instance, with no arguments, when it first needs it. In each phase, systems
    run before any node or component does. A node that is run with no tree gets an instance for
    the length of that one `control` or `update` call.
    """

    order: ClassVar[int] = 0
    """Its place among the systems, from 0 to 255, lowest first. Ties go by which was made first."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_hooks(cls)

    def __init__(self) -> None:
        self._system_members: dict[int, C] = {}
        self._system_taken: dict[int, Any] = {}
        self._system_joined: dict[int, Any] = {}
        """Those taken over since the last update began."""
        self._system_due: list[C] | None = None

    @classmethod
    def takes_over(cls, component: C) -> bool:
        """Returns whether the system may update a component, in place of its own `on_update`.

        It is asked when the component starts to get updates. One that follows a component which is
        updated later than this system keeps its place, so that the order on a node never changes.
        """
        return False

    @property
    def components(self) -> ValuesView[C]:
        """The components that get updates now, in the order that they were added.

        It is a live view, so copy it for a loop that may add, remove or pause any.
        """
        return self._system_members.values()

    @property
    def due(self) -> list[C]:
        """The components that it has taken over and should update in this tick.

        It is a new list after any has come or gone. In a loop, skip one whose `is_due` has become
        false.
        """
        if self._system_due is None:
            self._system_due = list(self._system_taken.values())
        return self._system_due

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

    def _system_add(self, component: C, taken: bool) -> None:
        self._system_members[id(component)] = component
        if taken:
            self._system_joined[id(component)] = component
        self.on_component_added(component)

    def _system_remove(self, component: Any) -> None:
        del self._system_members[id(component)]
        if self._system_taken.pop(id(component), None) is not None:
            component.is_due, self._system_due = False, None
        else:
            self._system_joined.pop(id(component), None)
        self.on_component_removed(component)

    def _system_admit(self) -> None:
        for component in self._system_joined.values():
            component.is_due = True
        self._system_taken |= self._system_joined
        self._system_joined, self._system_due = {}, None


def is_taken_over(components: Iterable[Any], component: object) -> bool:
    """Returns whether a system updates one of a node's components, given them all in order."""
    order = 0
    for each in components:
        kind = each.system_class
        taken = kind is not None and kind.order >= order and kind.takes_over(each)
        if each is component:
            return bool(taken)
        if taken:
            order = kind.order
        elif not hasattr(each.on_update, "__hook__"):
            break
    return False
