"""Gathers the messages of a game's files, for our template and for `pybabel extract` alike."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from babel.messages.extract import DEFAULT_KEYWORDS, extract

from tussock.data import TussockError

from .._lazy import LazyText
from .._po.entry import Key
from ._filled import FilledNames
from ._findings import Finding, quoted
from ._libraries import LibraryText, listed_libraries
from ._project import Project
from ._python import parse_python, python_messages
from ._uses import find_uses

Extractor: TypeAlias = Callable[..., Iterable[Any]]
"""A Babel extraction method."""
ShownText: TypeAlias = Callable[[str, Mapping[int | str, object] | None], Iterable[LazyText]]
"""Given one of a library's names and a `Use`'s arguments, returns the text that it can show."""

_COMMENT_TAGS = ("Translators:", "TRANSLATORS:")


@dataclass
class SourceMessage:
    """One message of a game, with everything that its files say about it."""

    plural: str | None = None
    places: list[tuple[Path, int]] = field(default_factory=list)
    comments: list[tuple[str, ...]] = field(default_factory=list)
    library: LibraryText | None = None
    """The package that it comes from, unless the game's own source declares it."""
    is_shown: bool = False
    """False for a library's message that the game lists, but that its code is not seen to show."""


@dataclass
class Extraction:
    """The messages of a game, and the problems that were found in its source."""

    messages: dict[Key, SourceMessage] = field(default_factory=dict)
    """The messages by context and text, in the order of the source."""
    findings: list[Finding] = field(default_factory=list)
    filled: FilledNames = field(default_factory=FilledNames)


def extract_messages(
    project: Project,
    extractors: Mapping[str, Extractor],
    shown_text: Mapping[str, ShownText] | None = None,
) -> Extraction:
    """Reads a game's Python files, and those whose suffix, such as `.tmx`, has an extractor.

    It adds all the messages of the libraries that the project lists, and those that the code is
    seen to show of each library in `shown_text`.
    """
    reader = _Reader(project, extractors, shown_text or {})
    found = reader.found
    for path in dict.fromkeys((*project.sources(), project.library_list)):
        for line, key, plural, comments, library in reader.read(path):
            message = found.messages.setdefault(key, SourceMessage(library=library))
            if plural and message.plural not in (None, plural):
                detail = f"{quoted(key[1])} already has the plural {quoted(str(message.plural))}."
                found.findings.append(Finding(path, line, "source", f"{detail} Add a context."))
            message.plural = message.plural or plural
            message.library = message.library and library
            message.is_shown |= path != project.library_list
            message.places.append((path, line))
            message.comments.append(tuple(comments))
    return found


def extract_for_babel(
    path: Path, extractors: Mapping[str, Extractor], shown_text: Mapping[str, ShownText]
) -> Iterator[tuple[int, str, tuple[str, ...], list[str]] | Finding]:
    """Yields what `extract_messages` finds in one file, in the form of a Babel extraction method.

    The findings follow the messages. Babel does not say which folder it is searching, so the
    working folder is taken for the project's.
    """
    root = Path.cwd() if path.is_relative_to(Path.cwd()) else path.parent
    project = Project(
        root, path.parent if path.with_name("messages.pot").exists() else root / "locales"
    )
    reader = _Reader(project, extractors, shown_text)
    for line, (context, text), plural, comments, _ in (
        reader.read(path) if project.has(path) else ()
    ):
        function = f"{'n' * (plural is not None)}{'p' * (context is not None)}gettext"
        texts = tuple(each for each in (context, text, plural) if each is not None)
        yield line, function, texts, comments
    yield from reader.found.findings


class _Occurrence(NamedTuple):
    line: int
    key: Key
    plural: str | None
    comments: list[str]
    library: LibraryText | None = None


class _Reader:
    """Reads the messages of one file at a time, and collects the rest of what it learns."""

    def __init__(
        self,
        project: Project,
        extractors: Mapping[str, Extractor],
        shown_text: Mapping[str, ShownText],
    ) -> None:
        self.found = Extraction()
        self._project, self._extractors, self._shown_text = project, extractors, shown_text
        self._libraries: dict[str, LibraryText] = {}

    def read(self, path: Path) -> Iterator[_Occurrence]:
        suffix = path.suffix.lower()
        try:
            if path == self._project.library_list:
                for name, line in listed_libraries(self._project).items():
                    yield from self._of_library(name, line, self._library(name).messages)
            elif suffix in (".py", ".pyw"):
                tree = parse_python(path, data := path.read_bytes())
                self.found.filled.add(tree)
                calls = python_messages(path, tree, data, _COMMENT_TAGS, self.found.findings)
                yield from _extracted(lambda *_, **__: calls, path)
                yield from self._shown(tree)
            elif suffix in self._extractors:
                yield from _extracted(self._extractors[suffix], path)
        except OSError as error:
            raise TussockError(f"{path} cannot be read: {error.strerror}.") from None

    def _shown(self, tree: ast.Module) -> Iterator[_Occurrence]:
        for name, shown_text in self._shown_text.items():
            for use in sorted(find_uses(tree, name), key=lambda each: each[:2]):
                keys = [(each.context, each.message) for each in shown_text(*use[1:])]
                yield from self._of_library(name, use.line, keys)

    def _of_library(self, name: str, line: int, keys: Iterable[Key]) -> Iterator[_Occurrence]:
        for key in keys:
            library = self._library(name)
            yield _Occurrence(
                line, key, library.messages[key].plural, library.comments(key), library
            )

    def _library(self, name: str) -> LibraryText:
        if name not in self._libraries:
            self._libraries[name] = LibraryText(name)
        return self._libraries[name]


def _extracted(method: Any, path: Path) -> Iterator[_Occurrence]:
    with path.open("rb") as file:
        for line, text, comments, context in extract(method, file, DEFAULT_KEYWORDS, _COMMENT_TAGS):
            text, plural = (text, None) if isinstance(text, str) else text
            yield _Occurrence(line, (context, text), plural, comments)
