"""Reports which saves a process uses, so that a recording can hold them as they were."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from . import _disk as disk

MAX_EARLY_READS = 200
MAX_EARLY_BYTES = 8 << 20


class SaveUse(NamedTuple):
    """A save that is about to be read, written or deleted."""

    named: Path
    """Where the game says that it is."""
    actual: Path
    """Where it is, which differs in a sandbox."""
    in_storage: bool
    """Whether it is a slot or the settings."""


EarlyReads: TypeAlias = dict[Path, tuple[bytes | None, bytes | None]]
"""The content of each save and of its good copy, or None, by the path that the game named."""

# These are the process's, as a game can read a save on import, before there is an App to tell.
_listeners: list[Callable[[SaveUse], None]] = []
_early: EarlyReads = {}


def report(use: SaveUse, *, reading: bool) -> None:
    """Tells the running games of a use. With none, it keeps a first read for the next game."""
    for listener in list(_listeners):
        listener(use)
    if _listeners or not reading or use.in_storage or use.named in _early:
        return
    room = MAX_EARLY_BYTES - sum(len(each or b"") for pair in [*_early.values()] for each in pair)
    if len(_early) < MAX_EARLY_READS:
        with suppress(OSError):
            save = read_limited(use.actual, room)
            _early[use.named] = (
                save,
                read_limited(disk.backup_path(use.actual), room - len(save or b"")),
            )


@contextmanager
def listening_to_saves(listener: Callable[[SaveUse], None]) -> Iterator[None]:
    """Calls `listener` before each use of a save, for the length of a `with` block."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def take_early_reads() -> EarlyReads:
    """Returns the saves that were read while no game was running, and forgets them."""
    reads = dict(_early)
    _early.clear()
    return reads


def read_limited(path: Path, max_bytes: int) -> bytes | None:
    """Returns a file's bytes, or None if it is absent. Raises OSError, also if it is too large."""
    if not path.is_file():
        return None
    if path.stat().st_size > max_bytes:
        raise OSError(f"{path} is too large to keep.")
    return path.read_bytes()
