"""A running tree: it follows nodes as they enter and leave, and runs their hooks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from .._drawing.table import Table
from .hooks import Phased
from .schedule import Schedule

if TYPE_CHECKING:
    from .._input.actions import Actions
    from .._input.interception import Interception, Interceptor
    from .component import Component
    from .node import Node2D

T = TypeVar("T")

# A key is a node's path and one of these, so its hook sorts between components and children.
_COMPONENT, _OWN, _CHILD = b"\x00", b"\x01", b"\x02"
_NUMBER_BYTES = 5


def _nothing(argument: object) -> None:
    """Stands in for a hook that was removed while its phase ran."""


class Tree:
    """Adding or freeing a node touches only its own entries."""

    def __init__(self, default_actions: Actions) -> None:
        self.table = Table()
        self.deferred: list[Callable[[], object]] = []
        self.interpolated: dict[int, Callable[[], None]] = {}
        """What else to call before a tick whose result will be drawn interpolated."""
        self.frame_count = 0
        self.restless = False
        """Set by whatever needs the next tick too: `Host.stay_awake` at the price of a store."""
        self._default_actions = default_actions
        self._systems: tuple[object, ...] = ()
        self._found: dict[type, Any] = {}
        self._unannounced: set[int] = set()
        """Nodes whose entry has not got as far as on_add. They are owed no on_remove."""
        self.interceptors: Schedule[Interceptor | None] = Schedule(None)
        self._control: Schedule[tuple[Callable[[Any], object], Any]] = Schedule((_nothing, None))
        self._update: Schedule[Callable[[float], object]] = Schedule(_nothing)

    def intercept(self, interception: Interception, dt: float) -> None:
        hooks = self.interceptors
        try:
            hooks.running = True
            interception.run(hooks.entries, dt)
        finally:
            hooks.running = False
            if hooks.unsettled:
                hooks.settle()

    def tick(self, dt: float) -> None:
        """Control, update, then the sweep."""
        control, update = self._control, self._update
        try:
            control.running = True
            for hook, actions in control.entries:
                hook(actions)
        finally:
            control.running = False
            if control.unsettled:
                control.settle()
        try:
            update.running = True
            for call in update.entries:
                call(dt)
        finally:
            update.running = False
            if update.unsettled:
                update.settle()
        if self.deferred:
            self.sweep()

    def sweep(self) -> None:
        """Frees queued nodes and switches scenes, until that queues nothing more."""
        while self.deferred:
            calls, self.deferred = self.deferred, []
            for call in calls:
                call()

    def provide(self, systems: Iterable[object]) -> None:
        self._systems, self._found = tuple(systems), {}

    def find_system(self, kind: type[T]) -> T | None:
        if kind not in self._found:
            self._found[kind] = next((s for s in self._systems if isinstance(s, kind)), None)
        found: T | None = self._found[kind]
        return found

    def enter(self, node: Node2D, parent: Node2D | None) -> None:
        node._node_tree = self
        if node._node_queued:
            self.deferred.append(node._node_free)
        running = not (node._node_paused or node._node_covered)
        if parent is None:
            node._node_key = _OWN
        else:
            number = node._node_number.to_bytes(_NUMBER_BYTES)
            node._node_key = parent._node_key[:-1] + _CHILD + number + _OWN
            running = running and parent._node_running
        node._node_running = running
        self.table.add(node)
        try:
            node._node_entered()
        except BaseException:
            self._unannounced.add(id(node))
            raise
        if running:
            self._schedule(node, node, node._node_key)
        if node._node_components and not self._attach_all(node):
            return
        node.on_add()
        if node._node_children:
            for child in node.children:
                # Any hook may take out the node, or the children that have not had their turn.
                if node._node_tree is self and not child._node_tree and child.parent is node:
                    self.enter(child, node)

    def leave(self, node: Node2D) -> None:
        self._unschedule(node._node_key[:-1])
        if node._node_children:
            # Stopped together, so that no on_remove can schedule anything under a later sibling.
            for each in node.walk():
                each._node_running = False
        self._leave(node)

    def attach(self, node: Node2D, component: Component) -> None:
        if not component._component_attached:
            component._component_attached = True
            if node._node_running:
                self._schedule(node, component, _key(node, component))
            self.table.change(node, True)
            component._component_entered()
            component.on_attach()

    def detach(self, node: Node2D, component: Component) -> None:
        if component._component_attached:
            component._component_attached = False
            if node._node_running and not node._node_leaving:
                self._unschedule(_key(node, component))
            self.table.change(node, True)
            component._component_left()
            component.on_detach()

    def review(self, node: Node2D) -> None:
        """Starts or stops a subtree after a pause or a scene switch."""
        parent = node.parent
        running = not (node._node_paused or node._node_covered or node._node_leaving)
        running = running and (parent is None or parent._node_running)
        if running == node._node_running:
            return
        if running:
            node._node_running = True
            self._schedule_parts(node, update=True)
            for child in node.children:
                if child._node_tree:
                    self.review(child)
        else:
            self._unschedule(node._node_key[:-1])
            for each in node.walk():
                each._node_running = False

    def reroute(self, node: Node2D) -> None:
        """Gives a subtree's input hooks their new owner."""
        self.interceptors.remove(node._node_key[:-1])
        self._control.remove(node._node_key[:-1])
        for each in node.walk():
            if each._node_running:
                self._schedule_parts(each, update=False)

    def _attach_all(self, node: Node2D) -> bool:
        """False if an on_attach took the node out, whether or not it put it back somewhere."""
        key = node._node_key
        self._unannounced.add(id(node))
        for component in node.components:
            if component._component_is_on(node):
                self.attach(node, component)
                if node._node_tree is not self or node._node_key is not key:
                    return False
        self._unannounced.discard(id(node))
        return True

    def _leave(self, node: Node2D) -> None:
        if node._node_leaving:
            return
        node._node_leaving, node._node_running = True, False
        try:
            if node._node_children:
                for child in node.children:
                    if child._node_tree and child.parent is node:
                        self._leave(child)
            if self._unannounced and id(node) in self._unannounced:
                self._unannounced.remove(id(node))
            else:
                node.on_remove()
            if node._node_components:
                for component in node.components:
                    if component._component_is_on(node):
                        self.detach(node, component)
        finally:
            self.table.remove(node)
            node._node_tree, node._node_leaving = None, False

    def _unschedule(self, prefix: bytes) -> None:
        if self._control.entries or self._control.unsettled:
            self._control.remove(prefix)
        if self.interceptors.entries or self.interceptors.unsettled:
            self.interceptors.remove(prefix)
        self._update.remove(prefix)

    def _schedule_parts(self, node: Node2D, *, update: bool) -> None:
        self._schedule(node, node, node._node_key, update)
        for component in node.components:
            if component._component_attached:
                self._schedule(node, component, _key(node, component), update)

    def _schedule(self, node: Node2D, part: Any, key: bytes, update: bool = True) -> None:
        # `own_hook`, spelt out because every node that is spawned comes through here.
        if getattr(call := part.on_intercept, "__func__", None) is not Phased.on_intercept:
            self.interceptors.add(key, (call, node._node_player()))
        if getattr(call := part.on_control, "__func__", None) is not Phased.on_control:
            owner = node._node_player()
            actions = owner.actions if owner else self._default_actions
            self._control.add(key, (call, actions))
        if update and getattr(call := part.on_update, "__func__", None) is not Phased.on_update:
            self.restless = True
            self._update.add(key, call)


def _key(node: Node2D, component: Component) -> bytes:
    return node._node_key[:-1] + _COMPONENT + component._component_number.to_bytes(_NUMBER_BYTES)
