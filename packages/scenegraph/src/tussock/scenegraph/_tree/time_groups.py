"""The groups of a tree's nodes that share a time scale, and so get the same `dt`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from inspect import getattr_static
from itertools import islice
from numbers import Real
from typing import Any, Literal, TypeAlias, get_args

from tussock.values import UnknownNameError

from .._clock import checked_scale

TimeMode: TypeAlias = Literal["scaled", "unscaled", "real"]
"""Whether something obeys the time scales above it and hit-stop, only hit-stop, or neither."""

TIME_MODES = get_args(TimeMode)
MAX_MOVED_NODES = 32
"""A larger subtree keeps a group of its own when its scale changes, rather than join another."""


class TimeGroup:
    """The nodes whose `dt` is that of `parent` times `scale`. A parent of None is the game."""

    __slots__ = ("dt", "is_real", "owners", "parent", "scale")

    def __init__(self, parent: TimeGroup | None, scale: float, is_real: bool = False) -> None:
        self.parent, self.scale, self.dt = parent, scale, 0.0
        self.is_real: bool = parent.is_real if parent else is_real
        """Whether it runs during hit-stop."""
        self.owners = 0
        """How many nodes are in it by their own `time_scale`, and not by an ancestor's."""


class GroupHook(partial[object]):
    """An update hook that is called with its group's `dt`, in place of the game's."""


def _call(group: TimeGroup, hook: Callable[[float], object], dt: float) -> None:
    hook(group.dt)


def in_group(group: TimeGroup | None, hook: Callable[[float], object]) -> Callable[[float], object]:
    return GroupHook(_call, group, hook) if group else hook


class TimeGroups:
    """The groups of one tree. The nodes that just follow the game's clock are in none.

    Nodes with equal scales share a group, so that they stay one crowd. A group with one owner is
    changed in place, so that tweening a scale moves no hook.
    """

    def __init__(self) -> None:
        self._unscaled, self._real = TimeGroup(None, 1.0), TimeGroup(None, 1.0, is_real=True)
        self.by_mode = {"unscaled": self._unscaled, "real": self._real}
        self.changed: dict[int, Any] = {}
        """The nodes whose scale or mode has been set since the last update began."""
        self._groups: dict[TimeGroup, None] = {}
        """Each comes after its parent."""
        self._shared: dict[tuple[TimeGroup | None, float], TimeGroup] = {}
        self._game_dt = 0.0

    def set_dt(self, real_dt: float, game_dt: float) -> None:
        self._game_dt = game_dt
        self._unscaled.dt = self._real.dt = real_dt
        for group in self._groups:
            group.dt = (group.parent.dt if group.parent else game_dt) * group.scale

    def assign(self, node: Any, parent: Any) -> TimeGroup | None:
        """Sets a node's group. Returns the one that it owned, which the caller must `release`."""
        above = self.by_mode.get(node._node_time_mode) or (parent._node_group if parent else None)
        old: TimeGroup | None = node._node_own_group
        scale = scale_of(node)
        own = self._shared.get((above, scale)) if scale != 1 else None
        is_sole_owner = old is not None and old.owners == 1 and old.parent is above
        if old and is_sole_owner and ((scale != 1 and not own) or _is_large(node)):
            self._unshare(old)
            own, old.scale = old, scale
        elif scale != 1 and not own:
            own = TimeGroup(above, scale)
            own.dt = (above.dt if above else self._game_dt) * scale
            self._groups[own] = None
        if own:
            own.owners += 1
            self._shared.setdefault((above, scale), own)
        if own is not old:
            node._node_own_group = own
        node._node_group = own or above
        return old

    def release(self, group: TimeGroup) -> bool:
        """Counts one owner fewer, and returns whether that was the last."""
        group.owners -= 1
        if not group.owners:
            self._unshare(group)
            del self._groups[group]
        return not group.owners

    def _unshare(self, group: TimeGroup) -> None:
        if self._shared.get((group.parent, group.scale)) is group:
            del self._shared[group.parent, group.scale]


def _is_large(node: Any) -> bool:
    return next(islice(node.walk(), MAX_MOVED_NODES, None), None) is not None


def scale_of(node: Any) -> float:
    """Returns a node's own scale. What is no number is the game's own use of that name."""
    scale = node._node_time_scale
    return float(scale) if isinstance(scale, float | int | Real) else 1.0


def set_scale(node: Any, scale: Any) -> None:
    if isinstance(scale, float | int | Real):
        checked_scale(scale)
    node._node_time_scale = scale
    note_change(node)


class _ClassScale(property):
    """The `time_scale` of a class that gives it a number, which the class itself still shows."""

    def __get__(self, node: Any, owner: Any = None) -> Any:
        return (owner if node is None else node)._node_time_scale


def adopt_class_scale(cls: Any) -> None:
    """Makes a number in a class's body the scale that its nodes start with."""
    if isinstance(scale := getattr_static(cls, "time_scale"), float | int | Real):
        checked_scale(scale)
        cls._node_time_scale, cls._node_is_timed = scale, True
        cls.time_scale = _ClassScale(fset=set_scale)


def checked_mode(mode: TimeMode) -> TimeMode:
    if mode not in TIME_MODES:
        raise UnknownNameError("time mode", str(mode), TIME_MODES)
    return mode


def note_change(node: Any) -> None:
    node._node_is_timed = True
    if tree := getattr(node, "_node_tree", None):
        tree.scheduler.groups.changed[id(node)] = node
