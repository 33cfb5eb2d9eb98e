"""Contacts, which tells colliders when they meet and part."""

from __future__ import annotations

from collections import deque
from functools import cache

import numpy as np

from tussock.values import Signal

from ..._tree.node import Node2D
from .broadphase import Broadphase
from .collider import Collider
from .convex import any_overlap
from .pairs import Column, overlapping_pairs


class Contacts:
    """The pairs of a world's colliders that overlap. With `pairs`, only those layers can."""

    def __init__(self, broadphase: Broadphase, pairs: list[tuple[str, str]] | None) -> None:
        self.removals: deque[tuple[int, Collider, Node2D | None]] = deque()
        """The `separated` signals that removed colliders owe: the serial of the one that stays,
        the one that went, and its node, which is kept alive for the listeners."""
        self._broadphase = broadphase
        self._keys: set[int] = set()
        """Each is the lower serial in the high bits, and the higher in the low."""
        self._found: set[int] = set()
        self._found_at = 0
        """The revision of the broadphase for which the keys that overlap were last found."""
        self._groups: dict[str, int] | None = None
        self._allowed = np.array([[False, False], [False, True]])
        """Which groups can touch. Group 0 is for the disabled, and for layers that no pair has."""
        if pairs is not None:
            names = dict.fromkeys(name for pair in pairs for name in pair)
            groups = self._groups = {name: i for i, name in enumerate(names, 1)}
            self._allowed = np.zeros((len(names) + 1,) * 2, np.bool_)
            for a, b in pairs:
                self._allowed[groups[a], groups[b]] = self._allowed[groups[b], groups[a]] = True

    def remove(self, collider: Collider) -> None:
        """Ends a collider's contacts, and adds their signals to `removals`."""
        serial, node = collider._serial, collider._last_node()
        for other in collider._touching.values():
            del other._touching[serial]
            self._keys.remove(min(serial, other._serial) << 32 | max(serial, other._serial))
            self.removals.append((other._serial, collider, node))
        collider._touching.clear()

    def emit_removals(self) -> None:
        while self.removals:
            serial, removed, _node = self.removals.popleft()
            if (other := self._broadphase.members.get(serial)) is not None:
                other.separated.emit(removed)

    def update(self) -> None:
        """Finds the contacts, and emits `hit` and `separated` for those that changed."""
        members = self._broadphase.members
        self._broadphase.rebuild()
        if self._found_at != self._broadphase.revision:
            self._found, self._found_at = self._find(), self._broadphase.revision
        if (now := self._found) == self._keys:
            return
        begun, ended = sorted(now - self._keys), sorted(self._keys - now)
        # Any listener may free, remove or move anything, so each pair is looked at afresh.
        may_have_moved = False
        for key in begun:
            a, b = members.get(key >> 32), members.get(key & 0xFFFFFFFF)
            if a is None or b is None or not (a._takes_part(None) and b._takes_part(None)):
                continue
            if not may_have_moved or a.overlaps(b):
                self._keys.add(key)
                a._touching[b._serial], b._touching[a._serial] = b, a
                may_have_moved |= _emit_both(a, b, a._hit, b._hit)
        for key in ended:
            if key in self._keys:
                self._keys.remove(key)
                a, b = members[key >> 32], members[key & 0xFFFFFFFF]
                del a._touching[b._serial], b._touching[a._serial]
                _emit_both(a, b, a._separated, b._separated)

    def _find(self) -> set[int]:
        broadphase, colliders = self._broadphase, self._broadphase.indexed
        if len(colliders) < 2:
            return set()
        if (numbers := self._groups) is None:
            groups = [1 if each._enabled else 0 for each in colliders]
        else:
            groups = [numbers.get(each._layer, 0) if each._enabled else 0 for each in colliders]
        first, second = overlapping_pairs(
            broadphase.shapes, np.array(groups, np.int64), self._allowed, broadphase.cell_size
        )
        if not len(first):
            return set()
        serials = np.fromiter(broadphase.node_ids, np.int64, len(colliders))
        nodes = np.fromiter(broadphase.node_ids.values(), np.uint64, len(colliders))
        is_hit = nodes[first] != nodes[second]
        if (is_outlined := broadphase.is_outlined).any():
            unsure = is_hit & (is_outlined[first] | is_outlined[second])
            if (pieces := broadphase.pieces) is not None:
                held = unsure & pieces.holds(first, second)
                is_hit[held] = pieces.overlap(first[held], second[held])
                unsure &= ~held
            is_hit[unsure] = _really_overlap(colliders, first[unsure], second[unsure])
        keys = (serials[first] << 32 | serials[second])[is_hit]
        return set(keys.tolist())


def _really_overlap(colliders: list[Collider], first: Column, second: Column) -> list[bool]:
    """Returns which of the pairs whose bounds overlap do so in their true shapes."""
    pieces = cache(lambda number: colliders[number].world_pieces())
    pairs = zip(first.tolist(), second.tolist(), strict=True)
    return [
        (colliders[a].is_simple and colliders[b].is_simple) or any_overlap(pieces(a), pieces(b))
        for a, b in pairs
    ]


def _emit_both(
    a: Collider, b: Collider, first: Signal[Collider] | None, second: Signal[Collider] | None
) -> bool:
    """Returns whether either may have a listener. Both hear, even if one removes the other."""
    if first is None and second is None:
        return False
    nodes = a.node, b.node
    if first:
        first.emit(b)
    if second:
        second.emit(a)
    del nodes
    return True
