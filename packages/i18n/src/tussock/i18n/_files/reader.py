"""Reads a file into a Babel Catalog."""

from __future__ import annotations

import re
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from tussock.data.backend import wrong_kind

from .._errors import CatalogError, LocaleError
from .._locales import normalize_locale
from .entries import Entry, mo_entries, po_entries, split_line
from .plurals import parse_plural_forms, usual_plural_forms

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

# A file's name that has a space is written between Unicode's isolate marks.
_LOCATION = re.compile(r"(?:\u2068([^\u2069]*)\u2069|(\S+?))(?::([0-9]{1,9}))?(?!\S)")


def read_catalog(path: str | PathLike[str], locale: str | None = None) -> Catalog:
    """Reads a `.po`, `.pot` or `.mo` file. Raises CatalogError, with the line, if it is broken.

    Fuzzy, empty and obsolete entries and all comments are kept, and a plural has just the forms
    that the file gives it. The catalog's charset is UTF-8, whatever the file's was. `locale`
    gives the plural rule and the language of a file whose header does not.
    """
    path = Path(path)
    try:
        data = path.read_bytes()
    except OSError as error:
        raise CatalogError(path, f"It cannot be read: {error.strerror}.") from None
    try:
        return _parse(path, data, locale)
    except CatalogError:
        if data and (other := wrong_kind(data, "a catalog")):
            raise CatalogError(path, *other) from None
        raise


def _parse(path: Path, data: bytes, locale: str | None) -> Catalog:
    from babel.messages import Catalog

    catalog, header, written = Catalog(header_comment="", fuzzy=False), Entry(), 0
    lines: dict[tuple[str | None, str], int | None] = {}
    for entry in (mo_entries if path.suffix.lower() == ".mo" else po_entries)(path, data):
        key = context, text = entry.fields.get("msgctxt"), entry.fields["msgid"]
        if entry.obsolete:
            catalog.obsolete[text if context is None else (text, context)] = _message(entry)
            continue
        if key in lines:
            problem = f"{text!r} is already on line {lines[key]}. Remove one of the two."
            raise CatalogError(path, problem, line=entry.line)
        lines[key] = entry.line
        if key == (None, ""):
            header = entry
        elif text:
            message = _message(entry)
            catalog[message.id] = message
            written = max(written, len(entry.forms) if message.pluralizable else 0)
    fields = _read_header(catalog, header, locale)
    declared = fields.get("plural-forms", "")
    # A template says INTEGER, and translators often leave it.
    if declared and "INTEGER" not in declared:
        try:
            count, expression = parse_plural_forms(declared)
        except ValueError as error:
            line = header.line and data.count(b"\n", 0, data.lower().find(b"plural-forms:")) + 1
            raise CatalogError(path, f"Plural-Forms is refused: {error}.", line=line) from None
    elif language := _tag(locale) or _tag(fields.get("language")):
        count, expression = usual_plural_forms(language, written)
    else:
        return catalog
    catalog.mime_headers = [("Plural-Forms", f"nplurals={count}; plural={expression};")]
    return catalog


def _read_header(catalog: Catalog, header: Entry, locale: str | None) -> dict[str, str]:
    """Gives Babel all that it can take but the plural rule, and returns the fields."""
    pairs = (line.partition(":") for line in "".join(header.forms).split("\n"))
    fields = {name.strip().lower(): value.strip() for name, _, value in pairs}
    spellings = [name for name in (fields.get("language"), locale) if _tag(name)]
    for name, value in (fields | {"language": spellings[0] if spellings else None}).items():
        if not value or name in ("content-type", "plural-forms"):
            continue
        if name.endswith("-date") and " " not in value:
            value += " 00:00+0000"
        # No message depends on these, so one that is malformed stops nothing.
        with suppress(ValueError, OverflowError):
            catalog.mime_headers = [(name, value)]
    if header.fields:
        message = _message(header)
        catalog.fuzzy = message.fuzzy
        catalog.header_comment = "\n".join(f"# {line}".rstrip() for line in message.user_comments)
    return fields


def _tag(name: str | None) -> str | None:
    try:
        return normalize_locale(name or "")
    except LocaleError:
        return None


def _message(entry: Entry) -> Message:
    from babel.messages import Message

    def marked(mark: str) -> list[str]:
        return [line[2:].strip() for line in entry.comments if line.startswith(mark, 1)]

    previous: dict[str, str] = {}
    keyword = ""
    for line in marked("|"):
        with suppress(ValueError):
            found, piece = split_line(line, "utf-8")
            keyword = found or keyword
            previous[keyword] = previous.get(keyword, "") + piece
    text, plural = entry.fields["msgid"], entry.fields.get("msgid_plural")
    return Message(
        text if plural is None else (text, plural),
        entry.forms[0] if plural is None else tuple(entry.forms),
        locations=[
            (spaced or plain, int(number) if number else None)  # type: ignore[misc]
            for line in marked(":")
            for spaced, plain, number in _LOCATION.findall(line)
        ],
        flags=[flag.strip() for line in marked(",") for flag in line.split(",") if flag.strip()],
        auto_comments=filter(None, marked(".")),
        user_comments=[
            line[1:].strip() for line in entry.comments if not line.startswith(tuple(":,.|"), 1)
        ],
        previous_id=[previous[name] for name in ("msgid", "msgid_plural") if name in previous],
        lineno=entry.line,
        context=entry.fields.get("msgctxt"),
    )
