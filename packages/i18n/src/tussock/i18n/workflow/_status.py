"""Checks a game's catalogs against its source, and counts each language's progress."""

from __future__ import annotations

from collections.abc import Iterator, Set
from contextlib import suppress
from dataclasses import dataclass

from .._catalogs import Catalogs
from .._errors import CatalogError
from .._locales import cldr_locale, locale_or_none
from .._placeholders import is_key
from .._po.entry import Entry, Key
from .._po.file import PoFile
from .._po.plurals import usual_plural_forms
from ._entry_checks import MissingGlyphs, Wording, entry_problems, glyph_findings
from ._extraction import Extraction, SourceMessage
from ._findings import Finding, named
from ._libraries import LibraryCoverage, is_from_library
from ._other_tools import other_tools_findings
from ._project import Project


@dataclass(frozen=True, slots=True)
class Progress:
    """The state of one catalog."""

    locale: str
    """The name of its folder."""
    translated: int
    """The number of the source's messages that have nothing wrong in it."""
    findings: tuple[Finding, ...]


@dataclass(frozen=True, slots=True)
class Status:
    """The result of checking a game's catalogs."""

    messages: int
    """The number of messages in the source."""
    findings: tuple[Finding, ...]
    """The findings that belong to no row of `locales`, such as those in the source."""
    locales: tuple[Progress, ...]

    @property
    def all_findings(self) -> tuple[Finding, ...]:
        """The findings of the source, and then those of each catalog."""
        return (*self.findings, *(each for row in self.locales for each in row.findings))


def check_catalogs(
    project: Project, extraction: Extraction, missing: MissingGlyphs, game: str | Catalogs = "en"
) -> Status:
    """Checks each of the project's catalogs against the source as it is now.

    `game` is the game's own Catalogs, or else just the language that its source is written in.
    """
    paths = project.catalogs_by_locale()
    catalogs = Catalogs(paths, source=game) if isinstance(game, str) else game
    checker = _Checker(project, extraction, missing, catalogs)
    findings = [*extraction.findings, *_stale(project, extraction)]
    if not project.catalogs():
        detail = "There is no catalog here. Start one with `tussock i18n init LOCALE`."
        findings.append(Finding(project.locales, None, "missing", detail))
    for key, message in extraction.messages.items():
        if not message.library:
            texts = key[1], message.plural or ""
            findings += glyph_findings(*message.places[0], texts, catalogs.source, missing)
        elif message.is_shown:
            # The source language needs no catalog of its own, but a library may not speak it.
            for locale in (each for each in catalogs.locales if each not in paths):
                findings += checker.untranslated(key, message, locale, None, None)
    rows = []
    for folder, path in project.catalogs().items():
        try:
            if paths.get(locale := locale_or_none(folder) or "") != path:
                problem = f"{folder} is not a locale's name, or another folder has it. Rename it."
                raise CatalogError(path, problem)
            rows.append(checker.progress(PoFile.read(path), locale))
        except CatalogError as error:
            detail = f"{error.problem} {error.fix}".rstrip()
            rows.append(Progress(folder, 0, (Finding(path, error.line, "broken", detail),)))
    return Status(len(extraction.messages), tuple(findings), tuple(rows))


