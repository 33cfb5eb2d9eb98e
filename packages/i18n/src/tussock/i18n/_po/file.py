"""A whole catalog file, which can be looked up, changed and written back."""

from __future__ import annotations

import codecs
import re
from dataclasses import dataclass, field
from pathlib import Path

from tussock.data.backend import wrong_kind

from .._errors import CatalogError
from .._locales import locale_or_none
from .compiled import parse_mo
from .entry import Entry, Key
from .plurals import PluralForms, parse_plural_forms, usual_plural_forms
from .syntax import decode, field_lines, parse_po

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass
class PoFile:
    """The header and entries of a `.po`, `.pot` or `.mo` file, and the way that it was saved."""

    path: Path
    header: Entry = field(default_factory=lambda: Entry({"msgid": "", "msgstr": ""}))
    entries: list[Entry] = field(default_factory=list)
    """Every entry but the header, in order, the obsolete and the repeated ones included."""
    charset: str = "utf-8"
    newline: str = "\n"
    has_bom: bool = False
    """Whether it was read with a byte order mark. None is written, as GNU's tools refuse one."""
    tail: list[str] = field(default_factory=list)
    """The comments after the last entry."""
    spellings: dict[object, list[str]] = field(default_factory=dict)
    """Each entry's lines as they were read, so that what an editor wrapped is not wrapped anew."""

    @classmethod
    def read(cls, path: Path) -> PoFile:
        """Reads a file. Raises CatalogError, with the line, if its syntax is broken."""
        try:
            data = path.read_bytes()
        except OSError as error:
            raise CatalogError(path, f"It cannot be read: {error.strerror}.") from None
        file = cls(path, has_bom=data.startswith(_BYTE_ORDER_MARKS))
        try:
            file._parse(data)
        except CatalogError:
            if data and (other := wrong_kind(data, "a catalog")):
                raise CatalogError(path, *other) from None
            raise
        for index, entry in enumerate(file.entries):
            if entry.key == (None, "") and entry.plural is None and not entry.obsolete:
                file.header = file.entries.pop(index)
                break
        return file

    def messages(self) -> dict[Key, Entry]:
        """Returns the current entries by key. Raises CatalogError if a message is there twice."""
        found = {self.header.key: self.header} if self.header.line else {}
        for entry in self.entries:
            if not entry.obsolete and (first := found.setdefault(entry.key, entry)) is not entry:
                problem = f"{entry.key[1]!r} is already on line {first.line}."
                raise CatalogError(self.path, f"{problem} Remove one of the two.", line=entry.line)
        return {key: entry for key, entry in found.items() if key[1]}

    def get(self, name: str) -> str:
        """Returns a field of the header, or an empty string."""
        match = re.search(rf"^[ \t]*{name}[ \t]*:(.*)", self.header.forms[0], re.I | re.M)
        return match[1].strip() if match else ""

    def set(self, name: str, value: str | None) -> None:
        """Sets a field of the header, or removes it if `value` is None."""
        line, text = (
            "" if value is None else f"{name}: {value}".rstrip() + "\n",
            self.header.forms[0],
        )
        pattern = rf"^[ \t]*{name}[ \t]*:.*\n?"
        text, found = re.subn(pattern, lambda _: line, text, count=1, flags=re.I | re.M)
        if line and not found:
            text = f"{text.rstrip()}\n{line}".lstrip("\n")
        self.header.fields["msgstr"] = text

    @property
    def has_plural_forms(self) -> bool:
        """Whether the header has a rule. A template says INTEGER, which translators often leave."""
        return "INTEGER" not in (self.get("Plural-Forms") or "INTEGER")

    def plural_forms(self, locale: str | None) -> PluralForms:
        """Returns the header's plural rule, or else the locale's usual one. Raises CatalogError."""
        if not self.has_plural_forms:
            plurals = (each for each in self.entries if each.plural and not each.obsolete)
            written = max((len(each.forms) for each in plurals), default=0)
            language = locale_or_none(locale) or locale_or_none(self.get("Language"))
            return usual_plural_forms(language, written)
        try:
            return parse_plural_forms(self.get("Plural-Forms"))
        except ValueError as error:
            lines = enumerate(self.spellings.get(_content(self.header), ()), self.header.line or 0)
            line = next((at for at, text in lines if "plural-forms" in text.lower()), None)
            problem = f"Plural-Forms is refused: {error}."
            raise CatalogError(self.path, problem, line=line or self.header.line) from None

    def use_utf8(self) -> None:
        """Makes UTF-8 the charset of the file and of its header."""
        if self.charset != "utf-8":
            self.spellings.clear()  # Their octal escapes are bytes of the old charset.
        self.charset = "utf-8"
        self.set("Content-Type", "text/plain; charset=UTF-8")

    def text(self) -> str:
        """Returns the content as a `.po` file's text, with LF for each line's end."""
        blocks = [*map(self._lines, (self.header, *self.entries)), self.tail]
        return "\n".join("".join(f"{line}\n" for line in block) for block in blocks if block)

    def encode(self) -> bytes:
        """Returns a `.po` file's bytes, in its own charset unless that lacks a character."""
        stated = self.get("Content-Type")
        is_misstated = self.has_bom and not stated.upper().endswith("UTF-8")
        if is_misstated or "charset=" not in stated.lower() or "=CHARSET" in stated:
            self.use_utf8()
        try:
            return self.text().replace("\n", self.newline).encode(self.charset)
        except UnicodeEncodeError:
            self.use_utf8()
            return self.encode()

    def _parse(self, data: bytes) -> None:
        if self.path.suffix.lower() == ".mo":
            self.entries = list(parse_mo(self.path, data))
            return
        text, self.charset = decode(self.path, data)
        *parsed, (last, _) = parse_po(self.path, text, self.charset)
        self.entries, self.tail = [entry for entry, _ in parsed], last.comments
        self.spellings = {_content(entry): lines for entry, lines in parsed}
        self.newline = "\r\n" if "\r\n" in text else "\n"

    def _lines(self, entry: Entry) -> list[str]:
        body = self.spellings.get(_content(entry))
        if not entry.obsolete:
            return entry.comments + (body or field_lines(entry.fields))
        comments = [f"#~{line[1:]}" if line.startswith("#|") else line for line in entry.comments]
        return comments + (body or field_lines(entry.fields, "#~ "))


def _content(entry: Entry) -> object:
    return entry.obsolete, *entry.fields.items()
