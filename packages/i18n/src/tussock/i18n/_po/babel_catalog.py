"""Converts a catalog file to a Babel Catalog, for tools that work with those.

Babel and the parser are imported on first use, so that importing the package stays quick.
"""

from __future__ import annotations

import re
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from .._locales import locale_or_none

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

    from .entry import Entry

# A file's name that has a space is written between Unicode's isolate marks.
_LOCATION = re.compile(r"(?:\u2068([^\u2069]*)\u2069|(\S+?))(?::([0-9]{1,9}))?(?!\S)")


def read_catalog(path: str | PathLike[str], locale: str | None = None) -> Catalog:
    """Reads a `.po`, `.pot` or `.mo` file as a Babel Catalog. Raises CatalogError if it is broken.

    Fuzzy, empty and obsolete entries and all comments are kept, and a plural has just the forms
    that the file gives it. The catalog's charset is UTF-8, whatever the file's was. `locale`
    gives the plural rule and the language of a file whose header does not.
    """
    from babel.messages import Catalog

    from .file import PoFile

    file = PoFile.read(Path(path))
    header = _message(file.header)
    comment = "\n".join(f"# {line}".rstrip() for line in header.user_comments)
    catalog = Catalog(header_comment=comment, fuzzy=header.fuzzy)
    for message in map(_message, file.messages().values()):
        catalog[message.id] = message
    for entry in file.entries:
        if entry.obsolete:
            context, text = entry.key
            catalog.obsolete[text if context is None else (text, context)] = _message(entry)
    language = next(filter(locale_or_none, (file.get("Language"), locale)), None)
    pairs = (line.partition(":") for line in file.header.forms[0].split("\n"))
    fields = {name.strip().lower(): value.strip() for name, _, value in pairs}
    for name, value in (fields | {"language": language}).items():
        if value and name not in ("content-type", "plural-forms"):
            lacks_time = name.endswith("-date") and " " not in value
            # No message depends on these, so one that is malformed stops nothing.
            with suppress(ValueError, OverflowError):
                catalog.mime_headers = [(name, f"{value} 00:00+0000" if lacks_time else value)]
    if language or file.has_plural_forms:
        catalog.mime_headers = [("Plural-Forms", str(file.plural_forms(locale)))]
    return catalog


def _message(entry: Entry) -> Message:
    from babel.messages import Message

    from .syntax import split_line

    def comments(mark: str) -> list[str]:
        return [line[1 + len(mark) :].strip() for line in entry.comment_lines(mark)]

    previous: dict[str, str] = {}
    keyword = ""
    for line in comments("|"):
        with suppress(ValueError):
            found, piece = split_line(line, "utf-8")
            keyword = found or keyword
            previous[keyword] = previous.get(keyword, "") + piece
    (context, text), plural = entry.key, entry.plural
    return Message(
        text if plural is None else (text, plural),
        entry.forms[0] if plural is None else tuple(entry.forms),
        locations=[
            (spaced or plain, int(number) if number else None)  # type: ignore[misc]
            for line in comments(":")
            for spaced, plain, number in _LOCATION.findall(line)
        ],
        flags=entry.flags,
        auto_comments=filter(None, comments(".")),
        user_comments=comments(""),
        previous_id=[previous[name] for name in ("msgid", "msgid_plural") if name in previous],
        lineno=entry.line,
        context=context,
    )