class _Checker:
    """Checks catalogs one by one. A parent such as `de` must come before `de-AT`."""

    def __init__(
        self, project: Project, extraction: Extraction, missing: MissingGlyphs, catalogs: Catalogs
    ) -> None:
        self._extraction, self._missing, self._source = extraction, missing, catalogs.source
        self._wordings = _source_wordings(project, catalogs.source)
        self._coverage = LibraryCoverage(catalogs)
        self._finished: dict[str, Set[Key]] = {}

    def progress(self, file: PoFile, locale: str) -> Progress:
        """Raises CatalogError for a catalog that a game would refuse."""
        entries, nplurals = file.messages(), file.plural_forms(locale).nplurals
        found, inherited, faulty = (
            list(_too_few_forms(file, locale)),
            self._inherited(locale),
            set(),
        )
        finished = self._finished[locale] = set()
        for key, message in self._extraction.messages.items():
            entry = entries.get(key)
            is_unused = entry is None or not any(entry.forms) or "fuzzy" in entry.flags
            if message.library and is_unused:
                faults = list(self.untranslated(key, message, locale, file, entry))
            elif entry and any(entry.forms):
                faults = list(self._translated(file, entry, message, locale, nplurals))
            elif key not in inherited:
                why = "has no translation" if entry else "is not here. Run `tussock i18n update`"
                faults = [
                    Finding(
                        file.path, entry.line if entry else None, "missing", f"{named(key)} {why}."
                    )
                ]
            else:
                faults = []
            found += faults
            if not faults:
                finished.add(key)
            elif any(each.fails for each in faults):
                faulty.add(key)
        rejected = list(other_tools_findings(file, locale, faulty))
        lines = {each.line for each in rejected}
        done = [key for key in finished if key not in entries or entries[key].line not in lines]
        return Progress(file.path.parents[1].name, len(done), (*found, *rejected))

    def untranslated(
        self,
        key: Key,
        message: SourceMessage,
        locale: str,
        file: PoFile | None,
        entry: Entry | None,
    ) -> Iterator[Finding]:
        """Yields a finding for a library's message if nothing translates it for the locale."""
        library = message.library
        if library is None or self._coverage.has(library, key, locale):
            return
        if entry is not None:
            fix = "Remove its fuzzy mark once it is right." if any(entry.forms) else "Translate it."
        else:
            command = "update" if file else f"init {locale}"
            fix = f"Run `tussock i18n extract` and `tussock i18n {command}`, and translate it."
        path, line = (file.path, entry.line if entry else None) if file else message.places[0]
        seen = "is shown untranslated" if message.is_shown else "has no translation"
        detail = f"{named(key)} of {library.name} {seen} in {locale}. {fix}"
        yield Finding(path, line, "missing", detail, message.is_shown, library.name)

    def _translated(
        self, file: PoFile, entry: Entry, message: SourceMessage, locale: str, nplurals: int
    ) -> Iterator[Finding]:
        key = entry.key
        wording = (key[1], message.plural)
        if locale != self._source and "{" not in key[1] + (message.plural or ""):
            wording = self._wordings.get(key, wording)
        filled = self._extraction.filled.of(key)
        for kind, detail in entry_problems(entry, message.plural, nplurals, wording, filled):
            yield Finding(file.path, entry.line, kind, f"{named(key)} {detail}")
        yield from glyph_findings(file.path, entry.line, entry.forms, locale, self._missing)

    def _inherited(self, locale: str) -> Set[Key]:
        """Returns the messages that a locale may leave to its parent, as `de-AT` does to `de`."""
        if f"{locale}-".startswith(f"{self._source}-"):
            # Where the source's catalog words the ids, one that it lacks is shown as an id.
            is_keyed = locale == self._source and any(is_key(text) for _, text in self._wordings)
            return {key for key in self._extraction.messages if not (is_keyed and is_key(key[1]))}
        parents = (keys for tag, keys in self._finished.items() if locale.startswith(f"{tag}-"))
        return set[Key]().union(*parents)


def _source_wordings(project: Project, source: str) -> dict[Key, Wording]:
    """Returns how the source language's own catalog, if it has one, words each message."""
    if path := project.catalogs_by_locale().get(source):
        with suppress(CatalogError):  # It has its own finding.
            return {
                key: (entry.forms[0], None if entry.plural is None else entry.forms[-1])
                for key, entry in PoFile.read(path).messages().items()
                if entry.is_usable
            }
    return {}


def _stale(project: Project, extraction: Extraction) -> Iterator[Finding]:
    """Yields the differences between the template and the source.

    A message that has only moved does not count, or every edit would fail the build. Nor does a
    library's, which changes with the library's version.
    """
    path, advice = project.template, "Run `tussock i18n extract`."
    try:
        template = PoFile.read(path)
        entries = template.messages()
    except CatalogError as error:
        kind, problem = (
            ("broken", error.problem) if path.exists() else ("stale", "It is not there.")
        )
        yield Finding(path, error.line, kind, f"{problem} {advice}")
        return
    for key, message in extraction.messages.items():
        if not message.library and (key not in entries or entries[key].plural != message.plural):
            detail = f"{named(key)} is not in the template as it is here. {advice}"
            yield Finding(*message.places[0], "stale", detail)
    for key, entry in entries.items():
        if key not in extraction.messages and not is_from_library(entry, template):
            yield Finding(path, entry.line, "stale", f"{named(key)} is no longer used. {advice}")


def _too_few_forms(file: PoFile, locale: str) -> Iterator[Finding]:
    """A header copied from another language can have too few forms. Too many do no harm."""
    if cldr_locale(locale) and any(each.plural for each in file.messages().values()):
        usual, nplurals = usual_plural_forms(locale), file.plural_forms(locale).nplurals
        if nplurals < usual.common_forms():
            detail = f"The header has nplurals={nplurals}, too few for {locale}."
            # Hebrew's form for two is CLDR's, and most catalogs rightly do without it.
            fails = locale.split("-")[0] != "he"
            yield Finding(file.path, None, "plural", f"{detail} The usual rule is: {usual}", fails)
