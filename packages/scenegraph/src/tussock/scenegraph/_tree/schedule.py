"""A flat list of one phase's hooks, kept in tree order as nodes come and go."""

from bisect import bisect_left
from typing import Generic, TypeVar

Entry = TypeVar("Entry")


class Schedule(Generic[Entry]):
    """Entries sorted by key. A key spells a path through the tree, so a subtree is one slice.

    While `running`, `entries` never changes length: one that is removed becomes `blank`, and one
    that is added waits. `settle` then does what was put off.
    """

    __slots__ = ("_blank", "_blanked", "_keys", "_late", "entries", "running", "unsettled")

    def __init__(self, blank: Entry) -> None:
        self.entries: list[Entry] = []
        self.running = False
        self.unsettled = False
        self._keys: list[bytes] = []
        self._blank = blank
        self._blanked: list[bytes] = []
        self._late: Schedule[Entry] | None = None

    def add(self, key: bytes, entry: Entry) -> None:
        if self.running:
            self._late = self._late or Schedule(self._blank)
            self._late.add(key, entry)
            self.unsettled = True
        elif self._keys and key < self._keys[-1]:
            at = bisect_left(self._keys, key)
            self._keys.insert(at, key)
            self.entries.insert(at, entry)
        else:
            self._keys.append(key)
            self.entries.append(entry)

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
        if self.running:
            self.entries[start:stop] = [self._blank] * (stop - start)
            self._blanked.append(prefix)
            self.unsettled = True
        else:
            del keys[start:stop], self.entries[start:stop]

    def settle(self) -> None:
        late, self._late, self.unsettled = self._late, None, False
        while self._blanked:
            self.remove(self._blanked.pop())
        if late:
            for key, entry in zip(late._keys, late.entries, strict=True):
                self.add(key, entry)
