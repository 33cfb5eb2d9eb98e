"""File writes that happen whole or not at all, and that survive a power cut."""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from os import PathLike
from pathlib import Path

RETRY_PAUSE_SECONDS = 0.005

if sys.platform == "win32":

    def _sync(descriptor: int) -> None:
        os.fsync(descriptor)

    def _rename(source: Path, target: Path) -> None:
        # Windows refuses while anything has the target open, as virus scanners briefly do.
        retry_while_busy(lambda: source.replace(target), PermissionError, seconds=1)

    def sync_folder(folder: Path) -> None:
        """Does nothing: Windows has no such call, and NTFS journals a rename."""

else:
    import fcntl

    def _sync(descriptor: int) -> None:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            # There, fsync stops at the drive's cache. Not every file system can go further.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)

    def _rename(source: Path, target: Path) -> None:
        source.replace(target)

    def sync_folder(folder: Path) -> None:
        """Makes the folder's list of names as durable as the files in it."""
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        finally:
            os.close(descriptor)


def write_atomically(path: str | PathLike[str], content: bytes, *, mode: int = 0o666) -> None:
    """Replaces a file so that it always holds all of the old content or all of the new."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f"{path.name}.tmp")
    draft.unlink(missing_ok=True)
    try:
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        descriptor = os.open(draft, flags, mode)
        try:
            rest = memoryview(content)
            while rest:
                rest = rest[os.write(descriptor, rest) :]
            _sync(descriptor)
        finally:
            os.close(descriptor)
        _rename(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def retry_while_busy(action: Callable[[], object], busy: type[OSError], seconds: float) -> None:
    """Calls `action` until it stops raising `busy`. After about `seconds`, raises OSError."""
    for _ in range(round(seconds / RETRY_PAUSE_SECONDS)):
        with suppress(busy):
            action()
            return
        time.sleep(RETRY_PAUSE_SECONDS)
    raise OSError(errno.EBUSY, "Another program is holding the file")
