"""Entry: one cached asset, with the files and the other assets that it was made from."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from tussock.draw import Image

from . import loaders

if TYPE_CHECKING:
    from .manager import Assets

T = TypeVar("T")

_SOUND_BYTES_A_SECOND = 48_000 * 2 * 4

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
    """One asset. It is cached for as long as a group, a use or an asset made of it holds it."""

    key: Key
    value: Any
    files: dict[Path, Stamp]
    """What it was read from, as each was just before."""
    parts: dict[Hashable, Entry]
    former: WeakValueDictionary[int, Any] = field(default_factory=WeakValueDictionary)
    """The values that a reload has replaced, by id, while anything still uses them."""

    @cached_property
    def size(self) -> int:
        """An estimate of the bytes that it takes, less those of its parts."""
        if self.key.loader is loaders.sound:
            return int(self.value.duration * _SOUND_BYTES_A_SECOND)
        if self.key.loader in (loaders.song, loaders.linear_image):
            return 0
        if isinstance(self.value, Image):
            return self.value.width * self.value.height * 4
        return sum(stamp[1] for stamp in self.files.values() if stamp)


def with_parts(entries: Iterable[Entry]) -> set[Entry]:
    """The entries, their parts, and the parts of those."""
    found, waiting = set(), list(entries)
    while waiting:
        if (entry := waiting.pop()) not in found:
            found.add(entry)
            waiting += entry.parts.values()
    return found
