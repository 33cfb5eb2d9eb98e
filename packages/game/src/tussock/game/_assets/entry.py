"""Entry: one cached asset, with the files and the other assets that it was made from."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias
from weakref import WeakValueDictionary

from tussock.draw import Image, SpriteSheet

from . import loaders

_SOUND_BYTES_PER_SECOND = 48_000 * 2 * 4

Stamp: TypeAlias = tuple[int, int, int] | None


def stamp_of(file: Path) -> Stamp:
    """Returns a value that changes whenever the file does, or None if it is not there."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class Key(NamedTuple):
    loader: Callable[[Any, Path], Any]
    path: str
    """The file. It is not a Path, as Windows compares those whatever their letter case."""


@dataclass(eq=False)
class Entry:
    """One asset. It is cached for as long as a group, a use or an asset made of it holds it."""

    key: Key
    value: Any
    files: dict[Path, Stamp]
    """The files that it was read from, with the stamp that each had just before."""
    parts: dict[Hashable, Entry]

    @cached_property
    def former(self) -> WeakValueDictionary[int, Any]:
        """The values that a reload has replaced, by id, while anything still uses them."""
        return WeakValueDictionary()

    @cached_property
    def size(self) -> int:
        """An estimate of the bytes that it takes, less those of its parts."""
        if self.key.loader is loaders.sound:
            return int(self.value.duration * _SOUND_BYTES_PER_SECOND)
        if self.key.loader in (loaders.song, loaders.linear_image):
            return 0
        if isinstance(self.value, Image):
            return self.value.width * self.value.height * 4
        stored = sum(stamp[1] for stamp in self.files.values() if stamp)
        if isinstance(self.value, SpriteSheet):
            pages = {getattr(each.value, "texture", None) for each in self.parts.values()}
            painted = {frame.texture for frame in self.value.frames} - pages
            return stored + sum(each.width * each.height * 4 for each in painted)
        return stored


class Holder(Protocol):
    """Assets or a group, which keep the entries that they were asked for in the cache."""

    _held: dict[Hashable, Entry]

    def _fetch(self, loader: Any, path: str) -> Entry: ...


def with_parts(entries: Iterable[Entry]) -> set[Entry]:
    """Returns the entries, their parts, and the parts of those."""
    found, waiting = set(), list(entries)
    while waiting:
        if (entry := waiting.pop()) not in found:
            found.add(entry)
            waiting += entry.parts.values()
    return found
