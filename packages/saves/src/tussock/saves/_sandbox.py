"""SaveSandbox: gives a game copies of the player's files, so that the real ones never change."""

from __future__ import annotations

import os
import shutil
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from hashlib import blake2b
from os import PathLike
from pathlib import Path
from typing import Self

from . import _disk as disk
from . import _journal as journal

# A SaveFile can be made anywhere, on any thread, with no game to ask. So this is the process's.
_active: list[SaveSandbox] = []
_copying = threading.RLock()


class SaveSandbox:
    """A `with` block in which each SaveFile works on a copy, which is made on first use.

    Files under `home` are used as they are, and so is any whose real path `allow` accepts. With no
    `allow`, a sandbox inside another shares that one's copies. The outermost keeps them under
    `home`, or else in a temporary folder that lasts as long as it does. With `covers_run` off, as a
    Harness has it, `App.run` uses the real files even while this is open.
    """

    def __init__(
        self,
        home: str | PathLike[str] | None = None,
        *,
        allow: Callable[[Path], bool] | None = None,
        covers_run: bool = True,
    ) -> None:
        self._home = None if home is None else Path(home).expanduser().resolve()
        self._allow, self._covers_run = allow, covers_run
        self._is_top_level = allow is not None
        """Whether it is a new test or command, which closes any sandbox left open inside it."""
        self._outer: SaveSandbox | None = None

    def __enter__(self) -> Self:
        if self._is_top_level:
            journal.take_early_reads()  # They belong to some other test or command.
        self._outer = _active[-1] if _active else None
        _active.append(self)
        return self

    def __exit__(self, *failure: object) -> None:
        if self in _active:
            at = _active.index(self)
            del _active[at : None if self._is_top_level else at + 1]

    def _sharing_sandboxes(self) -> Iterator[SaveSandbox]:
        """Yields this sandbox, and then each around it whose copies it shares."""
        yield (sandbox := self)
        while sandbox._outer and not sandbox._allow:
            yield (sandbox := sandbox._outer)

    @cached_property
    def _folder(self) -> Path:
        *_, owner = self._sharing_sandboxes()
        if owner is not self:
            return owner._folder
        if self._home:
            return self._home / ".copies"  # No game's name starts with a dot.
        folder = tempfile.mkdtemp(prefix="tussock-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return Path(folder).resolve()

    def _uses_as_it_is(self, real: Path) -> bool:
        sandbox = next((each for each in self._sharing_sandboxes() if each._accepts(real)), None)
        if sandbox is None or sandbox is self:
            return sandbox is self
        # A test may have put the player's home in its own folder, and it is still the player's.
        player = Path(os.path.realpath(os.path.expanduser("~")))  # noqa: PTH111
        return not (real.is_relative_to(player) and sandbox._accepts(player))

    def _accepts(self, real: Path) -> bool:
        if any(real.is_relative_to(each) for each in (self._home, self._made_folder()) if each):
            return True
        return bool(self._allow and self._allow(real))

    def _made_folder(self) -> Path | None:
        folder: Path | None = vars(self).get("_folder")
        return folder

    def _copy_of(self, path: Path, fill: Callable[[SaveSandbox, Path, Path], None]) -> Path:
        real = Path(os.path.realpath(path))
        if self._uses_as_it_is(real):
            return path
        with _copying:
            # Each copy has a folder of its own, which outlasts it, so a deleted save stays deleted.
            copy = self._folder / _copy_path(real)
            if not copy.parent.exists():
                copy.parent.mkdir(parents=True)
                try:
                    fill(self, path, copy)
                except BaseException:
                    shutil.rmtree(copy.parent, ignore_errors=True)
                    raise
        return copy

    def _source_of(self, path: Path) -> Path:
        """Returns the path of the file as the sandboxes around this one have left it."""
        place, outer = _copy_path(Path(os.path.realpath(path))), self._outer
        while outer:
            folder = outer._made_folder()
            if folder and folder != self._folder and (folder / place.parent).exists():
                return folder / place
            outer = outer._outer
        return path

    def _fill_save(self, path: Path, copy: Path) -> None:
        source = self._source_of(path)
        for old, new in (source, copy), (disk.backup_path(source), disk.backup_path(copy)):
            if old.is_file():
                shutil.copyfile(old, new)

    def _fill_folder(self, path: Path, copy: Path) -> None:
        if (source := self._source_of(path)).is_dir():
            shutil.copytree(source, copy, copy_function=shutil.copyfile)


class PresetSandbox(SaveSandbox):
    """A sandbox in which a save starts with given content, as in a replay.

    `preset(path)` returns the content of a save and of its backup, with None for a file that is
    absent. If it returns None, the save starts as a copy of the real one.
    """

    def __init__(
        self,
        preset: Callable[[Path], tuple[bytes | None, bytes | None] | None],
        home: Path | None = None,
    ) -> None:
        super().__init__(home, allow=lambda path: False)
        self._preset, self._is_top_level = preset, False

    def _fill_save(self, path: Path, copy: Path) -> None:
        if (contents := self._preset(path)) is None:
            super()._fill_save(path, copy)
            return
        for content, place in zip(contents, (copy, disk.backup_path(copy)), strict=True):
            if content is not None:
                place.write_bytes(content)


@contextmanager
def without_harness_sandboxes() -> Iterator[None]:
    """Suspends the sandboxes of Harnesses that were left open, so that a player's saves last."""
    aside = []
    while _active and not _active[-1]._covers_run:
        aside.append(_active.pop())
    try:
        yield
    finally:
        _active.extend(reversed(aside))


def save_to_use(path: Path) -> Path:
    """Returns the save's own path or, in a sandbox, its copy's."""
    return (
        _active[-1]._copy_of(path, lambda sandbox, *both: sandbox._fill_save(*both))
        if _active
        else path
    )


def folder_to_use(folder: Path, *, empty: bool) -> Path:
    """Returns the folder itself or, in a sandbox, a copy of it or an empty one in its place."""
    if not _active:
        return folder
    return _active[-1]._copy_of(folder, (lambda *_: None) if empty else SaveSandbox._fill_folder)


def _copy_path(real: Path) -> Path:
    return Path(blake2b(os.fsencode(os.path.normcase(real)), digest_size=8).hexdigest(), real.name)
