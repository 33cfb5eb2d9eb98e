"""How far each language has come, and all that stands between it and a release."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from babel.messages import Catalog, Message

from .._errors import CatalogError, PlaceholderError
from .._files.plurals import plural_rule, usual_plural_forms
from .._files.reader import read_catalog
from .._locales import PSEUDO, cldr_locale, normalize_locale, related_locales
from .._placeholders import is_key, parse_template
from ._catalogs import folder_locale
from ._findings import Finding, quoted
from ._libraries import listed_libraries
from ._mismatch import Wording, mismatch
from ._po_file import Key
from ._project import Project
from ._template import Extraction, SourceMessage

Lacking: TypeAlias = Callable[[str, str], Set[str]]
"""Given text and its locale, the characters that the game's fonts lack."""


@dataclass(frozen=True, slots=True)
class Progress:
    locale: str
    translated: int
    """Of the source's messages, those with nothing wrong."""
    findings: tuple[Finding, ...]


@dataclass(frozen=True, slots=True)
class Status:
    messages: int
    findings: tuple[Finding, ...]
    """Those in the source and the template."""
    locales: tuple[Progress, ...]

    @property
    def all_findings(self) -> tuple[Finding, ...]:
        return (*self.findings, *(each for row in self.locales for each in row.findings))


def check_catalogs(
    project: Project, extraction: Extraction, lacking: Lacking, source: str = "en"
) -> Status:
    """Judges each catalog by the source as it is now, which is written in the language `source`."""
    source, messages = normalize_locale(source), extraction.messages
    findings = [*extraction.findings, *_stale(project, extraction)]
    if not project.catalogs():
        detail = "There is no catalog here. Start one with `tussock i18n init LOCALE`."
        findings.append(Finding(project.locales, None, "missing", detail))
    for (_, text), message in messages.items():
        if not message.library:
            texts = text, message.plural or ""
            findings += _undrawable(*message.places[0], texts, source, lacking)
    rows, worded = [], _source_wordings(project, source)
    # What a locale leaves to its parent, as de-AT does to de, is not missing.
    supplied: dict[str, Set[Key]] = {}
    for folder, path in sorted(project.catalogs().items(), key=lambda each: each[0].lower()):
        locale = folder_locale(folder)
        try:
            if locale is None or locale == PSEUDO or locale in supplied:
                problem = f"{folder} is not a locale's name, or another folder has it. Rename it."
                raise CatalogError(path, problem)
            catalog = read_catalog(path, locale)
        except CatalogError as error:
            rows.append(Progress(folder, 0, (Finding(path, error.line, "broken", _told(error)),)))
            continue
        parents = [keys for tag, keys in supplied.items() if locale.startswith(f"{tag}-")]
        inherited = set[Key]().union(*parents)
        if f"{locale}-".startswith(f"{source}-"):
            # Where the source's catalog words the ids, one that it lacks is shown as an id.
            is_keyed = locale == source and any(is_key(text) for _, text in worded)
            inherited = {key for key in messages if not (is_keyed and is_key(key[1]))}
        entries, found, good = _entries(catalog), list(_wrong_rule(path, catalog, locale)), set()
        covered = {name for name, each in extraction.libraries.items() if _speaks(each, locale)}
        for key, message in messages.items():
            entry = entries.get(key)
            if entry is not None and any(_forms(entry)):
                wording = (key[1], message.plural)
                if locale != source and "{" not in key[1] + (message.plural or ""):
                    wording = worded.get(key, wording)
                filled = extraction.filled.of(key)
                faults = list(_faults(path, entry, message, catalog.num_plurals, wording, filled))
                faults += _undrawable(path, entry.lineno, _forms(entry), locale, lacking)
            elif key in inherited or message.library in covered:
                faults = []
            else:
                why = "has no translation" if entry else "is not here. Run `tussock i18n update`"
                line = entry.lineno if entry else None
                faults = [Finding(path, line, "missing", f"{_named(key)} {why}.")]
            if message.library:
                # A library's new or reworded message is not the game's doing.
                faults = [replace(f, fails=f.kind not in ("missing", "fuzzy")) for f in faults]
            found += faults
            if not faults:
                good.add(key)
        supplied[locale] = good
        rows.append(Progress(folder, len(good), tuple(found)))
    return Status(len(messages), tuple(findings), tuple(rows))


