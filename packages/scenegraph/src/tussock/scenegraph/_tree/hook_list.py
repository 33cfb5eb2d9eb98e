"""HookList, which keeps one phase's hooks in tree order as nodes come and go."""

from bisect import bisect_left
from itertools import compress, repeat
from operator import is_not
from typing import Generic, TypeVar

Entry = TypeVar("Entry")


class HookList(Generic[Entry]):
    """Entries sorted by key. A key spells a path through the tree, so a subtree is one slice.

    A removed entry becomes `blank`, and one that is added while `running` waits, so `entries`
    never shifts under a loop. `settle` adds those, and drops the blanks once there are many.
    """

    __slots__ = ("_blank", "_blanks", "_keys", "_late", "entries", "running", "unsettled")

    def __init__(self, blank: Entry) -> None:
        self.entries: list[Entry] = []
        self.running = False
        self.unsettled = False
        self._keys: list[bytes] = []
        self._blank = blank
        self._blanks = 0
        self._late: HookList[Entry] | None = None

    def add(self, key: bytes, entry: Entry) -> None:
        target = self
        if self.running:
            target = self._late = self._late or HookList(self._blank)
            self.unsettled = True
        keys = target._keys
        if keys and key < keys[-1]:
            at = bisect_left(keys, key)
            keys.insert(at, key)
            target.entries.insert(at, entry)
        else:
            keys.append(key)
            target.entries.append(entry)

    def remove(self, prefix: bytes) -> None:
        """Removes every entry whose key starts with `prefix`."""
        if self._late:
            self._late.remove(prefix)
        keys = self._keys
        start = bisect_left(keys, prefix)
        if start == len(keys) or not keys[start].startswith(prefix):
            return
        stop = start + 1
        if stop < len(keys) and keys[stop].startswith(prefix):
            stop = bisect_left(keys, prefix + b"\xff", stop)
            self.entries[start:stop] = [self._blank] * (stop - start)
        else:
            self.entries[start] = self._blank
        self._blanks += stop - start
        self.unsettled = True

    def settle(self) -> None:
        """Ends a run: adds the entries that waited, and drops the blanks if there are many."""
        late, self._late, self.unsettled, self.running = self._late, None, False, False
        if self._blanks * 10 > len(self.entries):
            kept = list(map(is_not, self.entries, repeat(self._blank)))
            self.entries = list(compress(self.entries, kept))
            self._keys, self._blanks = list(compress(self._keys, kept)), 0
        if late:
            if not late._blanks and self._keys and late._keys[0] >= self._keys[-1]:
                self._keys += late._keys
                self.entries += late.entries
                return
            for key, entry in zip(late._keys, late.entries, strict=True):
                if entry is not self._blank:
                    self.add(key, entry)
