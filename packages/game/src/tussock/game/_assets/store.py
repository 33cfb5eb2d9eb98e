"""The cache that a game's assets and all of their groups share."""

from __future__ import annotations

import threading
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakSet, WeakValueDictionary, ref

from tussock.draw import Filter
from tussock.values import SpeakerBackend

from .._speakers import LazySpeaker
from .entry import Entry, Key, Stamp
from .paths import Folder
from .recent import Recent

if TYPE_CHECKING:
    from .manager import Assets
    from .preload import Preload


class _Retired(NamedTuple):
    """An asset that the cache has let go of, and that something else may still have."""

    value: ref[Any]
    files: dict[Path, Stamp]
    parts: dict[Hashable, Entry]


class Store:
    def __init__(self, folder: Folder, filter: Filter) -> None:
        self.folder, self.filter = folder, filter
        self.hot_reload: bool | None = None
        self.threaded: bool | None = None
        self.holders: WeakSet[Assets] = WeakSet()
        self.preloads: list[Preload] = []
        self.decoder: SpeakerBackend = LazySpeaker()
        self.recent = Recent()
        self._retired: dict[Key, _Retired] = {}
        self._entries: WeakValueDictionary[Key, Entry] = WeakValueDictionary()
        # Never held while a file is read, so that a preload cannot stall the game's thread.
        self._lock = threading.Lock()

    def get(self, key: Key) -> Entry | None:
        with self._lock:
            entry, retired = self._entries.get(key), self._retired.pop(key, None)
            if entry is None and retired and (value := retired.value()) is not None:
                entry = self._entries[key] = Entry(key, value, retired.files, retired.parts)
            return entry

    def add(self, entry: Entry) -> Entry:
        """If two threads loaded the same file, both get the entry of the first to finish."""
        with self._lock:
            return self._entries.setdefault(entry.key, entry)

    def entries(self) -> list[Entry]:
        with self._lock:
            return list(self._entries.values())

    def retire(self, entry: Entry) -> None:
        """Remembers an asset for as long as the game keeps it, so that a path gives one object."""
        retired, key = self._retired, entry.key
        with suppress(TypeError):  # Text, a dict and the like cannot be watched.
            value = ref(entry.value, lambda _: retired.pop(key, None))
            retired[key] = _Retired(value, entry.files, entry.parts)

    @property
    def has_retired(self) -> bool:
        return bool(self._retired)

    def watched_files(self) -> list[dict[Path, Stamp]]:
        """What each asset that a reload could change was read from."""
        retired = self._retired.copy().values()
        return [*(each.files for each in self.entries()), *(each.files for each in retired)]

    def recall_retired(self) -> None:
        """Caches again all that the game still keeps, so that a reload reaches it."""
        for key in self._retired.copy():
            if (entry := self.get(key)) and key not in self.recent.uses:
                self.recent.add(key, entry)

    def clear(self) -> None:
        for preload in list(self.preloads):
            preload.cancel()
        for holder in self.holders:
            holder._held.clear()
        self.recent.clear()
        self._retired.clear()
