"""A game's save slots."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar, overload
from urllib.parse import unquote

from . import _disk as disk
from ._envelope import Envelope, load, pack, unpack
from ._errors import SaveError
from ._file import SaveFile
from ._migrations import Migrations
from ._snapshot import current_dry_run
from ._storage import WINDOWS_DEVICE, Storage

T = TypeVar("T")

_ESCAPED = re.compile(r"[^a-z0-9_-]")
MAX_NAME_LENGTH = 216
MAX_STEM_LENGTH = 80
"""Windows ends a path at 259 characters, which the folder and the longest suffix must share."""


@dataclass(frozen=True)
class Slot:
    """A summary of one save, for a menu to list."""

    name: str
    """The slot's name."""
    saved_at: datetime
    """The time of the save, in UTC. `astimezone()` gives the player's time."""
    version: int | None
    """The save's version, or None if the file cannot be read as a save."""


class _SlotFile(SaveFile[Any]):
    _in_storage = True

    def __init__(self, saves: Saves, name: str, kind: Any, **versions: Any) -> None:
        _check_name(name)
        super().__init__(lambda: _path_of(name, saves.folder), kind, **versions)
        self._name = name
        self._seen = self._seen_by_others = saves._seen

    def _pack(self, path: Path, data: Any) -> bytes:
        return pack(
            self._version, data, None if path.stem == _file_stem(self._name) else self._name
        )


class Saves:
    """The save slots in a game's data folder. Nodes find it with `system(Saves)`.

    `ask(question, find)` must return `find()`, or what that gave before. An App passes it, so that
    a replay can record the times of the slots, which differ from run to run.
    """

    def __init__(
        self, storage: Storage, *, ask: Callable[[str, Callable[[], str]], str] | None = None
    ) -> None:
        self._storage = storage
        self._ask = ask or (lambda question, find: find())
        self._seen: dict[Path, bytes] = {}

    @property
    def folder(self) -> Path:
        """The folder that holds the slots."""
        return self._storage.data / "saves"

    @overload
    def slot(
        self, name: str, *, version: int = 1, migrations: Migrations | None = None
    ) -> SaveFile[dict[str, Any]]: ...
    @overload
    def slot(
        self, name: str, kind: type[T], *, version: int = 1, migrations: Migrations | None = None
    ) -> SaveFile[T]: ...
    def slot(
        self,
        name: str,
        kind: Any = dict,
        *,
        version: int = 1,
        migrations: Migrations | None = None,
    ) -> SaveFile[Any]:
        """Returns the SaveFile of a name, which may be any short text that a player typed."""
        return _SlotFile(self, name, kind, version=version, migrations=migrations)

    def slots(self) -> list[Slot]:
        """Returns a summary of every save, the latest first. Damaged ones are listed too."""
        try:
            dry_run = current_dry_run()
            folder = dry_run.copy_of_slots(self.folder) if dry_run else self.folder
            files = [path for path in folder.iterdir() if path.suffix == ".json"]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise SaveError(self.folder, f"It cannot be listed now: {error.strerror}.") from error
        found = []
        for path in sorted(files):
            # Passed over: a file that is no slot's, and one that was deleted meanwhile.
            with suppress(ValueError, FileNotFoundError):
                if _check_name(name := unquote(path.stem)) and _file_stem(name) == path.stem:
                    found.append(self._with_recorded_time(_describe_slot(name, path)))
        return sorted(found, key=lambda slot: slot.saved_at, reverse=True)

    def delete(self, name: str) -> None:
        """Removes a slot's save and its good copy, if any."""
        self.slot(name).delete()

    def _with_recorded_time(self, slot: Slot) -> Slot:
        when = self._ask(f"slot {slot.name}", slot.saved_at.isoformat)
        return Slot(slot.name, datetime.fromisoformat(when), slot.version)


def _describe_slot(name: str, path: Path) -> Slot:
    """Summarises a file. If a digest names it, the slot's name is in it or in its good copy."""
    save = _envelope_of(path)
    named = save or _envelope_of(disk.backup_path(path))
    with suppress(ValueError):
        if named and named.slot and _path_of(_check_name(named.slot), path.parent) == path:
            name = named.slot
    saved_at = (save and save.saved_at) or datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return Slot(name, saved_at, save.version if save else None)


def _envelope_of(path: Path) -> Envelope | None:
    try:
        return unpack(path, load(path) or b"")
    except SaveError:
        return None


def _check_name(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"A slot's name is text, not {name!r}.")
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        problem = f"The slot name {name[:40]!r} is empty or too long."
        raise ValueError(f"{problem} Use 1 to {MAX_NAME_LENGTH} characters.")
    name.encode()  # A lone surrogate raises a ValueError.
    return name


def _path_of(name: str, folder: Path) -> Path:
    """Returns a slot's path. A long name becomes a digest, unless its file is there already."""
    path = folder / f"{_file_stem(name)}.json"
    # Unlike Path.exists, this takes a name that is too long for one that is not there.
    if len(path.stem) <= MAX_STEM_LENGTH or os.path.lexists(path):
        return path
    return folder / f"slot-{blake2b(name.encode(), digest_size=12).hexdigest()}.json"


def _file_stem(name: str) -> str:
    """Returns a file name that no other slot has on any system: no dots, slashes or capitals."""
    stem = _ESCAPED.sub(lambda match: _escape(match[0]), name)
    return _escape(stem[0]) + stem[1:] if WINDOWS_DEVICE.fullmatch(stem) else stem


def _escape(letter: str) -> str:
    return "".join(f"%{byte:02x}" for byte in letter.encode())
