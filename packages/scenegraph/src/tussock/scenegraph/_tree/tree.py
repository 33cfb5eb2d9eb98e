"""Tree, which follows nodes as they enter and leave a running game, and schedules their hooks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from tussock.input import Actions

from .._clock import IDLE_TIMER, AwakeTimer
from .._drawing.rows import Cover
from .._drawing.table import Table
from .failures import Failures
from .hooks import Hooks, own_hook
from .row_reader import read_row, wrapper_of
from .scheduler import ROOT_PATH, Scheduler
from .static import Statics
from .system import is_taken_over
from .time_groups import TimeGroup, scale_of

if TYPE_CHECKING:
    from .component import Component
    from .node import Node2D

T = TypeVar("T")

# A key is a node's path and one of these, so its hook sorts between components and children.
_COMPONENT, _OWN, _CHILD = b"\x00", b"\x01", b"\x02"
_NUMBER_BYTES = 5
_LEVEL_BYTES = 1 + _NUMBER_BYTES
_ON_STORE_PREVIOUS = Hooks.on_store_previous
_NO_CALLS: tuple[Callable[[], object], ...] = ()

MAX_DEPTH = 2000
"""The most levels of nodes in a running tree. A node's key grows with its depth."""
SAFE_KEY_BYTES = (MAX_DEPTH - 2) * _LEVEL_BYTES
"""A node whose key is shorter than this can take one more level below it."""


