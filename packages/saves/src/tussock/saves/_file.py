"""SaveFile: one save, with a good copy of it to fall back on."""

from __future__ import annotations

import gc
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import blake2b
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar, overload

from tussock.data import DataError, from_data, to_data
from tussock.data.backend import sync_folder

from . import _disk as disk
from . import _journal as journal
from ._copies import Inspection, keep_conflict, replace_save
from ._envelope import Envelope, load, pack, unpack
from ._errors import SaveDamagedError, SaveError, SaveTooNewError
from ._migrations import Migrations, check_migrations, migrate
from ._sandbox import save_to_use
from ._snapshot import before_change, current_dry_run

T = TypeVar("T")
D = TypeVar("D")

PathSource: TypeAlias = str | PathLike[str] | Callable[[], Path]

_UNSET: Any = object()

# For a SaveFile that is made anew for each write, and so has seen nothing itself.
_seen_by_process: dict[Path, bytes] = {}

_log = logging.getLogger("tussock.saves")


@dataclass(frozen=True)
class Recovery:
    """A record that a read found the save damaged, and returned its last good copy instead."""

    problem: str
    """What was wrong with the save."""
    kept_as: Path
    """The path at which the damaged file is now."""
    saved_at: datetime | None
    """The time at which the good copy was written, in UTC, if it is known."""


