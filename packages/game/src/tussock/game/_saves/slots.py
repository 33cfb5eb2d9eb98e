"""A game's save slots."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar, overload
from urllib.parse import unquote

from .envelope import load, unpack
from .errors import SaveError
from .file import Migrations, SaveFile
from .storage import WINDOWS_DEVICE, Storage

T = TypeVar("T")

_ESCAPED = re.compile(r"[^a-z0-9_-]")
# File names end at 255 bytes, and the longest suffix must still fit.
_LONGEST_STEM = 216


@dataclass(frozen=True)
class Slot:
    """A save, as a menu lists it."""

    name: str
    saved_at: datetime
    """In UTC. `astimezone()` gives the player's time."""
    version: int | None
    """None if the file is not readable as a save."""


class Saves:
    """The saves in a game's data folder. Nodes find it with `system(Saves)`."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    @property
    def folder(self) -> Path:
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
        """The SaveFile of this name, which may be any short text, even one that a player typed."""
        file = f"{_stem(name)}.json"
        return SaveFile(lambda: self.folder / file, kind, version=version, migrations=migrations)

    def slots(self) -> list[Slot]:
        """Every save, the latest first. Damaged ones are listed too."""
        try:
            files = [path for path in self.folder.iterdir() if path.suffix == ".json"]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise SaveError(self.folder, f"It cannot be listed now: {error.strerror}.") from error
        found = []
        for path in sorted(files):
            # Passed over: a file that is no slot's, and one that was deleted meanwhile.
            with suppress(ValueError, FileNotFoundError):
                if _stem(name := unquote(path.stem)) == path.stem:
                    found.append(self._dated(_describe(name, path)))
        return sorted(found, key=lambda slot: slot.saved_at, reverse=True)

    def delete(self, name: str) -> None:
        """Removes a slot's save and its good copy, if any."""
        self.slot(name).delete()

    def _dated(self, slot: Slot) -> Slot:
        when = self._storage._ask(f"slot {slot.name}", slot.saved_at.isoformat)
        return Slot(slot.name, datetime.fromisoformat(when), slot.version)


def _describe(name: str, path: Path) -> Slot:
    version = saved_at = None
    with suppress(SaveError):
        version, saved_at, _ = unpack(path, load(path) or b"")
    return Slot(name, saved_at or datetime.fromtimestamp(path.stat().st_mtime, UTC), version)


def _stem(name: str) -> str:
    """A file name that no other slot has, on any file system: no dots, slashes or capitals."""
    if not isinstance(name, str):
        raise TypeError(f"A slot's name is text, not {name!r}.")
    stem = _ESCAPED.sub(lambda match: _escape(match[0]), name[: _LONGEST_STEM + 1])
    if WINDOWS_DEVICE.fullmatch(stem):
        stem = _escape(stem[0]) + stem[1:]
    if not 0 < len(stem) <= _LONGEST_STEM:
        raise ValueError(f"The slot name {name[:40]!r} is empty or too long. Use 1 to 18 letters.")
    return stem


def _escape(letter: str) -> str:
    return "".join(f"%{byte:02x}" for byte in letter.encode())