class Tree:
    """The state of one running tree. Adding or freeing a node touches only its own entries."""

    def __init__(self, actions: Actions, awake: AwakeTimer) -> None:
        self.awake = awake
        self.scheduler = Scheduler(actions, awake)
        self.table = Table(read_row, wrapper_of)
        self.statics = Statics()
        self.node_count = self.script_count = 0
        self.store_previous: dict[int, Callable[[], None]] = {}
        """The `on_store_previous` hooks, which unlike those of the phases run while paused."""
        self.after_entry = _NO_CALLS
        """What to call once the whole of the subtree that is entering has had its `on_add`."""
        self._systems: tuple[object, ...] = ()
        self._found: dict[type, Any] = {}
        self._before_on_add: set[int] = set()
        """The nodes whose entry has not got as far as `on_add`, and so get no `on_remove`."""
        self._hidden: set[int] = set()
        """The nodes of scenes under an opaque one, which have no rows in the table."""

    def set_systems(self, systems: Iterable[object]) -> None:
        """Sets the objects that `find_system` tries after the components."""
        self._systems, self._found = tuple(systems), {}

    def find_system(self, kind: type[T]) -> T | None:
        if kind not in self._found:
            self._found[kind] = next((s for s in self._systems if isinstance(s, kind)), None)
        found: T | None = self._found[kind]
        return found

    def check_depth(self, node: Node2D, parent: Node2D | None) -> None:
        """Raises ValueError if the subtree would reach below MAX_DEPTH under this parent."""
        depth = 1 if parent is None else len(parent._node_key) // _LEVEL_BYTES + 2
        level = node.children
        while level:
            depth, level = depth + 1, tuple(child for each in level for child in each.children)
        if depth > MAX_DEPTH:
            raise ValueError(
                f"{node!r} would make the tree {depth:,} nodes deep, and the limit is "
                f"{MAX_DEPTH:,}. Make the links of a long chain siblings."
            )

    def enter(self, top: Node2D, parent: Node2D | None) -> None:
        """Enters a subtree from the top down. A hook that raises does not keep the rest out."""
        failures, outer, self.after_entry = Failures(), self.after_entry, _NO_CALLS
        self._enter_one(top, parent, failures)
        waiting = [(child, top) for child in reversed(top.children)] if top._node_children else None
        while waiting:
            node, parent = waiting.pop()
            # Any hook may have moved or taken out the nodes that have not had their turn.
            is_due = parent._node_tree is self and not parent._node_leaving
            if is_due and not node._node_tree and node.parent is parent:
                self._enter_one(node, parent, failures)
                if node._node_children:
                    waiting += [(child, node) for child in reversed(node.children)]
        calls, self.after_entry = self.after_entry, outer
        for call in calls:
            failures.call(call)
        if failures:
            failures.raise_first()

    def leave(self, top: Node2D, failures: Failures) -> None:
        """Takes a subtree out from the bottom up. What its hooks raise goes into `failures`."""
        if top._node_leaving:
            return
        self.scheduler.remove(top._node_key[:-1])
        top._node_leaving, top._node_running = True, False
        if top._node_children:
            # Stopped together, so that no on_remove can schedule anything under a later sibling.
            for each in top.walk():
                each._node_running = False
            self._leave_descendants(top, failures)
        self._leave_one(top, failures)

    def attach(self, node: Node2D, component: Component) -> None:
        if component._component_tree:
            return
        component._component_tree, component.awake_timer = self, self.awake
        if node._node_row or node._node_static:
            _repaint(node, component)
        if type(component).on_store_previous is not _ON_STORE_PREVIOUS:
            self.store_previous[id(component)] = component.on_store_previous
        if node._node_running:
            self._schedule_component(node, component, input_only=False)
            if component.system_class:
                self.sync_system(node, component)
        if component.notifies_subtree:
            _notify_subtree(node)
            _notify_ancestors(node, component)
        component.on_attach()

    def detach(self, node: Node2D, component: Component) -> None:
        if not component._component_tree:
            return
        component._component_tree, component.awake_timer = None, IDLE_TIMER
        component._component_taken = False
        if node._node_row and not node._node_leaving:
            _repaint(node, component)
        if self.store_previous:
            self.store_previous.pop(id(component), None)
        if node._node_running and not node._node_leaving:
            self.scheduler.remove(_key(node, component))
        try:
            if component.system_class:
                component._component_set_system(None)
            if component.notifies_subtree and not node._node_leaving:
                _notify_subtree(node)
        finally:
            component.on_detach()

    def sync_system(self, node: Node2D, component: Component) -> None:
        """Adds a component to its ComponentSystem if it gets updates, or else takes it out."""
        kind = component.system_class if component._component_tree and node._node_running else None
        system = self.scheduler.system(kind, self._group_of(node, component)) if kind else None
        component._component_set_system(system, component._component_taken)

    def sync_running(self, top: Node2D) -> None:
        """Starts or stops a subtree's hooks after a pause or a scene switch."""
        waiting, changed = [top], list["Node2D"]()
        while waiting:
            node = waiting.pop()
            parent = node.parent
            running = not (node._node_paused or node._node_covered or node._node_leaving)
            running = running and (parent is None or parent._node_running)
            if running and not node._node_running:
                node._node_running = True
                self._schedule(node, input_only=False)
                changed.append(node)
                waiting += [child for child in reversed(node.children) if child._node_tree]
            elif node._node_running and not running:
                self.scheduler.remove(node._node_key[:-1])
                for each in node.walk():
                    each._node_running = False
                    changed.append(each)
        for node in changed:
            for component in node.components if node._node_components else ():
                if component.system_class and component._component_is_on(node):
                    self.sync_system(node, component)

    def sync_time(self) -> None:
        """Moves the hooks of the nodes whose time group has changed. No phase may be running."""
        groups, released, moved = self.scheduler.groups, [], list["Node2D"]()
        tops, groups.changed = groups.changed, {}
        for top in tops.values():
            waiting = [top] if top._node_tree is self else []
            while waiting:
                node = waiting.pop()
                before = node._node_group
                released.append(groups.assign(node, node.parent))
                if node._node_group is not before:
                    waiting += reversed(node.children)
                elif not node._node_components_retimed:
                    continue
                if node._node_components_retimed:
                    node._node_components_retimed = False
                if node._node_running:
                    moved.append(node)
        for node in moved:
            if node._node_running:
                self._reschedule(node)
        for group in released:
            self.scheduler.release(group)

    def _reschedule(self, node: Node2D) -> None:
        self.scheduler.remove(node._node_key)
        self.scheduler.remove(node._node_key[:-1] + _COMPONENT)
        self.scheduler.add(node._node_key, node, node, group=node._node_group)
        for each in node.components:
            if each._component_tree:
                taken, group = each._component_taken, self._group_of(node, each)
                self.scheduler.add(_key(node, each), each, node, taken=taken, group=group)
                if each.system_class:
                    self.sync_system(node, each)

    def _group_of(self, node: Node2D, component: Component) -> TimeGroup | None:
        mode = component._component_time_mode
        return node._node_group if mode == "scaled" else self.scheduler.groups.by_mode[mode]

    def sync_input_owner(self, top: Node2D) -> None:
        """Gives a subtree's input hooks their new owner."""
        self.scheduler.remove(top._node_key[:-1], input_only=True)
        for node in top.walk():
            if node._node_running:
                self._schedule(node, input_only=True)

    def sync_cover(self, scene: Node2D) -> None:
        """Follows a change in how a scene is covered."""
        self.sync_running(scene)
        if self._is_hidden(scene) == (id(scene) in self._hidden):
            if scene._node_row:
                self.table.change(scene, scene._node_row, False)
        else:
            self.sync_rows(scene)

    def sync_rows(self, top: Node2D) -> None:
        """Lists a subtree for drawing afresh, after it is hidden, shown or made static."""
        self.table.is_current = False
        nodes = [node for node in top.walk() if node._node_tree]
        for node in nodes:
            self._remove_row(node)
        for node in nodes:
            self._add_row(node, node.parent)

    def _is_hidden(self, node: Node2D) -> bool:
        return node._node_covered is Cover.HIDDEN or id(node.parent) in self._hidden

    def _add_row(self, node: Node2D, parent: Node2D | None) -> None:
        if (node._node_covered or self._hidden) and self._is_hidden(node):
            self._hidden.add(id(node))
        elif node._node_is_static or (parent is not None and parent._node_static):
            self.statics.add(node, parent)
        else:
            self.table.new_nodes[id(node)] = node

    def _remove_row(self, node: Node2D) -> None:
        if node._node_static:
            self.statics.remove(node)
        if row := node._node_row:
            node._node_row = 0
            self.table.remove(row)
        elif self.table.new_nodes.pop(id(node), None) is None:
            self._hidden.discard(id(node))

    def _schedule(self, node: Node2D, input_only: bool) -> None:
        self.scheduler.add(node._node_key, node, node, input_only, group=node._node_group)
        for component in node.components:
            if component._component_tree:
                self._schedule_component(node, component, input_only)

    def _schedule_component(self, node: Node2D, component: Component, input_only: bool) -> None:
        if component.system_class and not input_only:
            component._component_taken = is_taken_over(node.components, component)
        key, taken = _key(node, component), component._component_taken
        group = self._group_of(node, component)
        self.scheduler.add(key, component, node, input_only, None, taken, group)

    def _enter_one(self, node: Node2D, parent: Node2D | None, failures: Failures) -> None:
        node._node_tree = self
        if node._node_queued:
            self.scheduler.deferred.append(node._node_free)
        running = not (node._node_paused or node._node_covered)
        if parent is None:
            key = ROOT_PATH + _OWN
        else:
            key = parent._node_key[:-1] + _CHILD + node._node_number.to_bytes(_NUMBER_BYTES) + _OWN
            running = running and parent._node_running
        node._node_key, node._node_running = key, running
        self.node_count += 1
        if node._node_is_timed:
            self.scheduler.groups.assign(node, parent)
        elif parent is not None:
            node._node_group = parent._node_group
        self._add_row(node, parent)
        if type(node).on_store_previous is not _ON_STORE_PREVIOUS:
            self.store_previous[id(node)] = node.on_store_previous
        ready = not node._node_unloaded or failures.call(node._node_load)
        if node._node_running:
            self.scheduler.add(key, node, node, False, None, False, node._node_group)
        if (ready and not node._node_components) or self._attach_all(node, ready, failures):
            try:
                node.on_add()
            except BaseException as error:
                failures.append(error)

    def _attach_all(self, node: Node2D, ready: bool, failures: Failures) -> bool:
        """Returns whether `on_add` is next: nothing has failed, and the node is where it was."""
        key = node._node_key
        self._before_on_add.add(id(node))
        for component in node.components:
            if component.node_ref() is node:
                try:
                    self.attach(node, component)
                except BaseException as error:
                    failures.append(error)
                    ready = False
                # An on_attach took the node out, whether or not it put it back somewhere.
                if node._node_tree is not self or node._node_key is not key:
                    return False
        if ready:
            self._before_on_add.discard(id(node))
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
        if self._before_on_add and id(node) in self._before_on_add:
            self._before_on_add.remove(id(node))
        else:
            try:
                node.on_remove()
            except BaseException as error:
                failures.append(error)
        for component in node.components if node._node_components else ():
            if component.node_ref() is node:
                try:
                    self.detach(node, component)
                except BaseException as error:
                    failures.append(error)
        if self.store_previous:
            self.store_previous.pop(id(node), None)
        self._remove_row(node)
        if node._node_group:
            node._node_group = None
            if own := node._node_own_group:
                node._node_own_group = None
                self.scheduler.release(own)
        self.node_count -= 1
        node._node_tree, node._node_leaving = None, False


