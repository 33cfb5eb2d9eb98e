"""From a game's source to its template, messages.pot."""

import io
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from babel.messages.extract import DEFAULT_KEYWORDS, extract

from tussock.values import TussockError

from .._errors import CatalogError, PlaceholderError
from .._files.entries import Entry
from .._placeholders import placeholders
from ._files import write_files
from ._filled import FilledNames
from ._findings import Finding, quoted
from ._libraries import HEADER, library_project, listed_libraries
from ._po_file import Key, PoFile, comments_of, key_of
from ._project import Project
from ._python import python_messages

Extractor: TypeAlias = Callable[..., Iterable[Any]]
"""A Babel extraction method."""

_COMMENT_TAGS = ("Translators:", "TRANSLATORS:")


@dataclass
class SourceMessage:
    plural: str | None = None
    places: list[tuple[Path, int]] = field(default_factory=list)
    comments: list[tuple[str, ...]] = field(default_factory=list)
    library: str | None = None
    """The package that it comes from, unless it is in the game's own source."""


@dataclass
class Extraction:
    messages: dict[Key, SourceMessage] = field(default_factory=dict)
    """By context and text, in the order of the source."""
    findings: list[Finding] = field(default_factory=list)
    libraries: dict[str, Project] = field(default_factory=dict)
    filled: FilledNames = field(default_factory=FilledNames)


def extract_messages(
    project: Project, extractors: Mapping[str, Extractor], libraries: Iterable[str] = ()
) -> Extraction:
    """Reads the Python files, and the files whose suffix, such as `.tmx`, has an extractor.

    It adds the messages of `libraries`, and of those that the template has already.
    """
    found = Extraction()
    for path in project.sources():
        for line, text, comments, context in _in_file(path, extractors, found):
            text, plural = (text, None) if isinstance(text, str) else text
            message = found.messages.setdefault((context, text), SourceMessage())
            if plural and message.plural not in (None, plural):
                detail = f"{quoted(text)} already has the plural {quoted(str(message.plural))}."
                found.findings.append(Finding(path, line, "source", f"{detail} Add a context."))
            message.plural = message.plural or plural
            message.places.append((path, line))
            message.comments.append(tuple(comments))
    for name in dict.fromkeys((*listed_libraries(project), *libraries)):
        library = found.libraries[name] = library_project(name)
        for entry in PoFile.read(library.template).entries:
            notes = tuple(line.removeprefix("#.").strip() for line in comments_of(entry, "."))
            message = SourceMessage(entry.fields.get("msgid_plural"), [], [notes], name)
            found.messages.setdefault(key_of(entry), message)
    return found


def write_template(project: Project, extraction: Extraction) -> bool:
    """Whether the file changed. It holds no date, and keeps the header that it has."""
    template = PoFile()
    try:
        old = PoFile.read(project.template)
        template.header, template.newline = old.header, old.newline
    except CatalogError:  # There is none yet, or a merge broke it. It is only ever generated.
        template.header.comments = ["#, fuzzy"]
        template.set(
            "Project-Id-Version", " ".join(_printable(project.root.resolve().name).split())
        )
        template.set("PO-Revision-Date", "YEAR-MO-DA HO:MI+ZONE")
        for name in ("Last-Translator", "Language-Team", "Language"):
            template.set(name, "")
        template.set("MIME-Version", "1.0")
        template.use_utf8()
        template.set("Content-Transfer-Encoding", "8bit")
    template.use_utf8()
    if extraction.libraries:
        template.set(HEADER, " ".join(extraction.libraries))
    template.entries = [_entry(project, *each) for each in extraction.messages.items()]
    return bool(write_files({project.template: template.encode()}))


def _in_file(path: Path, extractors: Mapping[str, Extractor], found: Extraction) -> Iterator[Any]:
    def python(file: io.BufferedReader, *_: object, **__: object) -> Iterable[Any]:
        return python_messages(path, file.read(), _COMMENT_TAGS, found.findings, found.filled)

    method: Any = {".py": python, ".pyw": python, **extractors}.get(path.suffix.lower())
    if method:
        try:
            with path.open("rb") as file:
                yield from extract(method, file, DEFAULT_KEYWORDS, _COMMENT_TAGS)
        except OSError as error:
            raise TussockError(f"{path} cannot be read: {error.strerror}.") from None


def _entry(project: Project, key: Key, message: SourceMessage) -> Entry:
    context, text = key
    fields = {"msgid": text} if context is None else {"msgctxt": context, "msgid": text}
    if message.plural is None:
        fields["msgstr"] = ""
    else:
        fields |= {"msgid_plural": message.plural, "msgstr[0]": "", "msgstr[1]": ""}
    notes = (line for comment in dict.fromkeys(message.comments) for line in comment)
    comments = [f"#. {_printable(line)}".rstrip() for line in notes]
    places = " ".join(dict.fromkeys(_place(project, *each) for each in message.places))
    for line in textwrap.wrap(
        message.library or places, 76, break_long_words=False, break_on_hyphens=False
    ):
        comments.append(f"#: {line}".replace("\0", " "))
    with suppress(PlaceholderError):
        if placeholders(text) | placeholders(message.plural or ""):
            comments.append("#, python-brace-format")
    return Entry(fields, comments)


def _place(project: Project, path: Path, line: int) -> str:
    """A name with spaces goes between isolate marks, and has NULs for them until it is wrapped."""
    name = _printable(path.relative_to(project.root).as_posix()).replace(" ", "\0")
    return f"\u2068{name}\u2069:{line}" if "\0" in name else f"{name}:{line}"


def _printable(text: str) -> str:
    """For one line of a comment."""
    return "".join("?" if c < " " or "\ud800" <= c <= "\udfff" else c for c in text.expandtabs(1))
