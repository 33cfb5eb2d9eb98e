"""The cache that a game's assets and all of their groups share."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar
from weakref import WeakSet, WeakValueDictionary

from tussock.draw import Filter
from tussock.values import SpeakerBackend

from .._speakers import LazySpeaker
from .paths import Folder

if TYPE_CHECKING:
    from .manager import Assets
    from .preload import Preload

T = TypeVar("T")

Loader: TypeAlias = Callable[["Assets", Path], T]
"""Makes an asset from a file. What it loads through the Assets that it is given are its parts."""

Stamp: TypeAlias = tuple[int, int, int] | None


def stamp_of(file: Path) -> Stamp:
    """Differs whenever the file was written or replaced. None if it is not there."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class Key(NamedTuple):
    loader: Loader[Any]
    path: str
    """Not a Path, as Windows compares those whatever their letter case."""


@dataclass(eq=False)
class Entry:
    """One asset. It is cached for exactly as long as a group, or an asset made of it, holds it."""

    key: Key
    value: Any
    files: dict[Path, Stamp]
    """What it was read from, as each was just before."""
    parts: dict[Hashable, Entry]
    former: WeakValueDictionary[int, Any] = field(default_factory=WeakValueDictionary)
    """The values that a reload has replaced, by id, while anything still uses them."""


class Store:
    def __init__(self, folder: Folder, filter: Filter) -> None:
        self.folder, self.filter = folder, filter
        self.hot_reload: bool | None = None
        self.threaded: bool | None = None
        self.holders: WeakSet[Assets] = WeakSet()
        self.preloads: list[Preload] = []
        self.decoder: SpeakerBackend = LazySpeaker()
        self._entries: WeakValueDictionary[Key, Entry] = WeakValueDictionary()
        # Never held while a file is read, so that a preload cannot stall the game's thread.
        self._lock = threading.Lock()

    def get(self, key: Key) -> Entry | None:
        with self._lock:
            return self._entries.get(key)

    def add(self, entry: Entry) -> Entry:
        """If two threads loaded the same file, both get the entry of the first to finish."""
        with self._lock:
            return self._entries.setdefault(entry.key, entry)

    def entries(self) -> list[Entry]:
        with self._lock:
            return list(self._entries.values())