class _Opened(NamedTuple):
    value: Any
    saved_at: datetime | None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Puts off garbage collections, which would search a large save's parts many times over."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class SaveFile(Generic[T]):
    """A save in a JSON file, which holds a `kind`: a dataclass, or by default a dict.

    `migrations[n]` is given the plain data of version n, and returns that of version n + 1. `path`
    may be a function, for a place that is not known yet. Nothing is touched until used.
    """

    _in_storage: ClassVar[bool] = False

    @overload
    def __init__(
        self: SaveFile[dict[str, Any]],
        path: PathSource,
        *,
        version: int = 1,
        migrations: Migrations | None = None,
    ) -> None: ...
    @overload
    def __init__(
        self,
        path: PathSource,
        kind: type[T],
        *,
        version: int = 1,
        migrations: Migrations | None = None,
    ) -> None: ...
    def __init__(
        self,
        path: PathSource,
        kind: Any = dict,
        *,
        version: int = 1,
        migrations: Migrations | None = None,
    ) -> None:
        self._migrations = dict(migrations or {})
        check_migrations(self._migrations, version)
        self._source = path if callable(path) else Path(path).expanduser().absolute()
        self._kind, self._version = kind, version
        self._last_written = b""
        self._seen: dict[Path, bytes] = {}
        """By path, the digest of what was last read or written there."""
        self._seen_by_others = _seen_by_process
        self.recovery: Recovery | None = None
        """A Recovery if the latest `read` fell back to the last good copy, or else None."""

    @property
    def path(self) -> Path:
        """The save's path. In a test or a replay, it may be that of a copy of the player's save."""
        path = self._named_path()
        with _as_save_error(path, "copied"):
            return path if self._in_storage else save_to_use(path)

    def exists(self) -> bool:
        """Whether there is a save, even one that is damaged or too new."""
        return _exists(self._use(reading=True))

    @overload
    def read(self) -> T: ...
    @overload
    def read(self, default: D) -> T | D: ...
    def read(self, default: Any = _UNSET) -> Any:
        """Returns the saved value, migrated. With no save, it returns `default` or a new `kind()`.

        A damaged save gives the last good copy and sets `recovery`, or else raises
        SaveDamagedError. Also raises SaveTooNewError, and SaveError if it cannot be read now.
        """
        self.recovery, path = None, self._use(reading=True)
        self._remember(path, content := load(path))
        if content is None:
            return self._new() if default is _UNSET else default
        try:
            return self._open(path, content).value
        except SaveDamagedError as error:
            problem, line = error.problem, error.line
        return self._recover(path, content, problem, line)

    def write(self, value: T) -> None:
        """Stores a value. After any failure or crash, the old save or the new one is there.

        A save that another copy of the game wrote, and this one has not read, is kept aside. Raises
        DataError if it would not read back the same, SaveTooNewError rather than overwrite a newer
        game's save, and SaveError if the disk refuses.
        """
        self._write(value, only_over_seen=False)

    def delete(self) -> None:
        """Removes the save and its good copy, if any. Files that were kept aside stay."""
        path = self._use(reading=False)
        with _as_save_error(path, "deleted"):
            if _exists(path) or disk.backup_path(path).exists():
                with disk.locked(path):
                    # Deleting a save that was never read is meant. Deleting a later one is not.
                    old = load(path) if self._last_seen(path) else None
                    if old is not None and _digest(old) != self._last_seen(path):
                        keep_conflict(path, old)
                    path.unlink(missing_ok=True)
                    disk.backup_path(path).unlink(missing_ok=True)
                    sync_folder(path.parent)

    def _named_path(self) -> Path:
        return Path(self._source()) if callable(self._source) else self._source

    def _use(self, *, reading: bool) -> Path:
        path = self.path
        if dry_run := current_dry_run():
            with _as_save_error(path, "copied"):
                return dry_run.copy_of(path)
        if not reading:
            before_change(path)
        journal.report(journal.SaveUse(self._named_path(), path, self._in_storage), reading=reading)
        return path

    def _remember(self, path: Path, content: bytes | None) -> None:
        self._seen[path] = self._seen_by_others[path] = _digest(content)

    def _last_seen(self, path: Path) -> bytes | None:
        return self._seen.get(path) or self._seen_by_others.get(path)

    @_collector_paused()
    def _encode(self, value: T) -> tuple[Path, bytes]:
        """Returns the file to write, and its content."""
        data = to_data(value, self._kind)
        if self._kind is not dict and to_data(from_data(data, self._kind), self._kind) != data:
            raise DataError(
                "The data would not read back the same: building it again changes it.",
                "Make each __post_init__ leave stored fields as they are.",
            )
        path = self._use(reading=False)
        return path, self._pack(path, data)

    def _write(self, value: T, *, only_over_seen: bool) -> bool:
        """Returns False, having written nothing, if `only_over_seen` and the file has changed."""
        path, content = self._encode(value)
        with _as_save_error(path, "written"), disk.locked(path):
            seen = _digest(old := load(path)) == self._last_seen(path)
            if only_over_seen and not seen:
                return False
            replace_save(path, old, content, self._inspect, seen=seen)
        self._remember(path, content)
        self._last_written = self._seen[path]
        return True

    def _pack(self, path: Path, data: Any) -> bytes:
        return pack(self._version, data)

    def _unpack(self, path: Path, content: bytes) -> Envelope:
        return unpack(path, content)

    def _new(self) -> Any:
        try:
            return self._kind()
        except TypeError as error:
            error.add_note("There is no save yet. Give each field a default, or use read(default).")
            raise

    @_collector_paused()
    def _open(self, path: Path, content: bytes) -> _Opened:
        version, saved_at, data, _ = self._unpack(path, content)
        data = migrate(path, data, version, self._version, self._migrations)
        try:
            return _Opened(from_data(data, self._kind), saved_at)
        except DataError as error:
            if version < self._version:
                # The fault may well be the migration's, and an update can fix that.
                problem = f"It does not fit once migrated from version {version}. {error}"
                raise SaveError(path, problem) from error
            raise SaveDamagedError(path, f"Its data does not fit. {error}") from error

    def _recover(self, path: Path, damaged: bytes, problem: str, line: int | None) -> Any:
        good = load(backup := disk.backup_path(path))
        try:
            opened = None if good is None else self._open(backup, good)
        except SaveDamagedError:
            opened = None
        if good is None or opened is None:
            raise SaveDamagedError(
                path,
                f"{problem} There is no good copy.",
                "Mend the file, or write a new save, which keeps this one aside.",
                line=line,
            )
        self.recovery = Recovery(problem, path, opened.saved_at)
        # On a full or read-only disk the player still gets their game, and the files stay put.
        with suppress(OSError), disk.locked(path):
            kept = disk.keep_aside(path, "damaged", damaged)
            self.recovery = replace(self.recovery, kept_as=kept)
            if load(path) == damaged:
                disk.write_locked(path, good)
                self._remember(path, good)
        _log.info("%s is damaged, so its last good copy is used. %s", path, problem)
        return opened.value

    def _inspect(self, path: Path, content: bytes) -> Inspection:
        """Tries to open a file. Raises SaveTooNewError, as such a file must not be replaced."""
        if _digest(content) == self._last_written:
            return Inspection(opens=True)
        older, opens = None, False
        try:
            if (
                self._version > 1
                and (version := self._unpack(path, content).version) < self._version
            ):
                older = version
            self._open(path, content)
            opens = True
        except SaveTooNewError:
            raise
        except SaveError:
            pass
        return Inspection(opens, older)


def _digest(content: bytes | None) -> bytes:
    return b"no file" if content is None else blake2b(content, digest_size=16).digest()


def _exists(path: Path) -> bool:
    with _as_save_error(path, "found"), suppress(FileNotFoundError):
        path.stat()
        return True
    return False


@contextmanager
def _as_save_error(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(path, f"It cannot be {verb} now: {error.strerror or error}.") from error
