"""ComponentSystem, which steps all the components of one kind in a single call."""

from __future__ import annotations

from collections.abc import Iterable, ValuesView
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

from tussock.values import hook
from tussock.values.backend import check_hooks

C = TypeVar("C")


class ComponentSystem(Generic[C]):
    """Steps many components together. A Component subclass names one as its `system_class`.

    A tree makes one instance, with no arguments, when it first needs it. In each phase, systems
    run before any node or component does. A node that is run with no tree gets an instance for
    the length of that one `control` or `update` call.

    Components whose time scales differ are in different instances, each with its own `dt`. When
    a scale changes, a component may be removed from one and added to another, between updates.
    """

    order: ClassVar[int] = 0
    """Its place among the systems, from 0 to 255, lowest first. Ties go by which was made first."""
    replaces: ClassVar[tuple[str, ...]] = ()
    """The component's methods and properties whose work it does, starting with `on_update`."""

    _system_key = b""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_hooks(cls)
        if not (isinstance(cls.order, int) and 0 <= cls.order <= 255):
            raise ValueError(
                f"{cls.__name__}.order is a whole number from 0 to 255, not {cls.order!r}."
            )

    def __init__(self) -> None:
        self._system_members: dict[int, C] = {}
        self._system_taken: dict[int, Any] = {}
        self._system_joined: dict[int, Any] = {}
        """Those taken over since the last update began."""
        self._system_due: list[C] | None = None

    @classmethod
    def takes_over(cls, component: C) -> bool:
        """Returns whether the system may update a component, in place of its own `on_update`.

        By default it may if it `replaces` anything, and the component overrides none of that.

        It is asked when the component starts to get updates. Its own `on_update` is still called
        by `node.update`, and where the order of the components on its node would otherwise change.
        """
        system: type = cls
        kind: type = type(component)
        for name in cls.replaces:
            original = getattr(_first_to_name(system, kind), name)
            if isinstance(original, property):
                if getattr(kind, name) is not original:
                    return False
            elif getattr(getattr(component, name), "__func__", None) is not original:
                return False
        return bool(cls.replaces)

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

    def _system_admit(self, keys: Iterable[int]) -> None:
        """Makes due those of these ids that have joined."""
        for key in keys:
            if (component := self._system_joined.pop(key, None)) is not None:
                self._system_taken[key] = component
                component.is_due, self._system_due = True, None


@lru_cache(maxsize=256)
def _first_to_name(system: type, kind: type) -> type:
    """Returns the most basic class of a component that has this `system_class`."""
    bases = reversed(kind.__mro__)
    return next((each for each in bases if getattr(each, "system_class", None) is system), kind)


def is_taken_over(components: Iterable[Any], component: Any) -> bool:
    """Returns whether its system may update one of a node's components, given them all in order.

    Each one before it that has an update must be sure to get that earlier.
    """
    kind = component.system_class
    if not kind.takes_over(component):
        return False
    for each in components:
        if each is component:
            break
        if each._component_taken:
            if each.system_class is not kind and each.system_class.order >= kind.order:
                return False
        elif not hasattr(each.on_update, "__hook__"):
            return False
    return True
