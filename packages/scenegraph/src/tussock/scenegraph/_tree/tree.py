"""A running tree: it follows nodes as they enter and leave, and runs their hooks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from .._drawing.table import Table
from .failures import Failures
from .hooks import Phased
from .schedule import Schedule

if TYPE_CHECKING:
    from tussock.input import Actions

    from .._players.interception import InterceptHook, Interception
    from .component import Component
    from .node import Node2D

T = TypeVar("T")

# A key is a node's path and one of these, so its hook sorts between components and children.
_COMPONENT, _OWN, _CHILD = b"\x00", b"\x01", b"\x02"
_NUMBER_BYTES = 5
_LEVEL_BYTES = 1 + _NUMBER_BYTES

MAX_DEPTH = 2000
"""The most levels of nodes in a running tree. A node's key grows with its depth."""


def _nothing(argument: object) -> None:
    """Stands in for a hook that was removed while its phase ran."""


class Tree:
    """Adding or freeing a node touches only its own entries."""

    def __init__(self, default_actions: Actions) -> None:
        self.table = Table()
        self.deferred: list[Callable[[], object]] = []
        self.interpolated: dict[int, Callable[[], None]] = {}
        """What else to call before a tick whose result will be drawn interpolated."""
        self.after_entry: list[Callable[[], object]] = []
        """What to call once the whole of the subtree that is entering has had its on_add."""
        self.frame_count = 0
        self.restless = False
        """Set by whatever needs the next tick too: `Host.stay_awake` at the price of a store."""
        self._default_actions = default_actions
        self._systems: tuple[object, ...] = ()
        self._found: dict[type, Any] = {}
        self._unannounced: set[int] = set()
        """Nodes whose entry has not got as far as on_add. They are owed no on_remove."""
        self.interceptors: Schedule[InterceptHook | None] = Schedule(None)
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
        """Frees queued nodes and switches scenes, until that queues nothing more.

        A call that raises does not stop the others.
        """
        failures = Failures()
        # Ctrl+C must still end a call that queues itself for ever.
        while self.deferred and not any(type(each) is KeyboardInterrupt for each in failures):
            calls, self.deferred = self.deferred, []
            for call in calls:
                try:
                    call()
                except BaseException as error:
                    failures.append(error)
        failures.raise_first()

    def provide(self, systems: Iterable[object]) -> None:
        self._systems, self._found = tuple(systems), {}

    def find_system(self, kind: type[T]) -> T | None:
        if kind not in self._found:
            self._found[kind] = next((s for s in self._systems if isinstance(s, kind)), None)
        found: T | None = self._found[kind]
        return found

    def check_depth(self, node: Node2D, parent: Node2D | None) -> None:
        """Raises ValueError if the subtree would reach below MAX_DEPTH under this parent."""
        depth = 1 if parent is None else len(parent._node_key) // _LEVEL_BYTES + 2
        level = node.children if node._node_children else None
        while level:
            depth, level = depth + 1, tuple(child for each in level for child in each.children)
        if depth > MAX_DEPTH:
            raise ValueError(
                f"{node!r} would make the tree {depth:,} nodes deep, and the limit is "
                f"{MAX_DEPTH:,}. Make the links of a long chain siblings."
            )

    def enter(self, node: Node2D, parent: Node2D | None) -> None:
        """Enters a subtree from the top down. A hook that raises does not keep the rest out."""
        if node._node_tree or (parent is not None and not self._holds(parent, node)):
            return
        failures, outer, self.after_entry = Failures(), self.after_entry, []
        self._enter_one(node, parent, failures)
        if node._node_children:
            self._enter_descendants(node, failures)
        calls, self.after_entry = self.after_entry, outer
        for call in calls:
            failures.call(call)
        if failures:
            failures.raise_first()

    def leave(self, top: Node2D, failures: Failures) -> None:
        """Takes a subtree out from the bottom up. What its hooks raise goes into `failures`."""
        if top._node_leaving:
            return
        self._unschedule(top._node_key[:-1])
        top._node_leaving, top._node_running = True, False
        if top._node_children:
            # Stopped together, so that no on_remove can schedule anything under a later sibling.
            for each in top.walk():
                each._node_running = False
            self._leave_descendants(top, failures)
        self._leave_one(top, failures)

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
            try:
                component._component_left()
            finally:
                component.on_detach()

    def review(self, node: Node2D) -> None:
        """Starts or stops a subtree after a pause or a scene switch."""
        waiting = [node]
        while waiting:
            node = waiting.pop()
            parent = node.parent
            running = not (node._node_paused or node._node_covered or node._node_leaving)
            running = running and (parent is None or parent._node_running)
            if running and not node._node_running:
                node._node_running = True
                self._schedule_parts(node, update=True)
                waiting += [child for child in reversed(node.children) if child._node_tree]
            elif node._node_running and not running:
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

    def _holds(self, parent: Node2D, child: Node2D) -> bool:
        link = child._node_parent
        return (
            parent._node_tree is self
            and not parent._node_leaving
            and bool(link and link() is parent)
        )

    def _enter_descendants(self, top: Node2D, failures: Failures) -> None:
        waiting = [(child, top) for child in reversed(top.children)]
        while waiting:
            node, parent = waiting.pop()
            # Any hook may have moved or taken out the nodes that have not had their turn.
            if not node._node_tree and self._holds(parent, node):
                self._enter_one(node, parent, failures)
                if node._node_children:
                    waiting += [(child, node) for child in reversed(node.children)]

    def _enter_one(self, node: Node2D, parent: Node2D | None, failures: Failures) -> None:
        node._node_tree = self
        if node._node_queued:
            self.deferred.append(node._node_free)
        running = not (node._node_paused or node._node_covered)
        if parent is None:
            key = _OWN
        else:
            key = parent._node_key[:-1] + _CHILD + node._node_number.to_bytes(_NUMBER_BYTES) + _OWN
            running = running and parent._node_running
        node._node_key, node._node_running = key, running
        self.table.add(node)
        ready = True
        try:
            node._node_entered()
        except BaseException as error:
            failures.append(error)
            ready = False
        if node._node_running:
            self._schedule(node, node, key)
        if (ready and not node._node_components) or self._attach_all(node, ready, failures):
            try:
                node.on_add()
            except BaseException as error:
                failures.append(error)

    def _attach_all(self, node: Node2D, ready: bool, failures: Failures) -> bool:
        """Returns whether on_add is next: nothing has failed, and the node has stayed put."""
        key = node._node_key
        self._unannounced.add(id(node))
        for component in node.components:
            if component._component_is_on(node):
                ready &= failures.call(self.attach, node, component)
                # An on_attach took the node out, whether or not it put it back somewhere.
                if node._node_tree is not self or node._node_key is not key:
                    return False
        if ready:
            self._unannounced.discard(id(node))
        return ready

    def _leave_descendants(self, top: Node2D, failures: Failures) -> None:
        path = [(top, iter(top.children))]
        while path:
            node, children = path[-1]
            for child in children:
                if child._node_tree and child.parent is node and not child._node_leaving:
                    child._node_leaving = True
                    path.append((child, iter(child.children)))
                    break
            else:
                path.pop()
                if path:
                    self._leave_one(node, failures)

    def _leave_one(self, node: Node2D, failures: Failures) -> None:
        if self._unannounced and id(node) in self._unannounced:
            self._unannounced.remove(id(node))
        else:
            try:
                node.on_remove()
            except BaseException as error:
                failures.append(error)
        for component in node.components if node._node_components else ():
            if component._component_is_on(node):
                failures.call(self.detach, node, component)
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
