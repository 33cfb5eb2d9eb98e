"""Where a game keeps its source and its catalogs."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from tussock.data import TussockError

from .._locales import PSEUDO, locale_or_none

_SKIPPED_FOLDERS = ("__pycache__", "node_modules", "site-packages", "tests", "test")
_TEST_FILES = ("test_*.py", "*_test.py", "conftest.py")


@dataclass(frozen=True, slots=True)
class Project:
    """A game's folder of source, and its folder of catalogs."""

    root: Path
    locales: Path
    exclude: tuple[str, ...] = ()
    """Shell patterns for files and folders, matched against their paths from the root."""

    @property
    def template(self) -> Path:
        """The path of the template, `messages.pot`."""
        return self.locales / "messages.pot"

    @property
    def library_list(self) -> Path:
        """The file that names the libraries whose messages are all extracted, one on each line."""
        return self.locales / "libraries.txt"

    def catalog(self, folder: str) -> Path:
        """Returns the path of the `.po` file in a locale's folder."""
        return self.locales / folder / "LC_MESSAGES" / "messages.po"

    def catalogs(self) -> dict[str, Path]:
        """Returns each .po file by the name of its locale's folder, with parents before regions."""
        paths = self.locales.glob("[!.]*/LC_MESSAGES/messages.po")
        folders = {path.parents[1].name: path for path in sorted(paths)}
        return dict(sorted(folders.items(), key=lambda each: each[0].lower()))

    def catalogs_by_locale(self) -> dict[str, Path]:
        """Returns each .po file by its locale's tag, for the folders that are named for one."""
        found: dict[str, Path] = {}
        for folder, path in self.catalogs().items():
            if (locale := locale_or_none(folder)) and locale != PSEUDO:
                found.setdefault(locale, path)
        return found

    def sources(self) -> Iterator[Path]:
        """Yields the game's own files, in the same order on every system."""
        for parent, folders, files in os.walk(self.root, onerror=_raise_unreadable):
            here = Path(parent)
            folders[:] = sorted(name for name in folders if self._enters(here / name))
            yield from filter(self._reads, (here / name for name in sorted(files)))

    def has(self, path: Path) -> bool:
        """Returns whether a file below the root is one of `sources`."""
        folders = (self.root / each for each in path.relative_to(self.root).parents[:-1])
        return self._reads(path) and all(map(self._enters, folders))

    def _reads(self, file: Path) -> bool:
        is_test = any(fnmatchcase(file.name, pattern) for pattern in _TEST_FILES)
        return not is_test and self._wants(file) and os.path.isfile(file)  # noqa: PTH113

    def _wants(self, path: Path) -> bool:
        relative = path.relative_to(self.root).as_posix()
        excluded = any(fnmatchcase(relative, each.rstrip("/")) for each in self.exclude)
        return not (excluded or path.name.startswith("."))

    def _enters(self, folder: Path) -> bool:
        if folder.name in _SKIPPED_FOLDERS or not self._wants(folder):
            return False
        # A city builder may well have a package, or a folder of maps, that is called `build`.
        if folder.name in ("build", "dist") and not os.path.lexists(folder / "__init__.py"):
            return not (folder.parent == self.root or (folder.parent / "pyproject.toml").exists())
        return not any(os.path.lexists(folder / name) for name in ("pyvenv.cfg", "conda-meta"))


def _raise_unreadable(error: OSError) -> None:
    """Skipping a folder silently would make all its messages obsolete."""
    raise TussockError(
        f"{error.filename} cannot be read: {error.strerror}. Leave it out with --exclude."
    )
