"""The player's files as a run found them, and the replays that crashes leave."""

from __future__ import annotations

import logging
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import islice
from os import PathLike
from pathlib import Path

from .._saves.storage import WINDOWS_DEVICE, Storage
from .replay import Replay
from .tape import Tape

MAX_FILES = 1000
MAX_FILE_BYTES = 16 << 20

_LARGEST_OTHER_FILE = 64 << 10
"""Of what is no save: enough for a table of scores, and too little for a screenshot."""
_CRASHES, _CRASHES_KEPT = "crashes", 10
_NOT_IN_A_PART = re.compile(r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]|[ .]$|^$')

_log = logging.getLogger("tussock.game")


def is_safe(name: str) -> bool:
    """Whether a file of this name lies inside one of the two folders, on every system."""
    folder, *parts = name.split("/")
    return (
        folder in ("data", "settings")
        and 0 < len(parts) <= 16
        and not any(_NOT_IN_A_PART.search(part) or WINDOWS_DEVICE.fullmatch(part) for part in parts)
    )


def snapshot(storage: Storage) -> tuple[dict[str, bytes], int]:
    """The files by name, smallest first, and how many were left out."""
    if storage.name is None or not storage.is_open:
        return {}, 0
    found = sorted(islice(_files(storage), 2 * MAX_FILES))
    files, room = {}, MAX_FILE_BYTES
    for size, name, path in found[:MAX_FILES]:
        wanted = size <= _LARGEST_OTHER_FILE or path.suffix in (".json", ".bak")
        if wanted and size <= room and is_safe(name):
            with suppress(OSError), path.open("rb") as file:
                files[name] = file.read(room)
                room -= len(files[name])
    return files, len(found) - len(files)


def _files(storage: Storage) -> Iterator[tuple[int, str, Path]]:
    for kind, top in (("data", storage.data), ("settings", storage.settings)):
        for folder, below, names in os.walk(top):
            if Path(folder) == top and _CRASHES in below:
                below.remove(_CRASHES)
            for path in (Path(folder, name) for name in names):
                with suppress(OSError):
                    if path.suffix not in (".lock", ".tmp", ".replay") and path.is_file():
                        name = f"{kind}/{path.relative_to(top).as_posix()}"
                        yield path.stat().st_size, name, path


def restore(files: Mapping[str, bytes], storage: Storage) -> None:
    for name, content in files.items():
        kind, *parts = name.split("/")
        path = (storage.data if kind == "data" else storage.settings).joinpath(*parts)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


@contextmanager
def keeping(tape: Tape, storage: Storage, path: str | PathLike[str] | None) -> Iterator[None]:
    """Writes a run's replay to `path`, and a crash's in any case. The exception says where."""
    place = None if path is None else Path(path).absolute()
    try:
        yield
    except BaseException as error:
        if tape.start and (place or isinstance(error, Exception)):
            tape.crashed(error)
            error.add_note(_keep(tape, storage, place))
        raise
    if place:
        tape.replay().save(place)
        if tape.end.cut:
            _log.warning("%s stops early, as %s.", place, tape.end.cut)


def _keep(tape: Tape, storage: Storage, place: Path | None) -> str:
    try:
        path = tape.replay().save(place) if place else _keep_crash(tape.replay(), storage)
    except Exception as failure:
        return f"No replay of this run could be written. {failure}"
    early = f"It stops early, as {tape.end.cut}. " if tape.end.cut else ""
    return f"A replay of this run is in {path}\n{early}To play it: {_command_to_play(path)}"


def _keep_crash(replay: Replay, storage: Storage) -> Path:
    """Writes it among the game's last few. Games with no name share a folder."""
    if storage.name is None:
        home, storage = storage._home, Storage("Tussock")
        storage.open(home)
    folder = storage.data / _CRASHES
    path = replay.save(folder / f"crash-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.replay")
    with suppress(OSError):
        for old in sorted(set(folder.glob("crash-*.replay")) - {path})[: 1 - _CRASHES_KEPT]:
            old.unlink()
    return path


def _command_to_play(path: Path) -> str:
    words = ["tussock", "replay", str(path)]
    main = sys.modules.get("__main__")
    # A module that was run with -m is part of a project or a demo, which the command finds.
    if getattr(main, "__spec__", None) is None and sys.argv and sys.argv[0].endswith(".py"):
        words.append(sys.argv[0])
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
