"""SavesSnapshot: lets code run again on the saves as they were, without changing the real ones."""

from __future__ import annotations

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from os import utime
from pathlib import Path
from weakref import WeakSet

from . import _disk as disk

# A SaveFile has no game to ask, so these are the process's. A dry run covers only its own thread.
_snapshots: WeakSet[SavesSnapshot] = WeakSet()
_dry_run: ContextVar[DryRun | None] = ContextVar("dry_run", default=None)
_lock = threading.Lock()

_OldFiles = dict[Path, tuple[bytes, float] | None]
"""By path, a file's content and modification time, or None if it did not exist."""


class SavesSnapshot:
    """Every save as it was when this was made. It keeps a save's content only once that changes."""

    def __init__(self) -> None:
        self._old: _OldFiles = {}
        with _lock:
            _snapshots.add(self)

    @contextmanager
    def dry_run(self) -> Iterator[None]:
        """Makes each SaveFile in the block work on a temporary copy of its old content."""
        run = DryRun(self._old)
        token = _dry_run.set(run)
        try:
            yield
        finally:
            _dry_run.reset(token)
            run.discard()


class DryRun:
    """The temporary copies of one dry run, each made when it is first used."""

    def __init__(self, old: _OldFiles) -> None:
        self._old = old
        self._folders: dict[Path, Path] = {}
        self._copied: set[Path] = set()

    def copy_of(self, save: Path) -> Path:
        folder = self._folder_for(save.parent)
        for path in {save, disk.backup_path(save)} - self._copied:
            if found := self._old[path] if path in self._old else _read(path):
                (folder / path.name).write_bytes(found[0])
                utime(folder / path.name, (found[1], found[1]))
            self._copied.add(path)
        return folder / save.name

    def copy_of_slots(self, folder: Path) -> Path:
        for path in *folder.glob("*.json"), *self._old:
            if path.parent == folder and path.suffix == ".json":
                self.copy_of(path)
        return self._folder_for(folder)

    def discard(self) -> None:
        for copy in self._folders.values():
            shutil.rmtree(copy, ignore_errors=True)

    def _folder_for(self, real: Path) -> Path:
        if real not in self._folders:
            self._folders[real] = Path(tempfile.mkdtemp(prefix="tussock-"))
        return self._folders[real]


def current_dry_run() -> DryRun | None:
    return _dry_run.get()


def before_change(save: Path) -> None:
    """Gives a save's present content to each snapshot that does not have it yet."""
    with _lock:
        if lacking := [each for each in _snapshots if save not in each._old]:
            # A save that cannot be read now cannot be replaced either, and that error is reported.
            with suppress(OSError):
                files = {path: _read(path) for path in (save, disk.backup_path(save))}
                for snapshot in lacking:
                    snapshot._old |= files


def _read(path: Path) -> tuple[bytes, float] | None:
    return (path.read_bytes(), path.stat().st_mtime) if path.is_file() else None
