"""What stays beside a save when it is replaced: its good copy, and the files kept aside."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from . import _disk as disk
from ._envelope import load

MAX_CONFLICTS = 20
"""Two copies of a game that save in turn would otherwise fill the disk."""


class Verdict(NamedTuple):
    """What a game makes of a file's content."""

    opens: bool
    older_version: int | None = None


def replace_save(
    path: Path,
    old: bytes | None,
    new: bytes,
    judge: Callable[[Path, bytes], Verdict],
    *,
    seen: bool,
) -> None:
    """Puts `new` in the place of `old`, and leaves a good copy beside it. Hold the lock.

    Only a save that opens becomes the good copy. Anything else is kept aside, and so is a save
    that the writer has not `seen`.
    """
    backup = disk.backup_path(path)
    verdict = None if old is None else judge(path, old)
    if old is not None and verdict and verdict.opens:
        if not (_keep_if_unusual(path, old, verdict) or seen):
            keep_conflict(path, old)
        disk.write_locked(backup, old)
        disk.write_locked(path, new)
        return
    spare = load(backup)
    spare_verdict = Verdict(False) if spare is None else judge(backup, spare)
    if old is not None and verdict:
        _keep_if_unusual(path, old, verdict)
    if spare is not None and old is None:
        # The save was removed by hand. Its copy is of another playthrough than the new one.
        disk.keep_aside(path, "removed", spare)
        backup.unlink()
    elif spare is not None:
        _keep_if_unusual(path, spare, spare_verdict)
    disk.write_locked(path, new)
    if old is None or not spare_verdict.opens:
        disk.write_locked(backup, new)


def keep_conflict(path: Path, content: bytes) -> None:
    """Keeps aside what another copy of the game has saved. Hold the lock."""
    disk.keep_aside(path, "conflict", content, latest=MAX_CONFLICTS)


def _keep_if_unusual(path: Path, content: bytes, verdict: Verdict) -> bool:
    if verdict.older_version:
        disk.keep_aside(path, f"v{verdict.older_version}", content)
    elif not verdict.opens:
        disk.keep_aside(path, "damaged", content)
    return bool(verdict.older_version) or not verdict.opens
