"""Scheduler, which holds the calls of each phase of a tick and makes them in order."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from tussock.input import Actions
from tussock.values import TussockError
from tussock.values.backend import overrides

from .._clock import AwakeTimer
from .._players.interception import InterceptHook, Interception
from .failures import Failures
from .hook_list import HookList
from .hooks import Hooks
from .system import ComponentSystem
from .time_groups import GroupHook, TimeGroup, TimeGroups, in_group
from .ways import SceneSwitcher, Way

UpdateHook: TypeAlias = Callable[[float], object]
ControlHook: TypeAlias = tuple[Callable[[Any], object], Actions | None, Any]
"""An `on_control` hook, the actions that it gets, and its node."""

SYSTEM_KEY, ROOT_PATH = b"\x00", b"\x01"
"""The first byte of every key, by which systems run before the nodes."""

_ON_INTERCEPT, _ON_CONTROL, _ON_UPDATE = Hooks.on_intercept, Hooks.on_control, Hooks.on_update
_ON_LATE_UPDATE = Hooks.on_late_update


def _removed(argument: object) -> None:
    """Takes the place of a hook that was removed."""


class Scheduler:
    """The phases of a tick: intercept, control, update, late update and the sweep.

    Each but the sweep is a flat list of only the hooks that are overridden, sorted by keys that
    put them in tree order.
    """

    def __init__(self, actions: Actions | None, awake: AwakeTimer) -> None:
        self.intercept_hooks: HookList[InterceptHook | None] = HookList(None)
        self.deferred: list[Callable[[], object]] = []
        """The calls that wait for the sweep."""
        self._actions, self._awake = actions, awake
        self.control_hooks: HookList[ControlHook] = HookList((_removed, None, None))
        self.update_hooks: HookList[UpdateHook] = HookList(_removed)
        self.late_update_hooks: HookList[UpdateHook] = HookList(_removed)
        self.groups = TimeGroups()
        self._systems: dict[tuple[type, TimeGroup | None], ComponentSystem[Any]] = {}
        self._kinds: dict[type, int] = {}
        """The classes of system, numbered in the order of their first use."""
        self._systems_made = 0

    def add(
        self,
        key: bytes,
        part: Hooks,
        node: Any,
        input_only: bool = False,
        guard: Callable[..., object] | None = None,
        taken: bool = False,
        group: TimeGroup | None = None,
    ) -> None:
        """Schedules the hooks of a node, or of one of its components.

        A `guard` is called in place of each hook, with that hook and its argument. It is for a
        subtree that is run by hand, all of which gets the same actions. The `on_update` of a
        component that is `taken` over is left to its system. Updates get the `dt` of the `group`.
        """
        # This is `own_hook`, written out because every node that is spawned comes through here.
        call: Any = part.on_intercept
        if getattr(call, "__func__", None) is not _ON_INTERCEPT:
            self.intercept_hooks.add(key, (call, node.input_player))
        if getattr(call := part.on_control, "__func__", None) is not _ON_CONTROL:
            if guard:
                self.control_hooks.add(key, (partial(guard, call), self._actions, node))
            else:
                player = node.input_player
                self.control_hooks.add(
                    key, (call, player.actions if player else self._actions, node)
                )
        if input_only:
            return
        if not taken and getattr(call := part.on_update, "__func__", None) is not _ON_UPDATE:
            if group:
                call = in_group(group, call)
            self.update_hooks.add(key, partial(guard, call) if guard else call)
            self._awake.requested = True
        if type(part).on_late_update is not _ON_LATE_UPDATE:
            call = in_group(group, part.on_late_update)
            self.late_update_hooks.add(key, partial(guard, call) if guard else call)
            self._awake.requested = True

    def remove(self, prefix: bytes, input_only: bool = False) -> None:
        """Drops, at once, the hooks whose keys start with `prefix`."""
        if self.intercept_hooks.entries or self.intercept_hooks.unsettled:
            self.intercept_hooks.remove(prefix)
        if self.control_hooks.entries or self.control_hooks.unsettled:
            self.control_hooks.remove(prefix)
        if not input_only:
            self.update_hooks.remove(prefix)
            if self.late_update_hooks.entries or self.late_update_hooks.unsettled:
                self.late_update_hooks.remove(prefix)

    def system(
        self, kind: type[ComponentSystem[Any]], group: TimeGroup | None = None
    ) -> ComponentSystem[Any]:
        """Returns a group's system of this class, which is made and scheduled on first use."""
        if group and not (overrides(kind, "on_update") or overrides(kind, "on_late_update")):
            group = None
        if (system := self._systems.get((kind, group))) is None:
            system = kind()
            if not hasattr(system, "_system_members"):
                raise TypeError(f"{kind.__name__}.__init__ must call super().__init__().")
            self._systems[kind, group] = system
            self._systems_made += 1
            number = self._kinds.setdefault(kind, len(self._kinds)).to_bytes(4)
            key = SYSTEM_KEY + bytes([kind.order]) + number + self._systems_made.to_bytes(6)
            system._system_key = key
            if overrides(kind, "on_update"):
                self.update_hooks.add(key, in_group(group, system.on_update))
            if overrides(kind, "on_late_update"):
                self.late_update_hooks.add(key, in_group(group, system.on_late_update))
        self._awake.requested = True
        return system

    def release(self, group: TimeGroup | None) -> None:
        """Counts one owner fewer of a group, whose systems go with the last."""
        for kind in self._kinds if group and self.groups.release(group) else ():
            if (system := self._systems.pop((kind, group), None)) is not None:
                self.remove(system._system_key)

    def add_after_system(self, kind: type[ComponentSystem[Any]], call: UpdateHook) -> None:
        """Schedules an update after the systems of this one's `order`, and earlier such calls."""
        number = len(self.update_hooks.entries).to_bytes(4)
        self.update_hooks.add(SYSTEM_KEY + bytes([kind.order, 255]) + number, call)

    def run_intercept(self, interception: Interception, dt: float) -> None:
        hooks = self.intercept_hooks
        try:
            hooks.running = True
            interception.run(hooks.entries, dt)
        finally:
            hooks.settle()

    def run_control(self) -> None:
        hooks = self.control_hooks
        try:
            hooks.running = True
            for call, actions, node in hooks.entries:
                if (result := call(actions)) is not None and isinstance(result, Way):
                    _take_way(node, result)
        finally:
            hooks.running = False
            if hooks.unsettled:
                hooks.settle()

    def run_control_by_mode(
        self, frozen: bool, live: Callable[[Actions | None], Actions | None]
    ) -> None:
        """Runs the control phase during hit-stop or just after it.

        Nodes in real time get the `live` actions, without the presses that were kept for the rest.
        """
        hooks = self.control_hooks
        try:
            hooks.running = True
            for call, actions, node in hooks.entries:
                is_real = node is not None and node._node_group and node._node_group.is_real
                if is_real or not frozen:
                    result = call(live(actions) if is_real else actions)
                    if isinstance(result, Way):
                        _take_way(node, result)
        finally:
            hooks.settle()

    def run_update(self, hooks: HookList[UpdateHook], dt: float, frozen: bool = False) -> None:
        """Runs `update_hooks` or `late_update_hooks`: if `frozen`, only those in real time."""
        for system in self._systems.values():
            if system._system_joined:
                system._system_admit(list(system._system_joined))
        try:
            hooks.running = True
            for call in filter(_is_real, hooks.entries) if frozen else hooks.entries:
                call(dt)
        finally:
            hooks.running = False
            if hooks.unsettled:
                hooks.settle()

    def sweep(self) -> None:
        """Makes the deferred calls, and those that they defer. One that raises stops no other."""
        failures = Failures()
        while self.deferred:
            # Ctrl+C must still end a call that defers itself for ever.
            if failures and any(type(each) is KeyboardInterrupt for each in failures):
                break
            calls, self.deferred = self.deferred, []
            for call in calls:
                try:
                    call()
                except BaseException as error:
                    failures.append(error)
        if failures:
            failures.raise_first()


def _is_real(hook: UpdateHook) -> bool:
    return type(hook) is GroupHook and hook.args[0].is_real


def _take_way(node: Any, way: Way) -> None:
    # A scene's ways out belong to the stack that it is in, and not to one of its own.
    stack = (node if node.parent is None else node.parent).find_system(SceneSwitcher)
    if stack is None:
        raise TussockError(
            f"An on_control of {node!r} returned {way!r}, which would change scene, but the node "
            "is in no SceneStack. Give the Game a SceneStack that starts with it, or return None."
        )
    stack.go(way)