def _source_wordings(project: Project, source: str) -> dict[Key, Wording]:
    """What the source language's own catalog, if it has one, makes of each message."""
    for folder, path in project.catalogs().items():
        if folder_locale(folder) == source:
            with suppress(CatalogError):  # It has its own finding.
                return {
                    key: (forms[0], forms[-1] if entry.pluralizable else None)
                    for key, entry in _entries(read_catalog(path, source)).items()
                    if any(forms := _forms(entry)) and not entry.fuzzy
                }
    return {}


def _speaks(library: Project, locale: str) -> bool:
    return bool(related_locales(locale, [*filter(None, map(folder_locale, library.catalogs()))]))


def _stale(project: Project, extraction: Extraction) -> Iterator[Finding]:
    """A message that has only moved does not count, or every edit would fail the build."""
    path, advice = project.template, "Run `tussock i18n extract`."
    try:
        entries = _entries(read_catalog(path))
    except CatalogError as error:
        kind, problem = (
            ("broken", error.problem) if path.exists() else ("stale", "It is not there.")
        )
        yield Finding(path, error.line, kind, f"{problem} {advice}")
        return
    for key, message in extraction.messages.items():
        if not message.library and (key not in entries or _plural(entries[key]) != message.plural):
            detail = f"{_named(key)} is not in the template as it is here. {advice}"
            yield Finding(*message.places[0], "stale", detail)
    borrowed = set[Key]().union(*listed_libraries(project).values())
    for key, entry in entries.items():
        if key not in extraction.messages and key not in borrowed:
            yield Finding(path, entry.lineno, "stale", f"{_named(key)} is no longer used. {advice}")


def _wrong_rule(path: Path, catalog: Catalog, locale: str) -> Iterator[Finding]:
    """A header copied from another language has too few forms. More than enough do no harm."""
    if cldr_locale(locale) and any(each.pluralizable for each in catalog):
        count, rule = usual_plural_forms(locale, 0)
        needed = len(set(map(plural_rule(rule), range(1000))))
        if catalog.num_plurals < needed:
            detail = (
                f"The header has nplurals={catalog.num_plurals}, too few for {locale}. "
                f"The usual rule is: nplurals={count}; plural={rule};"
            )
            # Hebrew's form for two is CLDR's, and most catalogs rightly do without it.
            yield Finding(path, None, "plural", detail, fails=locale.split("-")[0] != "he")


def _faults(
    path: Path,
    entry: Message,
    message: SourceMessage,
    plurals: int,
    wording: Wording,
    filled: Set[str],
) -> Iterator[Finding]:
    def finding(kind: str, detail: str) -> Finding:
        return Finding(path, entry.lineno, kind, f"{_named(key)} {detail}")

    key, forms = _key(entry), _forms(entry)
    if entry.fuzzy:
        yield finding("fuzzy", "is marked fuzzy, so it is not used. Check it, and remove the mark.")
        return
    if _plural(entry) != message.plural:
        yield finding("plural", "has another plural in the source. Run `tussock i18n update`.")
    elif entry.pluralizable and len(forms) != plurals:
        yield finding("plural", f"has {len(forms)} forms, and the header has nplurals={plurals}.")
    elif not all(forms):
        yield finding("plural", f"has nothing in msgstr[{forms.index('')}].")
    if problem := mismatch(forms, wording, filled):
        yield finding("placeholder", f"is mismatched: {problem}")


def _undrawable(
    path: Path, line: int | None, texts: tuple[str, ...], locale: str, lacking: Lacking
) -> Iterator[Finding]:
    if absent := sorted({each for text in texts for each in lacking(_words(text), locale)}):
        names = ", ".join(f"U+{ord(each):04X}" for part in absent[:8] for each in part)
        more = f" and {len(absent) - 8} more" if absent[8:] else ""
        detail = f"The game's fonts lack {names}{more}, in {quoted(texts[0])}."
        yield Finding(path, line, "glyph", detail)


def _told(error: CatalogError) -> str:
    return f"{error.problem} {error.fix}".rstrip()


def _words(text: str) -> str:
    """Without the placeholders, whose names are never drawn."""
    try:
        return " ".join(each for each in parse_template(text).pieces if isinstance(each, str))
    except PlaceholderError:
        return text


def _entries(catalog: Catalog) -> dict[Key, Message]:
    return {_key(each): each for each in catalog if each.id}


def _key(entry: Message) -> Key:
    return entry.context, entry.id if isinstance(entry.id, str) else entry.id[0]


def _plural(entry: Message) -> str | None:
    return None if isinstance(entry.id, str) else entry.id[1]


def _forms(entry: Message) -> tuple[str, ...]:
    return (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ())


def _named(key: Key) -> str:
    context, text = key
    return quoted(text) if context is None else f"{quoted(text)} (in the context {quoted(context)})"
