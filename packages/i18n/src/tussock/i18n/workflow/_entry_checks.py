"""Checks one translated entry: its review, plural forms, placeholders and characters."""

from collections.abc import Callable, Iterator, Sequence, Set
from pathlib import Path
from typing import TypeAlias

from .._errors import PlaceholderError
from .._placeholders import Field, parse_template, placeholder_problem
from .._po.entry import Entry
from .._tags import TAG, tag_problem, tags_of
from ._filled import ANY_NAME
from ._findings import Finding, quoted

Wording: TypeAlias = tuple[str, str | None]
"""A message and its plural in the source language: the code's, or its catalog's for an id."""
MissingGlyphs: TypeAlias = Callable[[str, str], Set[str]]
"""Given text and its locale, returns the characters that the game's fonts lack."""


def entry_problems(
    entry: Entry, plural: str | None, nplurals: int, wording: Wording, filled: Set[str]
) -> Iterator[tuple[str, str]]:
    """Yields the kind and the description of each fault. `plural` is the one in the source."""
    forms = entry.forms
    if "fuzzy" in entry.flags:
        yield "fuzzy", "is marked fuzzy, so it is not used. Check it, and remove the mark."
        return
    if entry.plural != plural:
        yield "plural", "has another plural in the source. Run `tussock i18n update`."
    elif plural is not None and len(forms) != nplurals:
        yield "plural", f"has {len(forms)} forms, and the header has nplurals={nplurals}."
    elif not all(forms):
        yield "plural", f"has nothing in msgstr[{forms.index('')}]."
    if problem := _placeholder_mismatch(forms, wording, filled):
        yield "placeholder", f"is mismatched: {problem}"
    problems = (tag_problem(wording[0], form, wording[1]) for form in forms if form)
    if problem := next(filter(None, problems), None):
        yield "tag", f"has wrong tags: {problem}"


def glyph_findings(
    path: Path, line: int | None, texts: Sequence[str], locale: str, missing: MissingGlyphs
) -> Iterator[Finding]:
    """Yields a finding if the fonts lack a character that the texts would show."""
    bare = [TAG.sub("", text) if tags_of(text).whole else text for text in texts]
    words = (" ".join(each for each in _pieces(text) if isinstance(each, str)) for text in bare)
    if absent := sorted({each for text in words for each in missing(text, locale)}):
        names = ", ".join(f"U+{ord(each):04X}" for part in absent[:8] for each in part)
        more = f" and {len(absent) - 8} more" if absent[8:] else ""
        detail = f"The game's fonts lack {names}{more}, in {quoted(texts[0])}."
        yield Finding(path, line, "glyph", detail)


def _placeholder_mismatch(forms: list[str], wording: Wording, filled: Set[str]) -> str | None:
    """Returns what is wrong with a translation's placeholders, of which the code fills `filled`."""
    singular, plural = wording
    formats = _formats(singular) | _formats(plural or "")
    for form in filter(None, forms):
        used = _formats(form)
        # Beside a wording that has placeholders, a name that nothing is seen to fill is a mistake.
        given = {*used, *filled} if ANY_NAME in filled and not formats else filled
        if problem := placeholder_problem(singular, form, plural, filled=given):
            return problem
        if lost := [name for name, spec in used.items() if formats.get(name) and not spec]:
            return f"write {{{lost[0]}:{formats[lost[0]]}}}, with a format."
    return None


def _formats(text: str) -> dict[str, str]:
    """Returns each placeholder's format, which is "" for one that never has any."""
    fields = [each for each in _pieces(text) if isinstance(each, Field)]
    bare = {field.name: "" for field in fields}
    return bare | {field.name: field.spec.text for field in fields if field.spec}


def _pieces(text: str) -> tuple[str | Field, ...]:
    try:
        return parse_template(text).pieces
    except PlaceholderError:
        return (text,)
