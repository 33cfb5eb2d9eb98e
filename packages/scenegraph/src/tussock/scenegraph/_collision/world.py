"""CollisionWorld: the system that tells colliders when they meet and part."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from .._tree.node import Node2D
from .queries import Queries

if TYPE_CHECKING:
    from .colliders import Collider


class CollisionWorld(Queries):
    """Put one on a scene. Contacts are found after all have moved, and before nodes are freed.

    Any two layers can touch, unless `pairs` lists the only ones that do. `cell_size` is the
    spatial hash's, and is best left to follow the colliders' sizes.
    """

    def __init__(
        self, *, pairs: Iterable[tuple[str, str]] | None = None, cell_size: float | None = None
    ) -> None:
        if cell_size is not None and not 0 < cell_size < math.inf:
            raise ValueError(f"cell_size must be positive, not {cell_size}.")
        super().__init__(cell_size)
        self._layer_numbers: dict[str, int] | None = None
        if pairs is not None:
            listed = list(pairs)
            if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in listed):
                raise ValueError(f"pairs is a list such as [('hero', 'coin')], not {listed!r}.")
            names = dict.fromkeys(name for pair in listed for name in pair)
            numbers = self._layer_numbers = {name: i for i, name in enumerate(names, 1)}
            self._allowed = np.zeros((len(names) + 1,) * 2, np.bool_)
            for a, b in listed:
                self._allowed[numbers[a], numbers[b]] = self._allowed[numbers[b], numbers[a]] = True
        self._joined = 0
        self._contacts: set[int] = set()
        """Each is the lower serial in the high bits, and the higher in the low."""
        self._bereaved: list[tuple[Collider, Collider, Node2D]] = []
        """Survivors, each with the collider that went and its node, kept for the listeners."""

    @property
    def colliders(self) -> tuple[Collider, ...]:
        return tuple(self._members.values())

    def on_attach(self) -> None:
        """Takes in the colliders that were there first."""
        for node in self.node.walk():
            for each in node.components if node._node_tree else ():
                each._component_systems_changed()

    def on_detach(self) -> None:
        for collider in self.colliders:
            self._remove(collider)
        self._bereaved.clear()
        self._reindex()

    def on_update(self, dt: float) -> None:
        if tree := self.node._node_tree:
            tree.deferred.append(self._detect)

    def _add(self, collider: Collider) -> None:
        self._joined += 1
        collider._world, collider._serial = ref(self), self._joined
        self._members[self._joined] = self._loose[self._joined] = collider

    def _remove(self, collider: Collider) -> None:
        serial = collider._serial
        collider._world = None
        del self._members[serial]
        self._loose.pop(serial, None)
        for other in collider._touching.values():
            del other._touching[serial]
            self._contacts.remove(min(serial, other._serial) << 32 | max(serial, other._serial))
            self._bereaved.append((other, collider, collider.node))
        collider._touching.clear()

    def _detect(self) -> None:
        self._reindex()
        now = set(self._contact_keys().tolist())
        begun, ended = sorted(now - self._contacts), sorted(self._contacts - now)
        # Any listener may free or remove anything, so each pair is looked up afresh.
        for key in begun:
            a, b = self._members.get(key >> 32), self._members.get(key & 0xFFFFFFFF)
            if a and b and a._present() and b._present():
                self._contacts.add(key)
                a._touching[b._serial], b._touching[a._serial] = b, a
                _tell(a, b, "hit")
        for key in ended:
            if key in self._contacts:
                self._contacts.remove(key)
                a, b = self._members[key >> 32], self._members[key & 0xFFFFFFFF]
                del a._touching[b._serial], b._touching[a._serial]
                _tell(a, b, "separated")
        bereaved, self._bereaved = self._bereaved, []
        for survivor, gone, _ in bereaved:
            if survivor._world:
                survivor.separated.emit(gone)

    def _contact_keys(self) -> NDArray[Any]:
        colliders = self._indexed
        first, second = self._index.pairs()
        if not len(first):
            return first
        wanted = np.array([each.enabled for each in colliders], np.bool_)
        keep = wanted[first] & wanted[second]
        if (numbers := self._layer_numbers) is not None:
            layers = np.array([numbers.get(each.layer, 0) for each in colliders])
            keep &= self._allowed[layers[first], layers[second]]
        owners = np.array([id(each._component_node) for each in colliders], np.uint64)
        keep &= owners[first] != owners[second]
        serials = np.fromiter(self._members, np.int64, len(colliders))
        keys: NDArray[Any] = serials[first[keep]] << 32 | serials[second[keep]]
        return keys


def _tell(a: Collider, b: Collider, signal: str) -> None:
    """Both hear, even if the first one's listener removes the second."""
    nodes = a.node, b.node
    for listener, other in ((a, b), (b, a)):
        if made := listener.__dict__.get(signal):
            made.emit(other)
    del nodes
