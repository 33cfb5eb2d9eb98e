"""Replaces a save, and keeps its good copy and any file that must not be lost."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from . import _disk as disk
from ._envelope import load

MAX_CONFLICTS = 20
"""The conflicts that are kept. Two games that save in turn would otherwise fill the disk."""


class Inspection(NamedTuple):
    """Whether a file opens as this game's save, and its version if that is an older one."""

    opens: bool
    older_version: int | None = None


def replace_save(
    path: Path,
    old: bytes | None,
    new: bytes,
    inspect: Callable[[Path, bytes], Inspection],
    *,
    seen: bool,
) -> None:
    """Puts `new` in the place of `old`, and leaves a good copy beside it. Hold the lock.

    Only a save that opens becomes the good copy. Anything else is kept aside, and so is a save
    that the writer has not `seen`.
    """
    backup = disk.backup_path(path)
    inspection = None if old is None else inspect(path, old)
    if old is not None and inspection and inspection.opens:
        if not (_keep_if_unusual(path, old, inspection) or seen):
            keep_conflict(path, old)
        disk.write_locked(backup, old)
        disk.write_locked(path, new)
        return
    backup_content = load(backup)
    backup_inspection = (
        Inspection(False) if backup_content is None else inspect(backup, backup_content)
    )
    if old is not None and inspection:
        _keep_if_unusual(path, old, inspection)
    if backup_content is not None and old is None:
        # The save was removed by hand. Its copy is of another playthrough than the new one.
        disk.keep_aside(path, "removed", backup_content)
        backup.unlink()
    elif backup_content is not None:
        _keep_if_unusual(path, backup_content, backup_inspection)
    disk.write_locked(path, new)
    if old is None or not backup_inspection.opens:
        disk.write_locked(backup, new)


def keep_conflict(path: Path, content: bytes) -> None:
    """Keeps aside what another copy of the game has saved. Hold the lock."""
    disk.keep_aside(path, "conflict", content, latest=MAX_CONFLICTS)


def _keep_if_unusual(path: Path, content: bytes, inspection: Inspection) -> bool:
    if inspection.older_version:
        disk.keep_aside(path, f"v{inspection.older_version}", content)
    elif not inspection.opens:
        disk.keep_aside(path, "damaged", content)
    return bool(inspection.older_version) or not inspection.opens
