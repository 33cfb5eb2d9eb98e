"""Where a game's files are, and what to say when one is not there."""

# ruff: noqa: PTH110, PTH118  Paths as text are several times quicker to make and to join.

from __future__ import annotations

import inspect
import os
import shutil
import sys
import weakref
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from tussock.data.backend import FolderListing, nfc
from tussock.values import FileError, nearest_name

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

AssetPath: TypeAlias = str | os.PathLike[str]


class AssetError(FileError):
    """An asset's file is missing or unusable. It has the `path`, the `problem` and any `fix`."""


class Folder:
    """The media folder.

    One in a zip is unpacked for as long as this lives, so that every loader gets a real file whose
    neighbours are real too.
    """

    def __init__(self, root: AssetPath | Traversable) -> None:
        if isinstance(root, str | os.PathLike):
            root = _in_zip(Path(os.path.normpath(Path(root).absolute())))
        self.unpacked = not isinstance(root, Path)
        if not isinstance(root, Path):
            import tempfile

            packed, root = root, Path(tempfile.mkdtemp(prefix="tussock-media-"))
            weakref.finalize(self, shutil.rmtree, root, ignore_errors=True)
            _unpack(packed, root)
        self.root = root
        self._prefix = os.path.join(root, "")
        self._listings: dict[str, FolderListing] = {}
        """By the folder's path, which ends in a separator."""

    def locate(self, path: AssetPath) -> Path:
        return Path(self.locate_text(path))

    def locate_text(self, path: AssetPath) -> str:
        """Returns what `locate` does as text."""
        return os.path.normpath(os.path.join(self._prefix, os.fspath(path).replace("\\", "/")))

    def find(self, path: AssetPath) -> Path:
        """Returns the file if it exists and is spelt as on the disk, or raises AssetError.

        It goes by the folders' listings, so that every OS gives the same answer. Only the names
        that the game chose are checked: those past what `path` shares with the root.
        """
        text, folder, start = self.locate_text(path), self._prefix, self.root
        if not text.startswith(folder):
            shared = (each for each in Path(text).parents if self.root.is_relative_to(each))
            start = next(shared, Path(Path(text).anchor))
            folder = os.path.join(start, "")
        parts, spelt, wrong_case = text[len(folder) :].split(os.sep), [], False  # noqa: PTH206
        for number, part in enumerate(map(nfc, parts)):
            names = self._listings[folder].names if folder in self._listings else {}
            if part not in names or not os.path.exists(folder + names[part]):
                names = self._list(folder)
            if part not in names:
                if alike := self._listings[folder].ignoring_case(part):
                    part, wrong_case = alike[0], True
                # No listing has a short name of Windows, or what is in a folder closed to listing.
                elif not os.path.lexists(folder + part):
                    raise self._missing(Path(text), Path(folder), parts[number:])
            spelt.append(names.get(part, part))
            folder += spelt[-1] + os.sep
        found = start.joinpath(*spelt)
        if wrong_case:
            problem = "Its letter case differs from the file's, so some systems would not find it."
            raise AssetError(Path(text), problem, f"Write {self.name_of(found)!r}.")
        if not found.is_file():
            raise AssetError(Path(text), "This is not a file.")
        return found

    def glob(self, pattern: str) -> list[str]:
        from fnmatch import fnmatchcase

        def matches(folder: Path, parts: list[str]) -> set[Path]:
            if not parts:
                return {folder} if folder.is_file() else set()
            first, *rest = parts
            if first in ("", ".", ".."):
                return matches(Path(os.path.normpath(folder / first)), rest)
            found = matches(folder, rest or ["*"]) if first == "**" else set()
            for name, actual in self._list(folder).items():
                if name.startswith(".") and not first.startswith("."):
                    continue
                if first != "**" and fnmatchcase(name, first):
                    found |= matches(folder / actual, rest)
                elif first == "**" and not (folder / actual).is_symlink():
                    found |= matches(folder / actual, parts)
            return found

        parts = nfc(pattern).replace("\\", "/").split("/")
        return sorted(map(self.name_of, matches(self.root, parts)))

    def name_of(self, file: Path) -> str:
        """Returns the asset path of a file."""
        if file.anchor != self.root.anchor:
            return str(file)
        return nfc(Path(os.path.relpath(file, self.root)).as_posix())

    def _list(self, folder: AssetPath) -> dict[str, str]:
        folder = os.path.join(folder, "")
        self._listings[folder] = FolderListing(folder)
        return self._listings[folder].names

    def _missing(self, path: Path, folder: Path, parts: list[str]) -> AssetError:
        problem = "There is no such file."
        if not self.root.is_dir():
            return AssetError(path, problem, f"The media folder {self.root} does not exist.")
        guess: Path | None = folder
        for part in parts:
            if guess is not None:
                near = nearest_name(part, self._list(guess))
                guess = guess / near if near else None
        # The right name in another folder is a better guess than a similar name in this one.
        moved = self.glob("**/" + path.name.replace("[", "[[]"))
        # Windows hides extensions, so a file that is renamed there can end up with two.
        moved = moved or self.glob("**/" + path.name.replace("[", "[[]") + ".*")
        best = moved[0] if moved else guess and self.name_of(guess)
        return AssetError(path, problem, f"Did you mean {best!r}?" if best else "")


def _in_zip(path: Path) -> Path | Traversable:
    """Returns a path that leads into a zip as one inside the archive, and any other unchanged."""
    archive = None if path.exists() else next(filter(Path.exists, path.parents), None)
    if archive is None or not archive.is_file():
        return path
    import zipfile

    if not zipfile.is_zipfile(archive):
        return path
    return zipfile.Path(archive, f"{path.relative_to(archive).as_posix()}/")


def _unpack(packed: Traversable, folder: Path) -> None:
    for each in packed.iterdir() if packed.is_dir() else ():
        target = folder / each.name
        if each.name in ("", ".", "..") or target.parent != folder:
            raise AssetError(target, f"The archive's entry {each.name!r} would leave its folder.")
        if each.is_dir():
            target.mkdir(exist_ok=True)
            _unpack(each, target)
        else:
            with each.open("rb") as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)


def home_folder(app_class: type = object) -> Path:
    """Returns the folder of the game's own code, while an app or its assets are constructed.

    Neither the working directory nor the place of a test that makes a subclass matters.
    """
    frame, file = inspect.currentframe(), None
    while frame and f"{frame.f_globals.get('__package__')}.".startswith("tussock.game."):
        frame = frame.f_back
    own = [cls for cls in app_class.__mro__[:-1] if not cls.__module__.startswith("tussock.")]
    # A subclass with no `__init__` has no frame on the stack.
    if own and not any("__init__" in vars(cls) for cls in own):
        file = getattr(sys.modules.get(own[0].__module__), "__file__", None)
    file = file or (frame and frame.f_globals.get("__file__"))
    return Path(file).absolute().parent if file else Path.cwd()
