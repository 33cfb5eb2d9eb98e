"""Checks a game's catalogs, and traces text on the screen to the line that it comes from."""

from __future__ import annotations

import ast
import glob
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tussock.i18n import CatalogError, Catalogs, read_catalog
from tussock.i18n.workflow import Extraction, Project, check_catalogs
from tussock.values import FileError, TussockError

from .._i18n import extract_text
from .report import Finding, Report, counted, shown
from .source import Source

GLYPH_FIX = "Add a font that has it to the game's FontStack, or use another character."
_FIXES = {
    "missing": "Translate it.",
    "placeholder": "Use the source's placeholders.",
    "tag": "Use the source's tags, unchanged, around the words that they belong to.",
    "plural": "Give it each form of the language.",
    "glyph": GLYPH_FIX,
    "broken": "Correct it there.",
}
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|</?\w[\w.-]* ?/?>")
"""A placeholder or a tag, in whose place the screen may have anything."""


def check_words(
    source: Source,
    catalogs: Catalogs,
    media: Path,
    gaps: Callable[[str, str], set[str]],
    report: Report,
) -> Extraction:
    """Adds the faults of the game's catalogs to the report, and returns the game's messages."""

    def lacking(text: str, locale: str) -> set[str]:
        report.glyphs |= (absent := gaps(text, locale))
        return absent

    for locale, path in catalogs.paths.items():
        # A game passes over a broken catalog, so playing it would not find one.
        try:
            read_catalog(path, locale)
        except CatalogError as error:
            report.add_file_error(error)
    broken = {each.path for each in report.findings if each.error}
    written = [path for path in catalogs.paths.values() if path.match("LC_MESSAGES/messages.po")]
    folder = written[0].parents[2] if written else source.folder / "locales"
    others = _unrelated_paths(source, media, folder)
    # A lone file may share its folder, and its catalogs, with other games.
    shared = not source.package and any(each.suffix == ".py" for each in others)
    others += source.unread
    names = (glob.escape(each.relative_to(source.root).as_posix()) for each in others)
    exclude = (*source.exclude, *names)
    project = Project(source.root, folder, exclude)
    try:
        extraction = extract_text(project)
    except TussockError as error:
        if not isinstance(error, FileError):
            report.add(Finding(source.root, None, str(error), ""))
        elif not any(each.path == error.path for each in report.findings):
            report.add_file_error(error)
        report.checked["Catalogs"] = "not checked, as a file with the game's text cannot be read"
        return Extraction()
    for each in check_catalogs(project, extraction, lacking, catalogs).all_findings:
        unused = each.kind == "stale" and each.path == project.template and each.line
        applies = written or each.kind == "glyph" or (each.library and each.fails)
        # The tour sees which key names are really shown.
        if (unused and (shared or source.unread)) or not applies or each.kind == "prompt":
            continue
        if each.kind == "broken" and each.path in broken:
            continue
        fix = "" if each.library or "Run `" in each.detail else _FIXES.get(each.kind, "")
        is_error = each.fails and not each.library and each.kind not in ("stale", "format")
        is_note = each.kind == "format" and not each.fails
        report.add(Finding(each.path, each.line, each.detail, fix, is_error, is_note))
    where = f"{', '.join(catalogs.paths)} in {shown(folder)}" if written else "no catalog"
    report.checked["Catalogs"] = f"{counted(len(extraction.messages), 'message')}, {where}"
    return extraction


def _unrelated_paths(source: Source, media: Path, locales: Path) -> list[Path]:
    """Returns the files and folders beside the game's own, which are not searched for text.

    For a package whose catalogs are outside it there are none, as its text may be anywhere.
    """
    if source.package and locales.exists() and not locales.is_relative_to(source.package):
        return []
    own = {media, *([source.package] if source.package else (*source.trees, *source.unread))}
    above = {up for each in own for up in each.parents if up.is_relative_to(source.root)}
    around = (up for up in above if up.is_dir() and not any(map(up.is_relative_to, own)))
    return [each for up in around for each in up.iterdir() if each not in own | above]


class Origin(NamedTuple):
    """The place in the source that a text on the screen comes from."""

    path: Path
    line: int | None
    template: str
    """The text with its placeholders, which is the same whatever fills them."""


class Origins:
    """Matches shown text against the game's messages, and then against its other strings."""

    def __init__(self, source: Source, extraction: Extraction, catalogs: Catalogs) -> None:
        self._source, self._extraction, self._catalogs = source, extraction, catalogs
        self._known: dict[str, list[Origin]] = {}

    def find(self, text: str, locale: str) -> Origin:
        """Returns the best match for a text, or else the game's main file with no line."""
        if locale not in self._known:
            self._known[locale] = self._messages(locale) + self._strings()
        best, most = Origin(self._source.entry, None, text), 0
        for origin in self._known[locale]:
            pieces = _PLACEHOLDER.split(origin.template)
            if (fixed := len("".join(pieces).strip())) > most and _matches(pieces, text):
                best, most = origin, fixed
        return best

    def _messages(self, locale: str) -> list[Origin]:
        found = []
        with suppress(TussockError):  # A broken catalog has its own finding.
            tr = self._catalogs.translator(locale)
            for (context, text), message in self._extraction.messages.items():
                if (plural := message.plural) is None:
                    forms = {tr.pgettext(context, text) if context else tr.gettext(text)}
                elif context:
                    forms = {tr.npgettext(context, text, plural, n) for n in (0, 1, 2, 5, 11, 100)}
                else:
                    forms = {tr.ngettext(text, plural, n) for n in (0, 1, 2, 5, 11, 100)}
                found += [Origin(*at, form) for at in message.places[:1] for form in sorted(forms)]
        return found

    def _strings(self) -> list[Origin]:
        found = []
        for path, node in self._source.nodes():
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                found.append(Origin(path, node.lineno, node.value))
            elif isinstance(node, ast.JoinedStr):
                parts = (p.value if isinstance(p, ast.Constant) else "{}" for p in node.values)
                found.append(Origin(path, node.lineno, "".join(map(str, parts))))
        return found


def _matches(pieces: list[str], text: str) -> bool:
    """Whether the text is these pieces, in order, with anything between them."""
    if len(pieces) == 1:
        return pieces[0] == text
    at = len(pieces[0])
    for piece in pieces[1:-1]:
        if (at := text.find(piece, at)) < 0:
            return False
        at += len(piece)
    return text.startswith(pieces[0]) and text[at:].endswith(pieces[-1])
