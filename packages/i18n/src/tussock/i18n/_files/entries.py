"""The entries of `.po` and `.mo` files.

Babel's own parser passes over a missing quote, a repeated message and an octal escape, and
gives a wrong translation for each. This one stops where `msgfmt` does, and names the line.
"""

import codecs
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .._errors import CatalogError

_CHARSET = re.compile(rb"^[^#\n]*Content-Type:[^\n]*?charset=([\w.:+-]+)", re.I | re.M)
_KEYWORD = re.compile(r"(msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*[0-9]{1,3}\s*\])?)?\s*")
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"\s*')
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2})+)|\\(.)")
_ESCAPED = dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True))
_CURLY = "\u201c\u201d\u201e\u00ab\u00bb"
_BYTE_ORDERS = {b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"}


@dataclass
class Entry:
    fields: dict[str, str] = field(default_factory=dict)
    """By keyword, such as `msgid` or `msgstr[1]`, in the file's order."""
    comments: list[str] = field(default_factory=list)
    """Whole lines."""
    line: int | None = None
    obsolete: bool = False

    @property
    def forms(self) -> list[str]:
        return [text for keyword, text in self.fields.items() if keyword.startswith("msgstr")]

    def expected(self) -> tuple[str, ...]:
        """The keywords that may come next, the likeliest first."""
        if "msgid" not in self.fields:
            return ("msgid",) if self.fields else ("msgid", "msgctxt")
        if "msgid_plural" in self.fields:
            return (f"msgstr[{len(self.forms)}]",)
        return () if self.forms else ("msgstr", "msgid_plural")


def po_entries(path: Path, data: bytes) -> Iterator[Entry]:
    text, charset = _decode(path, data)
    entry, keyword, last = Entry(), "", 0
    # Not `splitlines`, which also breaks at characters that a message may hold.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = line.strip()
        if obsolete := line.startswith("#~"):
            line = line[2:].lstrip()
            line = f"#{line}" if line.startswith("|") else line
        if not line:
            continue
        try:
            found, piece = ("#", "") if line[0] == "#" else split_line(line, charset)
        except ValueError as error:
            raise CatalogError(path, str(error), line=number) from None
        if entry.forms and found in ("#", "msgctxt", "msgid"):
            yield entry
            entry, keyword = Entry(), ""
        if found == "#":
            entry.comments.append(line)
            continue
        if found not in entry.expected() and (found or not keyword):
            expected = " or ".join(entry.expected() or ("msgid",))
            raise CatalogError(
                path, f"Expected {expected}, not {found or 'a string'}.", line=number
            )
        if entry.fields and obsolete != entry.obsolete:
            raise CatalogError(path, "Either every line of an entry has #~, or none.", line=number)
        keyword, last, entry.obsolete = found or keyword, number, obsolete
        entry.fields[keyword] = entry.fields.get(keyword, "") + piece
        if found == "msgid":
            entry.line = number
    if entry.forms:
        yield entry
    elif entry.fields:
        raise CatalogError(
            path, f"The file ends where {entry.expected()[0]} should follow.", line=last
        )


def split_line(line: str, charset: str) -> tuple[str, str]:
    """The keyword, which a continued string lacks, and the string. Raises ValueError."""
    start = _KEYWORD.match(line)
    assert start
    at, pieces = start.end(), []
    while string := _STRING.match(line, at):
        pieces.append(string[1])
        at = string.end()
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        raise ValueError(f"{line[:7]} marks a merge conflict. Keep one side.")
    if line.startswith(tuple(_CURLY), at) or (line[at:][:1] == '"' and line[-1] in _CURLY):
        raise ValueError('A string is in curly quotes. Use straight ones: ".')
    if line.startswith('"', at):
        raise ValueError('A string has no closing quote. End the line with ".')
    if not pieces:
        raise ValueError(f'Expected a line such as msgid "text", not {line[:60]!r}.')
    if line[at : at + 1] not in ("", "#"):
        raise ValueError(f'{line[at:][:60]!r} is outside the quotes. Inside them, a quote is \\".')

    def unescape(escape: re.Match[str]) -> str:
        if escape[1]:
            codes = escape[1].split("\\")[1:]
            numbers = (int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in codes)
            return bytes(numbers).decode(charset)
        if escape[2] not in _ESCAPED:
            raise ValueError(f"{escape[0]} is not an escape. A backslash is written \\\\.")
        return _ESCAPED[escape[2]]

    keyword = "".join((start[1] or "").split())
    return keyword, "".join(_ESCAPE.sub(unescape, piece) for piece in pieces)


def mo_entries(path: Path, data: bytes) -> Iterator[Entry]:
    def string(table: int, index: int) -> bytes:
        length, offset = struct.unpack_from(f"{order}2I", data, table + 8 * index)
        if offset + length >= len(data):
            raise struct.error
        return data[offset : offset + length]

    try:
        order = _BYTE_ORDERS[data[:4]]
        count, ids, translations = struct.unpack_from(f"{order}3I", data, 8)
        raw = {string(ids, index): string(translations, index) for index in range(count)}
        charset = _charset(raw.get(b"", b""))
        pairs = [(key.decode(charset), value.decode(charset)) for key, value in raw.items()]
    except (LookupError, UnicodeError, struct.error):
        problem = "It is not a .mo file, or is damaged. Compile it again from its .po file."
        raise CatalogError(path, problem) from None
    for key, value in pairs:
        context, has_context, key = key.rpartition("\x04")
        message, is_plural, plural = key.partition("\0")
        fields = {"msgctxt": context, "msgid": message} if has_context else {"msgid": message}
        if is_plural:
            fields["msgid_plural"] = plural
            fields |= {f"msgstr[{index}]": form for index, form in enumerate(value.split("\0"))}
        else:
            fields["msgstr"] = value
        yield Entry(fields)


def _charset(header: bytes) -> str:
    match = _CHARSET.search(header)
    # A template says CHARSET, and translators often leave it.
    return "utf-8" if not match or match[1] == b"CHARSET" else match[1].decode()


def _decode(path: Path, data: bytes) -> tuple[str, str]:
    """The text and its charset. A byte order mark beats the header, which editors do not mend."""
    if data.startswith(codecs.BOM_UTF8):
        data, charset = data[3:], "utf-8"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        charset = "utf-16"
    else:
        lines = data.replace(b"\r", b"\n")
        header = re.search(rb'^\s?msgid\s*""\s*msgstr(?:\s*".*)+', lines, re.M)
        joined = re.sub(rb'"\s*\n\s*"', b"", header[0]) if header else b""
        charset = _charset(joined.replace(rb"\n", b"\n"))
    try:
        return data.decode(charset), "utf-8" if charset == "utf-16" else charset
    except UnicodeDecodeError as error:
        at, problem = error.start, f"This is not {charset} text. Save the file as its header says."
    except (LookupError, UnicodeError):
        at, problem = data.find(b"charset="), f"The charset {charset} is unknown. Use UTF-8."
    raise CatalogError(path, problem, line=data.count(b"\n", 0, max(at, 0)) + 1)
