"""Component, which is behaviour that is attached to a node rather than inherited."""

from __future__ import annotations

from collections.abc import Callable
from types import NoneType
from typing import TYPE_CHECKING, Any, ClassVar

from tussock.draw import Canvas
from tussock.values import hook

from .._clock import IDLE_TIMER
from .._scripts.script import adopt
from .._views.view import View
from .hooks import Hooks
from .system import ComponentSystem
from .time_groups import TimeMode, checked_mode, note_change

if TYPE_CHECKING:
    from .node import Node2D
    from .tree import Tree


class Component(Hooks):
    """A piece of behaviour that is added to a node. Subclass it and override `on_*` hooks.

    In each phase a node's components run in the order added, before the node's own hook. A
    component on a scene or the root is a system: the nodes below find it with `system()`.
    """

    system_class: ClassVar[type[ComponentSystem[Any]] | None] = None
    """The ComponentSystem that steps all of a tree's components of this class together."""
    notifies_subtree: ClassVar[bool] = False
    """Whether the components at and below its node get `on_systems_changed` as it comes or goes."""

    node_ref: Callable[[], Any] = NoneType
    """A weak reference to its node, which gives None with no node. It is quicker than `node`."""
    awake_timer = IDLE_TIMER
    """The game's, while in a running tree. Setting its `requested` is a quicker `stay_awake()`."""

    is_due = False
    """Whether it is in its system's `due`, and has not been removed or paused since."""

    _component_taken = False
    """Whether its system updates it, in the running tree."""
    _component_tree: Tree | None = None
    _component_system: ComponentSystem[Any] | None = None
    _component_number = 0
    _component_time_mode: TimeMode = "scaled"

    @property
    def node(self) -> Node2D:
        """The node that it is on. Reading it while there is none is an error."""
        node: Node2D | None = self.node_ref()
        if node is None:
            raise RuntimeError(
                f"This {type(self).__name__} is on no node. Use its node in on_attach or later, "
                "and keep a reference to the node."
            )
        return node

    @property
    def has_node(self) -> bool:
        """Whether it is on a node, in a running tree or not."""
        return self.node_ref() is not None

    @property
    def in_tree(self) -> bool:
        """Whether it is in a running tree: true in `on_attach`, and false again in `on_detach`."""
        return self._component_tree is not None

    @property
    def time_mode(self) -> TimeMode:
        """Whether its updates obey its node's time scale. "real" ones also run during hit-stop."""
        return self._component_time_mode

    @time_mode.setter
    def time_mode(self, mode: TimeMode) -> None:
        self._component_time_mode = checked_mode(mode)
        if self.in_tree:
            self.node._node_components_retimed = True
            note_change(self.node)

    def stay_awake(self, seconds: float = 0.0) -> None:
        """Keeps a turn-based game ticking, as `Host.stay_awake`. In no tree, it does nothing."""
        self.awake_timer.request(seconds)

    def join_script(self) -> None:
        """Has `on_skip` called if the script that is executing now, if any, is skipped."""
        adopt(self)

    @hook
    def on_skip(self, dt: float) -> bool:
        """Called for each step of a skipped script that it has joined, to advance by `dt` seconds.

        It returns whether it came nearer to an end, so one that loops or is at rest returns False.
        """
        return False

    @hook
    def on_node_set(self) -> None:
        """Called by `add_component`, in a running tree or not, before any other hook."""

    @hook
    def on_attach(self) -> None:
        """Called when it enters a running tree, where systems and siblings can be found."""

    @hook
    def on_detach(self) -> None:
        """Called when it leaves a running tree, alone or with its node."""

    @hook
    def on_child_removed(self, child: Node2D) -> None:
        """Called after a child of its node is removed or freed, in a running tree or not."""

    @hook
    def on_systems_changed(self) -> None:
        """Called in a running tree when a system above it with `notifies_subtree` comes or goes."""

    @hook
    def on_system_added_below(self, system: Component) -> None:
        """Called when a system with `notifies_subtree` is attached to its node or a descendant."""

    @hook
    def on_draw_children(
        self, canvas: Canvas, view: View, draw: Callable[[Canvas, View], None]
    ) -> None:
        """Called to draw its node's children, so that it can draw under or over them all.

        It runs inside the node's own hook of this name, so under a WorldView once for each view.
        It must not move the children.
        """
        draw(canvas, view)

    def reserve_attributes(self) -> None:
        """Makes a component smaller and its attributes quicker, if `__init__` calls this first.

        Python shares the names of a class's attributes only if its instances have them early.
        """
        if not self._component_number:
            self.node_ref, self.awake_timer = NoneType, IDLE_TIMER
            self._component_tree = self._component_system = None
            self._component_number = 0
            self._component_taken = self.signals_muted = False
            if self.system_class:
                self.is_due = False

    def _component_is_on(self, node: Node2D) -> bool:
        return self.node_ref() is node

    def _component_set_system(
        self, system: ComponentSystem[Any] | None, taken: bool = False
    ) -> None:
        if (old := self._component_system) is not system:
            self._component_system = None
            if old is not None:
                old._system_remove(self)
            if system is not None:
                self._component_system = system
                system._system_add(self, taken)
