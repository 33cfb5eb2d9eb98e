"""The syntax of `.po` files. The parser stops where `msgfmt` does, and names the line."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from .._errors import CatalogError
from .entry import Entry

_CHARSET = re.compile(rb"^[^#\n]*Content-Type:[^\n]*?charset=([\w.:+-]+)", re.I | re.M)
_KEYWORD = re.compile(r"(msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*[0-9]{1,3}\s*\])?)?\s*")
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"\s*')
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2})+)|\\(.)")
_ESCAPED = dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True))
_CURLY = "\u201c\u201d\u201e\u00ab\u00bb"


def parse_po(path: Path, text: str, charset: str) -> Iterator[tuple[Entry, list[str]]]:
    """Yields each entry, with the lines that hold its strings. Raises CatalogError.

    The last one has no fields: it holds the comments at the end of the file.
    """
    entry, lines, keyword, last = Entry(), list[str](), "", 0
    # Not `splitlines`, which also breaks at characters that a message may hold.
    for number, written in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = written.strip()
        if obsolete := line.startswith("#~"):
            line = line[2:].lstrip()
            line = f"#{line}" if line.startswith("|") else line
        if not line:
            continue
        try:
            found, piece = ("#", "") if line[0] == "#" else split_line(line, charset)
        except ValueError as error:
            raise CatalogError(path, str(error), line=number) from None
        if keyword.startswith("msgstr") and found in ("#", "msgctxt", "msgid"):
            yield entry, lines
            entry, lines, keyword = Entry(), [], ""
        if found == "#":
            entry.comments.append(line)
            continue
        if (found or not keyword) and found not in _next_keywords(entry):
            expected = " or ".join(_next_keywords(entry) or ("msgid",))
            problem = f"Expected {expected}, not {found or 'a string'}."
            raise CatalogError(path, problem, line=number)
        if entry.fields and obsolete != entry.obsolete:
            raise CatalogError(path, "Either every line of an entry has #~, or none.", line=number)
        keyword, last, entry.obsolete = found or keyword, number, obsolete
        entry.fields[keyword] = entry.fields.get(keyword, "") + piece
        lines.append(written)
        if found == "msgid":
            entry.line = number
    if entry.forms:
        yield entry, lines
    elif entry.fields:
        problem = f"The file ends where {_next_keywords(entry)[0]} should follow."
        raise CatalogError(path, problem, line=last)
    yield Entry() if entry.fields else entry, []


def _next_keywords(entry: Entry) -> tuple[str, ...]:
    """Returns the keywords that may continue an entry, the likeliest first."""
    if "msgid" not in entry.fields:
        return ("msgid",) if entry.fields else ("msgid", "msgctxt")
    if entry.plural is not None:
        return (f"msgstr[{len(entry.forms)}]",)
    return () if "msgstr" in entry.fields else ("msgstr", "msgid_plural")


def split_line(line: str, charset: str) -> tuple[str, str]:
    """Returns a line's keyword ("" if it continues a string) and string. Raises ValueError."""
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


def field_lines(fields: dict[str, str], prefix: str = "") -> list[str]:
    """Returns the lines that spell an entry's strings, escaped and wrapped."""
    from babel.messages.pofile import normalize

    text = "\n".join(f"{prefix}{name} {normalize(each, prefix)}" for name, each in fields.items())
    return text.split("\n")


def declared_charset(header: bytes) -> str:
    """Returns the charset that a header's Content-Type names, or else UTF-8."""
    match = _CHARSET.search(header)
    # A template says CHARSET, and translators often leave it.
    return "utf-8" if not match or match[1] == b"CHARSET" else match[1].decode()


def decode(path: Path, data: bytes) -> tuple[str, str]:
    """Returns a `.po` file's text, and the charset to write it back in.

    A byte order mark overrides the header, since an editor that adds one leaves the header alone.
    """
    if data.startswith(codecs.BOM_UTF8):
        data, charset = data[3:], "utf-8"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        charset = "utf-16"
    else:
        lines = data.replace(b"\r", b"\n")
        header = re.search(rb'^\s?msgid\s*""\s*msgstr(?:\s*".*)+', lines, re.M)
        joined = re.sub(rb'"\s*\n\s*"', b"", header[0]) if header else b""
        charset = declared_charset(joined.replace(rb"\n", b"\n"))
    try:
        return data.decode(charset), "utf-8" if charset == "utf-16" else charset
    except UnicodeDecodeError as error:
        at, problem = error.start, f"This is not {charset} text. Save the file as its header says."
    except (LookupError, UnicodeError):
        at, problem = data.find(b"charset="), f"The charset {charset} is unknown. Use UTF-8."
    raise CatalogError(path, problem, line=data.count(b"\n", 0, max(at, 0)) + 1)
