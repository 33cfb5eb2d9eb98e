"""A .po file that can be changed and written back whole.

Babel's Catalog cannot be: it has no place for unknown header fields, or an obsolete entry's flags.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from babel.messages.pofile import normalize

from .._errors import CatalogError
from .._files.entries import Entry, _decode, po_entries

Key: TypeAlias = tuple[str | None, str]

_BODY = re.compile(r"\s*(?:#~\s*[^|#\s]|[^#\s])")
_KEYWORD = re.compile(r"\s*(?:#~\s*)?(msgctxt|msgid|msgstr|)")
_UTF8 = "text/plain; charset=UTF-8"


def key_of(entry: Entry) -> Key:
    return entry.fields.get("msgctxt"), entry.fields["msgid"]


def comments_of(entry: Entry, mark: str) -> list[str]:
    """Whole lines. `mark` is one of `.:,|`, or empty for the translator's own."""
    return [line for line in entry.comments if re.sub(r"[^.:,|]", "", line[1:2]) == mark]


def flags_of(entry: Entry) -> list[str]:
    flags = (flag.strip() for line in comments_of(entry, ",") for flag in line[2:].split(","))
    return list(filter(None, flags))


def field_lines(fields: dict[str, str], prefix: str = "") -> list[str]:
    text = "\n".join(f"{prefix}{name} {normalize(each, prefix)}" for name, each in fields.items())
    return text.split("\n")


@dataclass
class PoFile:
    header: Entry = field(default_factory=lambda: Entry({"msgid": "", "msgstr": ""}))
    entries: list[Entry] = field(default_factory=list)
    charset: str = "utf-8"
    newline: str = "\n"
    tail: list[str] = field(default_factory=list)
    """The comments after the last entry."""
    spellings: dict[object, list[str]] = field(default_factory=dict)
    """Each entry's lines as they were read, so that what an editor wrapped is not wrapped anew."""

    @classmethod
    def read(cls, path: Path) -> PoFile:
        try:
            data = path.read_bytes()
        except OSError as error:
            raise CatalogError(path, f"It cannot be read: {error.strerror}.") from None
        entries = list(po_entries(path, data))
        text, charset = _decode(path, data)
        file = cls(entries=entries, charset=charset, newline="\r\n" if "\r\n" in text else "\n")
        bodies: list[list[str]] = []
        last = "msgstr"
        for line in re.split(r"\r\n?|\n", text):
            if _BODY.match(line):
                keyword = _KEYWORD.findall(line)[0] or last
                if last == "msgstr" != keyword:
                    bodies.append([])
                bodies[-1].append(line)
                last, file.tail = keyword, []
            elif line.strip():
                file.tail.append(line)
        file.spellings = dict(zip(map(_content, entries), bodies, strict=True))
        for index, entry in enumerate(entries):
            if key_of(entry) == (None, "") and "msgstr" in entry.fields and not entry.obsolete:
                file.header = entries.pop(index)
                break
        # GNU's tools refuse a byte order mark, so it goes, and the header must tell the truth.
        stated = file.get("Content-Type")
        if data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
            if not stated.upper().endswith("UTF-8"):
                file.use_utf8()
        elif "charset=" not in stated.lower() or "=CHARSET" in stated:
            file.use_utf8()
        return file

    def get(self, name: str) -> str:
        """A field of the header, or an empty string."""
        match = re.search(rf"^{name}:(.*)", self.header.fields["msgstr"], re.I | re.M)
        return match[1].strip() if match else ""

    def set(self, name: str, value: str) -> None:
        line, text = f"{name}: {value}", self.header.fields["msgstr"]
        text, found = re.subn(rf"^{name}:.*", lambda _: line, text, count=1, flags=re.I | re.M)
        if not found:
            text = f"{text.rstrip()}\n{line}\n".lstrip("\n")
        self.header.fields["msgstr"] = text

    def use_utf8(self) -> None:
        if self.charset != "utf-8":
            self.spellings.clear()  # Their octal escapes are bytes of the old charset.
        self.charset = "utf-8"
        self.set("Content-Type", _UTF8)

    def encode(self) -> bytes:
        """In its own charset, unless that lacks a character that it now holds."""
        blocks = [*map(self._lines, (self.header, *self.entries)), self.tail]
        text = "\n".join("".join(f"{line}\n" for line in block) for block in blocks if block)
        try:
            return text.replace("\n", self.newline).encode(self.charset)
        except UnicodeEncodeError:
            self.use_utf8()
            return self.encode()

    def _lines(self, entry: Entry) -> list[str]:
        body = self.spellings.get(_content(entry))
        if not entry.obsolete:
            return entry.comments + (body or field_lines(entry.fields))
        comments = [f"#~{line[1:]}" if line.startswith("#|") else line for line in entry.comments]
        return comments + (body or field_lines(entry.fields, "#~ "))


def _content(entry: Entry) -> object:
    return entry.obsolete, *entry.fields.items()
