"""Holds the assets that were given by path, while they are in use and for a while after.

What it holds follows from the ticks, the draws and the tree, and never from the collector.
"""

from __future__ import annotations

import gc
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from weakref import ref

from tussock.draw import Image
from tussock.scenegraph import Node2D

from .entry import Entry, Key, Stamp, with_parts

MAX_IDLE_SECONDS = 60.0
MAX_IDLE_BYTES = 32 << 20
"""Unused assets are kept, latest first, until they come to this."""
SECONDS_BETWEEN_SWEEPS = 2.0

_LoanKey: TypeAlias = tuple[int, object]
"""A node's id and a loader."""


@dataclass(eq=False, slots=True)
class Use:
    """An asset, and the game time at which it was last in use."""

    entry: Entry
    at: float
    was_reloaded: bool
    """Whether it was wanted again soon after it had to make room. It then waits its full time."""
    borrowers: dict[_LoanKey, None] = field(default_factory=dict)
    """The nodes that have asked for it, in that order. Some may have finished with it."""


_Loan: TypeAlias = "tuple[ref[Node2D], float, tuple[Use, ...]]"
"""A node, the latest time at which it asked for one kind of asset, and what it asked for then."""


class Evicted(NamedTuple):
    """An asset that has left the cache, and that the game may still hold."""

    value: ref[Any]
    files: dict[Path, Stamp]
    parts: dict[Hashable, Entry]


class RecentAssets:
    """The assets that nodes, the canvas and the speaker have asked for by path."""

    def __init__(self) -> None:
        self.uses: dict[Hashable, Use] = {}
        self.drawn: set[Use] = set()
        """What the latest draw asked for."""
        self.evicted: dict[Key, Evicted] = {}
        self.now = 0.0
        self._loans: dict[_LoanKey, _Loan] = {}
        self._dropped_at: dict[Key, float] = {}
        self._dropped_bytes = 0
        self._due, self._has_grown = SECONDS_BETWEEN_SWEEPS, False

    def add(self, asked: Hashable, entry: Entry) -> Use:
        use = self.uses[asked] = Use(entry, self.now, entry.key in self._dropped_at)
        self._has_grown = True
        return use

    def lend(self, use: Use, node: Node2D) -> None:
        """Marks an asset as in use until the node leaves the tree, or asks for another instead."""
        key = id(node), use.entry.key.loader
        use.borrowers.pop(key, None)  # A dead node with the same id must not decide its place.
        use.borrowers[key] = None
        if (loan := self._loans.get(key)) and loan[0]() is node:
            weak, at, uses = loan
            if use in uses:
                return
            if at == self.now:
                self._loans[key] = weak, at, (*uses, use)
                return
            for former in uses:
                former.at = self.now
        self._loans[key] = ref(node), self.now, (use,)

    def clear(self) -> None:
        for each in self.uses, self.drawn, self._loans, self._dropped_at, self.evicted:
            each.clear()

    def advance(self, dt: float) -> None:
        """Counts a tick, and evicts unused assets now and then, and after anything was loaded."""
        self.now += dt
        if not (self.uses and (self._has_grown or self.now >= self._due)):
            return
        self._sweep()
        # A scene that has left is a cycle, which Python may not look at for hours. The collection
        # only gives memory back, and waits for a tick that a load has made slow already.
        if self._has_grown and self._dropped_bytes > MAX_IDLE_BYTES:
            self._dropped_bytes = 0
            if self.evicted and gc.isenabled():
                gc.collect()
        self._due, self._has_grown = self.now + SECONDS_BETWEEN_SWEEPS, False

    def _sweep(self) -> None:
        active = self.drawn.union(filter(self._is_borrowed, self.uses.values()))
        oldest = self.now - MAX_IDLE_SECONDS
        for use in active:
            use.at = self.now
        self._dropped_at = {key: at for key, at in self._dropped_at.items() if at >= oldest}
        if not (idle := [use for use in self.uses.values() if use not in active]):
            return
        counted, room = with_parts(use.entry for use in active), MAX_IDLE_BYTES
        dropped: set[Use] = set()
        # All that fell idle at one moment stays or goes as one, so a large level can be restarted.
        for at, group in groupby(sorted(idle, key=_at, reverse=True), _at):
            uses, has_room = list(group), room > 0
            for use in uses:
                entries = with_parts([use.entry])
                size = sum(each.size for each in entries - counted)
                counted |= entries
                if (at >= oldest and (has_room or use.was_reloaded)) or _is_modified(entries):
                    room -= size
                    continue
                dropped.add(use)
                self._evict(use.entry)
                self._dropped_bytes += size
                if at >= oldest:
                    self._dropped_at[use.entry.key] = self.now
        if dropped:
            self.uses = {asked: use for asked, use in self.uses.items() if use not in dropped}

    def _evict(self, entry: Entry) -> None:
        """Remembers an asset for as long as the game keeps it, so that a path gives one object."""
        evicted, key = self.evicted, entry.key
        with suppress(TypeError):  # Text, a dict and the like have no weak references.
            value = ref(entry.value, lambda _: evicted.pop(key, None))
            evicted[key] = Evicted(value, entry.files, entry.parts)

    def _is_borrowed(self, use: Use) -> bool:
        """Returns whether a node uses the asset. It stops at the first, so a crowd costs little."""
        while use.borrowers:
            key, _ = use.borrowers.popitem()
            if (loan := self._loans.get(key)) and use in loan[2]:
                if (node := loan[0]()) is not None and node.in_tree:
                    use.borrowers[key] = None
                    return True
                del self._loans[key]
        return False


_at = attrgetter("at")


def _is_modified(entries: Iterable[Entry]) -> bool:
    """Returns whether the game has written to one of the images, which must then stay."""
    return any(isinstance(each.value, Image) and each.value.texture.revision for each in entries)