@contextmanager
def scheduled_by_hand(top: Node2D, actions: Actions | None) -> Iterator[Scheduler]:
    """Gives a scheduler of a subtree's own, for one call of `control` or `update`.

    No tree tells it of changes, so each hook is first checked to be still there and not paused.
    For that, a component that is taken over gets its own `on_update`, in its system's turn.
    """
    scheduler, waiting, joined = Scheduler(actions, AwakeTimer()), [(top, 1.0)], []
    try:
        while waiting:
            node, scale = waiting.pop()
            if node._node_paused or node._node_covered:
                continue
            if node._node_is_timed and actions is None:
                scale = scale_of(node) * (scale if node._node_time_mode == "scaled" else 1.0)
            components = node.components
            for part in components:
                own_scale = scale if part._component_time_mode == "scaled" else 1.0
                guard = partial(_call_if_due, top, node, part, own_scale)
                if kind := part.system_class:
                    joined.append((part, part.is_due))
                    part._component_set_system(scheduler.system(kind))
                    if not node._node_running:
                        part._component_taken = is_taken_over(components, part)
                    if part._component_taken:
                        scheduler.add_after_system(kind, partial(guard, part.on_update))
                scheduler.add(ROOT_PATH, part, node, False, guard, part._component_taken)
            guard = partial(_call_if_due, top, node, node, scale)
            scheduler.add(ROOT_PATH, node, node, False, guard)
            waiting += [(child, scale) for child in reversed(node.children)]
        yield scheduler
    finally:
        for component, was_due in joined:
            if tree := component._component_tree:
                tree.sync_system(component.node, component)
                if was_due and (system := component._component_system):
                    system._system_admit([id(component)])  # Its turn in this tick may be to come.
            else:
                component._component_taken = False
                component._component_set_system(None)


def _call_if_due(
    top: Node2D, node: Node2D, part: Any, scale: float, call: Callable[[Any], object], argument: Any
) -> object:
    each = node if part is node or part._component_is_on(node) else None
    while each is not None and not (each._node_paused or each._node_covered):
        if each is top:
            return call(argument if scale == 1 else argument * scale)
        each = each.parent
    return None


def _repaint(node: Node2D, component: Component) -> None:
    wraps = not hasattr(component.on_draw_children, "__hook__")
    if wraps or own_hook(component, "on_draw"):
        node._node_rewrite(reorder=wraps, resized=True)


def _notify_ancestors(node: Node2D | None, system: Component) -> None:
    while node is not None:
        for component in node.components:
            if component._component_tree and component is not system:
                component.on_system_added_below(system)
        node = node.parent


def _notify_subtree(top: Node2D) -> None:
    for node in top.walk():
        for component in node.components if node._node_components else ():
            if component._component_tree:
                component.on_systems_changed()


def _key(node: Node2D, component: Component) -> bytes:
    return node._node_key[:-1] + _COMPONENT + component._component_number.to_bytes(_NUMBER_BYTES)
