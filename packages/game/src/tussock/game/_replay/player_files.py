"""The player's files that a replay holds: which they are, and giving them back to a game."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from zlib import crc32

from tussock.saves import Storage
from tussock.saves.backend import (
    WINDOWS_DEVICE,
    EarlyReads,
    PresetSandbox,
    SaveUse,
    backup_path,
    is_save,
    lock_path,
    read_limited,
)

MAX_FILES = 1000
MAX_FILE_BYTES = 16 << 20
"""Files with the same content count once."""
MAX_RESTORED_BYTES = 4 * MAX_FILE_BYTES
"""Here each counts."""

CRASHES = "crashes"
OTHER, EARLY = "other", "early"
"""What a name starts with for a SaveFile at a path of its own: in the run, and before it."""

_NOT_IN_A_PART = re.compile(r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]|[ .]$|^$')


class PlayerFiles:
    """Collects a game's own files, each as it was before the game first used it."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = patterns
        self.contents: dict[str, bytes | None] = {}
        self._roots: dict[Path, str] = {}
        self._tried: set[str] = set()
        self._distinct: dict[bytes, bytes] = {}
        self._bytes_left, self._restored_bytes_left = MAX_FILE_BYTES, MAX_RESTORED_BYTES
        self.left_out = 0

    def start(self, storage: Storage, early: EarlyReads) -> None:
        """Takes what was read before the start, the settings, the slots and the named files.

        The folders may be another program's too, so nothing else in them is taken.
        """
        for path, (save, copy) in early.items():
            self._keep(f"{EARLY}/{_key_of(path)}", save)
            self._keep(f"{EARLY}/{_key_of(path)}.bak", copy)
        if storage.name is None or not storage.is_open:
            return
        self._roots = {storage.settings: "settings", storage.data: "data"}
        named = [
            path
            for root in self._roots
            for each in self._patterns
            for path in _matching(root, each)
        ]
        saves = _matching(storage.data, "saves/*.json")
        settings = storage.settings / "settings.json"
        for group in [settings], saves, named:
            for path in group:
                self._add(self._name_of(path), path, only_saves=group is not named)
        # Last, as a good copy matters only if its save is damaged.
        for path in settings, *saves:
            if self._name_of(path) in self.contents:
                self._add(self._name_of(backup := backup_path(path)), backup)
        self._tried.add(str(self._name_of(settings)))  # Every game reads it, whoever's it is.

    def use(self, use: SaveUse) -> None:
        """Takes a save that the running game has named, unless it has been taken already."""
        names = [
            self._name_of(use.actual),
            None if use.in_storage else f"{OTHER}/{_key_of(use.named)}",
        ]
        for name in filter(None, names):
            self._add(name, use.actual)
            self._add(f"{name}.bak", backup_path(use.actual))

    def _name_of(self, path: Path) -> str | None:
        for root, kind in self._roots.items():
            if path.is_relative_to(root):
                return f"{kind}/{path.relative_to(root).as_posix()}"
        return None

    def _add(self, name: str | None, path: Path, *, only_saves: bool = False) -> None:
        if name is None or name in self._tried:
            return
        try:
            content = read_limited(path, MAX_FILE_BYTES)
            # A lock is the mark of a save that is too damaged to say what it is.
            if only_saves and content and not (is_save(content) or lock_path(path).exists()):
                return
            self._keep(name, content)
        except OSError:
            self.left_out += 1
        self._tried.add(name)

    def _keep(self, name: str, content: bytes | None) -> None:
        # Only of a save at a path of its own does it require saying that it was not there.
        if content is None and (name.endswith(".bak") or not name.startswith((OTHER, EARLY))):
            return
        size = len(content or b"")
        cost = 0 if content in self._distinct else size
        fits = (
            cost <= self._bytes_left
            and size <= self._restored_bytes_left
            and len(self.contents) < MAX_FILES
        )
        if not (fits and is_safe(name)):
            self.left_out += 1
            return
        self._bytes_left, self._restored_bytes_left = (
            self._bytes_left - cost,
            self._restored_bytes_left - size,
        )
        self.contents[name] = content and self._distinct.setdefault(content, content)


class ReplaySandbox(PresetSandbox):
    """Gives each SaveFile what a replay holds for it, or else a copy of the real file."""

    def __init__(
        self, files: Mapping[str, bytes | None], kind: str, home: Path | None = None
    ) -> None:
        super().__init__(self._recorded, home)
        self._files, self._kind = files, kind
        self._unclaimed = [n for n in files if n.startswith(kind) and not n.endswith(".bak")]

    def _recorded(self, path: Path) -> tuple[bytes | None, bytes | None] | None:
        """On another machine the folder may differ. Files of one name are then taken in order."""
        wanted = f"{self._kind}/{_key_of(path)}"
        alike = [name for name in self._unclaimed if name[-8:] == wanted[-8:]]
        if not alike:
            return None
        self._unclaimed.remove(name := wanted if wanted in alike else alike[0])
        return self._files.get(name), self._files.get(f"{name}.bak")


def is_safe(name: str) -> bool:
    """Returns whether a file of this name lies inside its folder, on every system."""
    folder, *parts = name.split("/")
    return (
        folder in ("data", "settings", OTHER, EARLY)
        and 0 < len(parts) <= 16
        and not any(_NOT_IN_A_PART.search(part) or WINDOWS_DEVICE.fullmatch(part) for part in parts)
    )


def restore(files: Mapping[str, bytes | None], storage: Storage) -> None:
    """Puts a replay's files in the game's two folders."""
    for name, content in files.items():
        kind, *parts = name.split("/")
        if kind in ("data", "settings") and content is not None:
            path = (storage.data if kind == "data" else storage.settings).joinpath(*parts)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _matching(root: Path, pattern: str) -> list[Path]:
    """Returns the matching files, smallest first, leaving out the replays of earlier crashes."""

    def sized() -> Iterator[tuple[int, Path]]:
        for path in root.glob(pattern):
            with suppress(OSError):
                if path.is_file() and path.parent != root / CRASHES:
                    yield path.stat().st_size, path

    with suppress(OSError):
        return [path for _, path in sorted(islice(sized(), 2 * MAX_FILES))]
    return []


def _key_of(path: Path) -> str:
    """Returns checksums of the folder and the name, so that a replay gives neither away."""
    folder = Path(os.path.abspath(path.parent))  # noqa: PTH100
    with suppress(ValueError, RuntimeError):
        folder = "~" / folder.relative_to(Path.home())
    return "-".join(f"{crc32(os.fsencode(each)):08x}" for each in (folder.as_posix(), path.name))
