"""Writes a run's replay when it ends, and tells the player of one that a crash leaves."""

from __future__ import annotations

import logging
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path

from tussock.saves import Storage

from .._run import Run
from .player_files import CRASHES
from .recorder import Recorder, is_crash
from .replay import Replay

MAX_CRASHES = 10

_log = logging.getLogger("tussock.game")


@contextmanager
def writing_replay(
    run: Run, path: str | PathLike[str] | None, *, after_crash: bool
) -> Iterator[None]:
    """Writes the run's replay to `path` after the block, and notes on any exception where it is.

    With `after_crash` and no path, a crash leaves one in the game's folder.
    """
    recorder, storage = run.recorder, run.storage
    place = None if path is None else Path(path).absolute()
    try:
        yield
    except BaseException as error:
        if recorder.start and (place or (after_crash and is_crash(error))):
            recorder.crashed(error)
            error.add_note(_write_after_error(recorder, storage, place))
        raise
    if place:
        Replay(recorder.data()).save(place)
        if recorder.end.cut:
            _log.warning("%s stops early, as %s.", place, recorder.end.cut)


def _write_after_error(recorder: Recorder, storage: Storage, place: Path | None) -> str:
    try:
        path = (
            Replay(recorder.data()).save(place)
            if place
            else _write_crash(Replay(recorder.data()), storage)
        )
    except Exception as failure:
        return f"No replay of this run could be written. {failure}"
    early = f"It stops early, as {recorder.end.cut}. " if recorder.end.cut else ""
    return (
        f"A replay of this run is in {path}\n{_describe_contents(recorder)}\n"
        f"{early}To play it: {_command_to_play(path)}"
    )


def _describe_contents(recorder: Recorder) -> str:
    count = sum(content is not None for content in recorder.files.contents.values())
    files = (
        f"{count} of the game's files, such as its saves and settings"
        if count
        else "no saves or settings"
    )
    return f"It holds all that was typed, pasted or dropped into the game, and {files}."


def _write_crash(replay: Replay, storage: Storage) -> Path:
    """Writes a replay among the game's last few. Games with no name share a folder."""
    if storage.name is None:
        home, storage = storage.home, Storage("Tussock")
        storage.open(home)
    folder = storage.data / CRASHES
    path = replay.save(folder / f"crash-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.replay")
    with suppress(OSError):
        for old in sorted(set(folder.glob("crash-*.replay")) - {path})[: 1 - MAX_CRASHES]:
            old.unlink()
    return path


def _command_to_play(path: Path) -> str:
    words = ["tussock", "replay", str(path)]
    main = sys.modules.get("__main__")
    # A module that was run with -m is part of a project or a demo, which the command finds.
    if getattr(main, "__spec__", None) is None and sys.argv and sys.argv[0].endswith(".py"):
        words.append(sys.argv[0])
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
