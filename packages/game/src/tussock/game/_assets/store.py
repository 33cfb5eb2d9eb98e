"""The cache that a game's assets and all of their groups share."""

from __future__ import annotations

import threading
from pathlib import Path
from weakref import WeakSet, WeakValueDictionary

from tussock.draw import Filter
from tussock.values import SpeakerBackend

from .._speakers import LazySpeaker
from .entry import Entry, Holder, Key, Stamp
from .paths import Folder
from .preload import Preload
from .recent import RecentAssets


class Store:
    """The cached entries, which live as long as something holds them."""

    def __init__(self, folder: Folder, filter: Filter) -> None:
        self.folder, self.filter = folder, filter
        self.hot_reload: bool | None = None
        self.threaded: bool | None = None
        self.holders: WeakSet[Holder] = WeakSet()
        self.preloads: list[Preload] = []
        self.decoder: SpeakerBackend = LazySpeaker()
        self.font_reloads = 0
        self.recent = RecentAssets()
        self._entries: WeakValueDictionary[Key, Entry] = WeakValueDictionary()
        # Never held while a file is read, so that a preload cannot stall the game's thread.
        self._lock = threading.Lock()

    def get(self, key: Key) -> Entry | None:
        with self._lock:
            entry, evicted = self._entries.get(key), self.recent.evicted.pop(key, None)
            if entry is None and evicted and (value := evicted.value()) is not None:
                entry = self._entries[key] = Entry(key, value, evicted.files, evicted.parts)
            return entry

    def add(self, entry: Entry) -> Entry:
        """Caches an entry and returns it or, if another thread was first, that thread's."""
        with self._lock:
            return self._entries.setdefault(entry.key, entry)

    def entries(self) -> list[Entry]:
        with self._lock:
            return list(self._entries.values())

    def watched_files(self) -> list[dict[Path, Stamp]]:
        """Returns, for each asset that a reload could change, the files that it was read from."""
        evicted = self.recent.evicted.copy().values()
        return [*(each.files for each in self.entries()), *(each.files for each in evicted)]

    def recall_evicted(self) -> None:
        """Caches again the evicted assets that the game keeps, so that a reload reaches them."""
        for key in self.recent.evicted.copy():
            if (entry := self.get(key)) and key not in self.recent.uses:
                self.recent.add(key, entry)

    def clear(self) -> None:
        for preload in list(self.preloads):
            preload.cancel()
        for holder in self.holders:
            holder._held.clear()
        self.recent.clear()
