"""Reads the text, XML and binary forms of a BMFont file into the same records."""

from __future__ import annotations

import re
import struct
from collections import Counter
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

from tussock.data.backend import not_text, wrong_kind

from .._face import FontError

MAX_FILE_BYTES = 16 << 20
MAX_RECORDS = 300_000
MAX_RECORD_LENGTH = 4096
EXPORT_AGAIN = "Export the font again."

_TAGS = "info|common|pages?|chars?|kernings?|distanceField"
_LINE = re.compile(rf"^[ \t]*({_TAGS})\b(.*)", re.MULTILINE)
# Exporters write letter="<" and letter="&" as they are, which an XML parser would refuse.
_ELEMENT = re.compile(rf"<!--.*?(?:-->|\Z)|<({_TAGS})\b((?:[^<]++|<(?![\w/!]))*+)", re.DOTALL)
_FIELD = re.compile(r"""\b(\w++)\s*+=\s*+(?:"([^"]+)"|'([^']+)'|(?!\w++=)([^\s>"'][^\s>]*))""")
"""A field that has a value. Littera and others leave some empty, as in `charset= unicode=""`."""
_COUNTED = {"chars": "char", "kernings": "kerning"}
_BLOCKS = {
    1: ("info", "<hBB9xB", "size flags charset outline"),
    2: ("common", "<5H5B", "lineHeight base _ _ _ packed alphaChnl redChnl greenChnl blueChnl"),
    4: ("char", "<i4H3h2B", "id x y width height xoffset yoffset xadvance page chnl"),
    5: ("kerning", "<2ih", "first second amount"),
}
_UNICODE_FLAGS = 0x42
"""BMFont numbers a byte's bits from the top, and other exporters from the bottom."""


class Record(NamedTuple):
    """One tag of the file, and its line or, in the binary form, its byte."""

    tag: str
    fields: dict[str, Any]
    path: Path
    line: int | None
    byte: int = 0

    def error(self, problem: str, fix: str = EXPORT_AGAIN) -> FontError:
        """Returns an error that names this place."""
        place = self.tag if self.line else f"{self.tag} at byte {self.byte}"
        return FontError(self.path, problem, fix, line=self.line, place=place)

    def number(self, name: str, low: int, high: int, default: int | None = None) -> int:
        """Returns a field as a whole number in a range. With no `default`, it must be there."""
        value = self.fields.get(name, default)
        if value is None:
            raise self.error(f"It has no {name}. The file may be cut short.")
        try:
            number: int = value if type(value) is int else round(float(value))
        except (ValueError, OverflowError):
            raise self.error(f"{name} is {value!r:.40}, which is not a number.") from None
        if not low <= number <= high:
            raise self.error(f"{name} is {value!s:.40}, and must be from {low} to {high}.")
        return number


def read_records(data: bytes, path: Path) -> Iterator[Record]:
    """Yields a file's records in order. Raises FontError, at the latest when they end."""
    if len(data) > MAX_FILE_BYTES:
        problem = f"It is larger than {MAX_FILE_BYTES >> 20} MiB."
        raise FontError(path, problem, "Export fewer characters, or the binary form.")
    records = _binary(data, path) if data.startswith(b"BMF") else _written(data, path)
    for count, record in enumerate(records):
        if count >= MAX_RECORDS:
            raise record.error(f"There are over {MAX_RECORDS:,} records.", "Export fewer pairs.")
        yield record


def _written(data: bytes, path: Path) -> Iterator[Record]:
    # BMFont writes the face's name in the system's code page. Nothing depends on that name.
    text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
    is_xml = text.lstrip().startswith("<")
    if not re.search(r"<(?:info|common)\s" if is_xml else r"(?m)^[ \t]*(?:info|common)\s", text):
        unknown = "It is not a BMFont file.", "Export the text, XML or binary form."
        known = wrong_kind(data, "a font") or ("\0" in text and not_text(data, "a BMFont"))
        raise FontError(path, *(known or unknown))
    if is_xml and "</font>" not in text:
        problem = "It is cut short, before </font>."
        raise FontError(path, problem, EXPORT_AGAIN, line=text.count("\n") + 1)
    line, at, seen, section = 1, 0, Counter[str](), None
    for match in (_ELEMENT if is_xml else _LINE).finditer(text):
        tag, rest = match.groups()
        if tag is None:
            continue
        line, at = line + text.count("\n", at, match.start()), match.start()
        found = _FIELD.findall(rest[:MAX_RECORD_LENGTH])
        record = Record(tag, {key: a or b or c for key, a, b, c in reversed(found)}, path, line)
        if is_xml and "file" in record.fields:
            record.fields["file"] = unescape(record.fields["file"])
        seen[tag] += 1
        section = record if tag in _COUNTED else section
        yield record
    if section and not is_xml:
        stated, count = section.number("count", -1, 1 << 31, 0), seen[_COUNTED[section.tag]]
        # Some exporters' counts are one too many.
        if count < stated - text.endswith("\n"):
            problem = f"It is cut short: {count} of its {stated} {section.tag} are there."
            raise section.error(problem, f"{EXPORT_AGAIN} If you removed some, correct the count.")


def _binary(data: bytes, path: Path) -> Iterator[Record]:
    if data[3:4] != b"\3":
        problem = f"It is version {data[3]} of the binary form." if data[3:] else "It is cut short."
        raise FontError(path, problem, "Export version 3, or the text form.", place="byte 3")
    at = 4
    while at < len(data):
        kind, start = data[at], at + 5
        end = start + int.from_bytes(data[at + 1 : start], "little")
        block = Record(f"block {kind}", {}, path, None, at)
        if end > len(data):
            raise block.error(f"It is cut short: the file ends at byte {len(data)} of {end}.")
        if kind == 3:
            names = data[start:end].decode("utf-8", "replace").rstrip("\0").split("\0", 256)
            for number, name in enumerate(names):
                yield Record("page", {"id": number, "file": name}, path, None, start)
        elif kind in _BLOCKS:
            yield block
            yield from _block(block, kind, data[start:end])
        else:
            raise block.error("The format has no such block.")
        at = end


def _block(block: Record, kind: int, data: bytes) -> Iterator[Record]:
    tag, layout, names = _BLOCKS[kind]
    size, keys = struct.calcsize(layout), names.split()
    if tag in ("info", "common"):
        data = data[:size] or b"\0"
    if len(data) % size:
        raise block.error(f"Its length does not suit {tag} records of {size} bytes.")
    for number, values in enumerate(struct.iter_unpack(layout, data)):
        fields = dict(zip(keys, values, strict=True))
        if tag == "info":
            fields["unicode"] = int(bool(fields["flags"] & _UNICODE_FLAGS))
        yield Record(tag, fields, block.path, None, block.byte + 5 + number * size)
