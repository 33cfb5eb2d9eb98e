"""SaveFile: one save, its last good copy, and whatever had to be kept aside."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, overload

from . import disk
from .envelope import load, pack, unpack
from .errors import DataError, SaveDamagedError, SaveError, SaveTooNewError
from .reader import from_data
from .writer import to_data

T = TypeVar("T")
D = TypeVar("D")

Migrations: TypeAlias = Mapping[int, Callable[[Any], Any]]
Place: TypeAlias = str | PathLike[str] | Callable[[], Path]

_UNSET: Any = object()

_log = logging.getLogger("tussock.game")


@dataclass(frozen=True)
class Recovery:
    """A read found the save damaged, and gave the last good copy instead."""

    problem: str
    kept_as: Path
    """Where the damaged file is now."""
    saved_at: datetime | None
    """When the good copy was written."""


class _Opened(NamedTuple):
    value: Any
    saved_at: datetime | None


class SaveFile(Generic[T]):
    """A JSON file that holds a `kind`: a dataclass, or by default a dict of plain data.

    `migrations[n]` is given the plain data of version n, and returns that of version n + 1.
    `path` may be a function, for a place that is not known yet. Nothing is touched until used.
    """

    @overload
    def __init__(
        self: SaveFile[dict[str, Any]],
        path: Place,
        *,
        version: int = 1,
        migrations: Migrations | None = None,
    ) -> None: ...
    @overload
    def __init__(
        self, path: Place, kind: type[T], *, version: int = 1, migrations: Migrations | None = None
    ) -> None: ...
    def __init__(
        self,
        path: Place,
        kind: Any = dict,
        *,
        version: int = 1,
        migrations: Migrations | None = None,
    ) -> None:
        if type(version) is not int or version < 1:
            raise ValueError(f"A save's version is a whole number from 1 up, not {version!r}.")
        self._migrations = dict(migrations or {})
        for start in self._migrations:
            if start not in range(1, version):
                raise ValueError(
                    f"The migration from version {start!r} would never run, as the save's version "
                    f"is {version}. Key each one by the version that it upgrades from."
                )
        self._place = path if callable(path) else Path(path).expanduser().absolute()
        self._kind, self._version = kind, version
        self._last_written = b""
        self.recovery: Recovery | None = None
        """Set if the latest `read` fell back to the last good copy."""

    @property
    def path(self) -> Path:
        return self._place() if callable(self._place) else self._place

    def exists(self) -> bool:
        """Whether there is a save, be it good, damaged or too new."""
        with self._reporting("found"), suppress(FileNotFoundError):
            self.path.stat()
            return True
        return False

    @overload
    def read(self) -> T: ...
    @overload
    def read(self, default: D) -> T | D: ...
    def read(self, default: Any = _UNSET) -> Any:
        """The save, migrated. With no save, `default`, or else a new `kind()`.

        A damaged save gives the last good copy and sets `recovery`, or else raises
        SaveDamagedError. Also raises SaveTooNewError, and SaveError if it cannot be read now.
        """
        self.recovery = None
        content = load(self.path)
        if content is None:
            return self._new() if default is _UNSET else default
        try:
            return self._open(self.path, content).value
        except SaveDamagedError as error:
            problem, line = error.problem, error.line
        return self._recover(content, problem, line)

    def write(self, value: T) -> None:
        """Stores the value. Whatever fails, and whenever, the old save or the new one is there.

        Raises DataError if it would not read back the same, SaveTooNewError rather than
        overwrite a newer game's save, and SaveError if the disk refuses.
        """
        data = to_data(value, self._kind)
        if self._kind is not dict and to_data(from_data(data, self._kind), self._kind) != data:
            raise DataError(
                "The data would not read back the same: building it again changes it.",
                "Make each __post_init__ leave stored fields as they are.",
            )
        content = pack(self._version, data)
        with self._reporting("written"), disk.locked(self.path):
            self._keep_what_is_there()
            disk.replace(self.path, content)
        self._last_written = content

    def delete(self) -> None:
        """Removes the save and its good copy, if any. Files that were kept aside stay."""
        with self._reporting("deleted"):
            if self.exists() or self._backup.exists():
                with disk.locked(self.path):
                    self.path.unlink(missing_ok=True)
                    self._backup.unlink(missing_ok=True)
                    disk.sync_folder(self.path.parent)

    @property
    def _backup(self) -> Path:
        return disk.beside(self.path, "bak")

    def _new(self) -> Any:
        try:
            return self._kind()
        except TypeError as error:
            error.add_note("There is no save yet. Give each field a default, or use read(default).")
            raise

    def _open(self, path: Path, content: bytes) -> _Opened:
        version, saved_at, data = unpack(path, content)
        if version > self._version:
            raise SaveTooNewError(
                path,
                f"It is version {version}, and this game knows only up to {self._version}. "
                "Update the game to open it.",
            )
        for start in range(version, self._version):
            step = f"migration from version {start} to {start + 1}"
            if start not in self._migrations:
                raise SaveError(path, f"The game has no {step}.")
            try:
                data = self._migrations[start](data)
            except Exception as error:
                raise SaveError(path, f"The {step} failed: {error!r}.") from error
            if data is None:
                raise SaveError(path, f"The {step} returned None. It must return the data.")
        try:
            return _Opened(from_data(data, self._kind), saved_at)
        except DataError as error:
            if version < self._version:
                # The fault may well be the migration's, and an update can mend that.
                problem = f"It does not fit once migrated from version {version}. {error}"
                raise SaveError(path, problem) from error
            raise SaveDamagedError(path, f"Its data does not fit. {error}") from error

    def _recover(self, damaged: bytes, problem: str, line: int | None) -> Any:
        path, good = self.path, load(self._backup)
        try:
            opened = None if good is None else self._open(self._backup, good)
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
                disk.replace(path, good)
        _log.info("%s is damaged, so its last good copy is used. %s", path, problem)
        return opened.value

    def _keep_what_is_there(self) -> None:
        """Only a save that opens becomes the good copy. Anything else is kept aside."""
        path, backup = self.path, self._backup
        old = load(path)
        if old is not None and self._is_good(path, old):
            self._keep_if_older(old)
            disk.replace(backup, old)
            return
        spare = load(backup)
        spare_is_good = spare is not None and self._is_good(backup, spare)
        if old is not None and not self._keep_if_older(old):
            disk.keep_aside(path, "damaged", old)
        if spare is None:
            return
        if old is None:
            # The save was removed by hand. Its copy is of another playthrough than the new one.
            disk.keep_aside(path, "removed", spare)
            backup.unlink()
        elif not self._keep_if_older(spare) and not spare_is_good:
            disk.keep_aside(path, "damaged", spare)

    def _is_good(self, path: Path, content: bytes) -> bool:
        try:
            if not content or content != self._last_written:
                self._open(path, content)
        except SaveTooNewError:
            raise
        except SaveError:
            return False
        return True

    def _keep_if_older(self, content: bytes) -> bool:
        if self._version > 1 and content != self._last_written:
            with suppress(SaveDamagedError):
                if (version := unpack(self.path, content).version) < self._version:
                    disk.keep_aside(self.path, f"v{version}", content)
                    return True
        return False

    @contextmanager
    def _reporting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            problem = f"It cannot be {verb} now: {error.strerror or error}."
            raise SaveError(self.path, problem) from error
