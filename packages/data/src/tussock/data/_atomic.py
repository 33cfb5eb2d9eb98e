"""File writes that happen whole or not at all, and that survive a power cut."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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


def write_atomically(path: str | PathLike[str], content: bytes, *, mode: int | None = None) -> None:
    """Replaces a file so that it always holds all of the old content or all of the new.

    It returns once the content is on the disk, and raises OSError. A link stays a link. The file
    keeps its permissions unless `mode` is given. A device or a pipe is simply written to.
    """
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(content)
        return
    with staged_write(path, content, mode=mode) as commit:
        commit()


@contextmanager
def staged_write(
    path: str | PathLike[str], content: bytes, *, mode: int | None = None, locked: bool = False
) -> Iterator[Callable[[], None]]:
    """Writes `content` to a temporary file, and yields a function that renames it over `path`.

    A caller that has `locked` out other writers uses `NAME.tmp`, so that each write clears what a
    killed one left. Any other gets a name of its own.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f"{target.name}.tmp" if locked else f".{os.urandom(8).hex()}.tmp")
    if mode is None and target.exists():
        mode = stat.S_IMODE(target.stat().st_mode)

    def commit() -> None:
        _rename(draft, target)
        sync_folder(target.parent)

    draft.unlink(missing_ok=True)
    try:
        _write_new(draft, content, mode)
        yield commit
    finally:
        with suppress(OSError):
            draft.unlink()


def _write_new(path: Path, content: bytes, mode: int | None) -> None:
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    descriptor = os.open(path, flags, 0o666 if mode is None else mode)
    try:
        rest = memoryview(content)
        while rest:
            rest = rest[os.write(descriptor, rest) :]
        if mode is not None:
            with suppress(OSError):  # Some file systems, such as FAT, have no permissions.
                path.chmod(mode)
        _sync(descriptor)
    finally:
        os.close(descriptor)


def retry_while_busy(action: Callable[[], object], busy: type[OSError], seconds: float) -> None:
    """Calls `action` until it stops raising `busy`. After about `seconds`, raises OSError."""
    for _ in range(round(seconds / RETRY_PAUSE_SECONDS)):
        with suppress(busy):
            action()
            return
        time.sleep(RETRY_PAUSE_SECONDS)
    raise OSError(errno.EBUSY, "Another program is holding the file")
