"""CollisionWorld: the system that tells colliders when they meet and part."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from .._tree.failures import Failures
from .._tree.node import Node2D
from .index import overlapping_pairs
from .queries import Layers, Queries
from .shapes import overlap

if TYPE_CHECKING:
    from .colliders import Collider


class CollisionWorld(Queries):
    """Put one on a scene. Contacts are found after all have moved, and before nodes are freed.

    Any two layers can touch, unless `pairs` lists the only ones that do. If `layers` lists them
    all, any other name is an error. `cell_size` is the spatial hash's, and is best left to follow
    the colliders' sizes.
    """

    def __init__(
        self,
        *,
        layers: Layers = None,
        pairs: Iterable[tuple[str, str]] | None = None,
        cell_size: float | None = None,
    ) -> None:
        if cell_size is not None and not 0 < cell_size < math.inf:
            raise ValueError(f"cell_size must be positive, not {cell_size}.")
        super().__init__(layers, cell_size)
        self._layer_numbers: dict[str, int] | None = None
        self._allowed = np.array([[False, False], [False, True]])
        """Which groups can touch. Group 0 is for the disabled, and for layers that no pair has."""
        if pairs is not None:
            listed = list(pairs)
            if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in listed):
                raise ValueError(f"pairs is a list such as [('hero', 'coin')], not {listed!r}.")
            names = dict.fromkeys(name for pair in listed for name in pair)
            self._check_layers(names)
            numbers = self._layer_numbers = {name: i for i, name in enumerate(names, 1)}
            self._allowed = np.zeros((len(names) + 1,) * 2, np.bool_)
            for a, b in listed:
                self._allowed[numbers[a], numbers[b]] = self._allowed[numbers[b], numbers[a]] = True
        self._joined = 0
        self._contacts: set[int] = set()
        """Each is the lower serial in the high bits, and the higher in the low."""
        self._bereaved: list[tuple[int, Collider, Node2D | None]] = []
        """Survivors' serials, each with the collider that went and its node, for the listeners."""

    @property
    def colliders(self) -> tuple[Collider, ...]:
        """In the order they joined."""
        if not self._component_attached:
            self._gather()
        return tuple(self._members.values())

    def on_update(self, dt: float) -> None:
        """With no running tree there is no later moment, so contacts are one update late."""
        if tree := self.node._node_tree:
            tree.deferred.append(self._detect)
        else:
            self._gather()
            self._detect()

    def _component_entered(self) -> None:
        for collider in tuple(self._members.values()):
            if not collider._component_attached:
                self._remove(collider)
        self._component_announce()

    def _component_left(self) -> None:
        for collider in tuple(self._members.values()):
            self._remove(collider)
        self._bereaved.clear()
        self._reindex()
        if not self.node._node_leaving:
            self._component_announce()

    def _gather(self) -> None:
        top = self._component_node() if self._component_node else None
        if top is not None and top._node_tree and not top._node_leaving:
            return
        kept = {}
        for node in top.walk() if top is not None and not top._node_tree else ():
            for each in node.components:
                if hasattr(each, "_join_if_nearest"):
                    collider = cast("Collider", each)
                    if collider._join_if_nearest(self):
                        self._check_layers(collider.layer)
                        kept[collider._serial] = collider
        for serial in sorted(self._members.keys() - kept.keys()):
            self._remove(self._members[serial])
        self._loose = kept

    def _add(self, collider: Collider) -> None:
        self._joined += 1
        collider._world, collider._serial = ref(self), self._joined
        collider._last_node = collider._component_node
        collider._touching.clear()
        self._members[self._joined] = self._loose[self._joined] = collider

    def _remove(self, collider: Collider) -> None:
        serial = collider._serial
        collider._world = None
        del self._members[serial]
        self._loose.pop(serial, None)
        if not collider._touching:
            return
        if self._component_attached and not self._bereaved and (tree := self.node._node_tree):
            tree.deferred.append(self._tell_survivors)
        node = collider._last_node() if collider._last_node else None
        for other in collider._touching.values():
            del other._touching[serial]
            self._contacts.remove(min(serial, other._serial) << 32 | max(serial, other._serial))
            self._bereaved.append((other._serial, collider, node))
        collider._touching.clear()

    def _tell_survivors(self) -> None:
        bereaved, self._bereaved, failures = self._bereaved, [], Failures()
        for serial, gone, _ in bereaved:
            if (survivor := self._members.get(serial)) is not None:
                failures.call(survivor.separated.emit, gone)
        failures.raise_first()

    def _detect(self) -> None:
        # First, so that one that left and came back is heard to part before it hits again.
        while self._bereaved:
            self._tell_survivors()
        self._reindex()
        now = set(self._contact_keys().tolist())
        begun, ended = sorted(now - self._contacts), sorted(self._contacts - now)
        # Any listener may free, remove or move anything, so each pair is looked at afresh.
        stirred = False
        for key in begun:
            a, b = self._members.get(key >> 32), self._members.get(key & 0xFFFFFFFF)
            if a is None or b is None or not (a._present() and b._present()):
                continue
            if not stirred or overlap(a._shape(), b._shape()):
                self._contacts.add(key)
                a._touching[b._serial], b._touching[a._serial] = b, a
                stirred |= _tell(a, b, "hit")
        for key in ended:
            if key in self._contacts:
                self._contacts.remove(key)
                a, b = self._members[key >> 32], self._members[key & 0xFFFFFFFF]
                del a._touching[b._serial], b._touching[a._serial]
                _tell(a, b, "separated")

    def _contact_keys(self) -> NDArray[Any]:
        colliders = self._indexed
        if len(colliders) < 2:
            return np.zeros(0, np.int64)
        if (numbers := self._layer_numbers) is None:
            groups = [1 if each.enabled else 0 for each in colliders]
        else:
            groups = [numbers.get(each._layer, 0) if each.enabled else 0 for each in colliders]
        first, second = overlapping_pairs(
            self._shapes, np.array(groups, np.int64), self._allowed, self._cell_size
        )
        if not len(first):
            return first
        owners = np.array([id(each._component_node) for each in colliders], np.uint64)
        keep = owners[first] != owners[second]
        serials = np.fromiter(self._members, np.int64, len(colliders))
        keys: NDArray[Any] = serials[first[keep]] << 32 | serials[second[keep]]
        return keys


def _tell(a: Collider, b: Collider, signal: str) -> bool:
    """Whether either might have a listener. Both hear, even if the first removes the second."""
    first, second = a.__dict__.get(signal), b.__dict__.get(signal)
    if first is None and second is None:
        return False
    nodes = a.node, b.node
    if first:
        first.emit(b)
    if second:
        second.emit(a)
    del nodes
    return True
