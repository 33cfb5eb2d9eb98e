"""Where a game keeps its source and its catalogs."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from tussock.values import TussockError

_NEVER = ("__pycache__", "node_modules", "site-packages", "tests", "test")
_TEST_FILES = ("test_*.py", "*_test.py", "conftest.py")


@dataclass(frozen=True, slots=True)
class Project:
    root: Path
    locales: Path
    exclude: tuple[str, ...] = ()
    """Shell patterns for files and folders, matched against their paths from the root."""

    @property
    def template(self) -> Path:
        return self.locales / "messages.pot"

    def catalog(self, folder: str) -> Path:
        return self.locales / folder / "LC_MESSAGES" / "messages.po"

    def catalogs(self) -> dict[str, Path]:
        """Each .po file, by the name of its locale's folder."""
        paths = sorted(self.locales.glob("[!.]*/LC_MESSAGES/messages.po"))
        return {path.parents[1].name: path for path in paths}

    def sources(self) -> Iterator[Path]:
        """The game's own files, in the same order on every system."""
        for parent, folders, files in os.walk(self.root, onerror=_refuse):
            here = Path(parent)
            folders[:] = sorted(name for name in folders if self._enters(here / name))
            for name in sorted(files):
                is_test = any(fnmatchcase(name, pattern) for pattern in _TEST_FILES)
                if not is_test and self._wants(here / name) and os.path.isfile(here / name):  # noqa: PTH113
                    yield here / name

    def _wants(self, path: Path) -> bool:
        relative = path.relative_to(self.root).as_posix()
        excluded = any(fnmatchcase(relative, each.rstrip("/")) for each in self.exclude)
        return not (excluded or path.name.startswith("."))

    def _enters(self, folder: Path) -> bool:
        if folder.name in _NEVER or not self._wants(folder):
            return False
        # A city builder may well have a package, or a folder of maps, that is called `build`.
        if folder.name in ("build", "dist") and not os.path.lexists(folder / "__init__.py"):
            return not (folder.parent == self.root or (folder.parent / "pyproject.toml").exists())
        return not any(os.path.lexists(folder / name) for name in ("pyvenv.cfg", "conda-meta"))


def _refuse(error: OSError) -> None:
    """To pass over a folder in silence would make all its messages obsolete."""
    raise TussockError(
        f"{error.filename} cannot be read: {error.strerror}. Leave it out with --exclude."
    )
