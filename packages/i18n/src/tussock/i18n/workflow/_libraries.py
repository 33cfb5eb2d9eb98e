"""Libraries' messages in a game: finding them, listing them, and who translates them."""

import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from tussock.data import TussockError

from .._catalogs import Catalogs
from .._errors import CatalogError
from .._locales import related_locales, same_language
from .._po.entry import Entry, Key
from .._po.file import PoFile
from ._files import write_files
from ._project import Project

HEADER_FIELD = "X-Libraries"
"""Where a template of 0.1.0 lists its libraries. `add_libraries` moves them to their own file."""
_COMMENT = "From the library "


class LibraryText:
    """An installed package's template and catalogs. None of its code is run to find them."""

    def __init__(self, name: str) -> None:
        parts = name.split(".")
        folders = sys.path if all(map(str.isidentifier, parts)) else []
        roots = (Path(folder, *parts) for folder in folders)
        projects = (Project(root, root / "locales") for root in roots)
        if (project := next((each for each in projects if each.template.is_file()), None)) is None:
            raise TussockError(
                f"No installed package {name!r} has a locales/messages.pot. Name a library as it "
                "is imported, as in tussock.ui, or take it out of the game's libraries.txt."
            )
        self.name = name
        self.messages = PoFile.read(project.template).messages()
        self.paths = project.catalogs_by_locale()

    def comments(self, key: Key) -> list[str]:
        """Returns a message's notes for translators, and one that says where it comes from."""
        notes = [line[2:].strip() for line in self.messages[key].comment_lines(".")]
        has = f", which has it in {' '.join(self.paths)}" if self.paths else ""
        return [*notes, f"{_COMMENT}{self.name}{has}."]


def is_from_library(entry: Entry, template: PoFile) -> bool:
    """Returns whether an entry of a game's template was copied from a library's."""
    marks = (f"#. {_COMMENT}", *(f"#: {name}" for name in template.get(HEADER_FIELD).split()))
    return any(line.startswith(marks) for line in entry.comments)


def listed_libraries(project: Project) -> dict[str, int]:
    """Returns the libraries that a game translates whole, each with its line in their list."""
    listed = _names_in(_list_text(project))
    with suppress(CatalogError):
        listed = dict.fromkeys(PoFile.read(project.template).get(HEADER_FIELD).split(), 1) | listed
    return listed


def add_libraries(project: Project, names: Iterable[str]) -> None:
    """Adds packages to the project's `libraries.txt`, so that all their messages are extracted."""
    text = _list_text(project)
    wanted = dict.fromkeys((*listed_libraries(project), *names))
    if new := [LibraryText(name).name for name in wanted if name not in _names_in(text)]:
        write_files({project.library_list: "\n".join([*text.splitlines(), *new, ""]).encode()})


def _names_in(text: str) -> dict[str, int]:
    names = (line.partition("#")[0].strip() for line in text.splitlines())
    return {name: number for number, name in enumerate(names, 1) if name}


def _list_text(project: Project) -> str:
    try:
        return project.library_list.read_text("utf-8-sig")
    except FileNotFoundError:
        return ""
    except (OSError, UnicodeError) as error:
        raise TussockError(f"{project.library_list} cannot be read: {error}.") from None


class LibraryCoverage:
    """Tells whether a game's players get a library's message in a language of their own."""

    def __init__(self, catalogs: Catalogs) -> None:
        self._catalogs = catalogs
        self._usable_keys = cache(_usable_keys)

    def has(self, library: LibraryText, key: Key, locale: str) -> bool:
        """Returns whether the game or the library translates it, for the locale or a fallback."""
        for wanted in (locale, *self._catalogs.chain(locale)[:-1]):
            if same_language(wanted, "en"):
                return wanted == locale
            if any(self._in(paths, key, wanted) for paths in (self._catalogs.paths, library.paths)):
                return True
        return False

    def _in(self, paths: Mapping[str, Path], key: Key, locale: str) -> bool:
        return any(key in self._usable_keys(paths[tag]) for tag in related_locales(locale, paths))


def _usable_keys(path: Path) -> set[Key]:
    with suppress(CatalogError):  # A broken catalog has its own finding.
        return {key for key, entry in PoFile.read(path).messages().items() if entry.is_usable}
    return set()
