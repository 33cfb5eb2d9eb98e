"""Finds the marked text in Tiled's files. It is the `tiled` method of a Babel mapping file."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from .._data.marks import read_mark
from .element import Element, Source
from .files import encoding_of
from .json_syntax import parse_json
from .xml_syntax import parse_xml

_TILED_XML = re.compile(r"\s*(?:<[?!][^<]*+)*+<(?:map|tileset|template)[\s/>]")
_TILED_JSON = re.compile(
    r'"(?:tilewidth|propertyTypes)"\s*:|"type"\s*:\s*"(?:tileset|template|world)"'
)
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"(\s*:)?')


def extract_messages(
    fileobj: IO[bytes],
    keywords: Collection[str],
    comment_tags: Collection[str],
    options: Mapping[str, Any],
) -> Iterator[tuple[int, str | None, tuple[str, ...], list[str]]]:
    """Yields the translatable text of any of Tiled's files, as a Babel extractor.

    No other file is opened. A file that is not Tiled's has none, so `**.json` is a safe pattern. A
    property that starts with one of `comment_tags` is a comment on the marked text beside it.
    """
    source = Source(Path(str(getattr(fileobj, "name", "<map>"))))
    text = _decode(fileobj.read(), source)
    if "_(" not in text and "_[" not in text:
        return
    lines: dict[str, list[int]] = {}
    if _TILED_XML.match(text):
        root = parse_xml(text, source)
    elif source.path.suffix.lower() == ".world" and text.lstrip().startswith("{"):
        root, lines = parse_json(text, source, "world"), _json_lines(text)
    elif text.lstrip().startswith("{") and _TILED_JSON.search(text):
        kind = "map" if '"layers"' in text else "tileset" if '"tilewidth"' in text else "project"
        root, lines = parse_json(text, source, kind), _json_lines(text)
    else:
        return
    for element, value, comments in _strings(root, tuple(comment_tags), []):
        if mark := read_mark(value):
            line = element.place if isinstance(element.place, int) else (lines[value] or [1]).pop()
            context, message = mark
            if context is None:
                yield line, None, (message,), list(comments)
            else:
                yield line, "pgettext", (context, message), list(comments)


def _decode(data: bytes, source: Source) -> str:
    encoding = encoding_of(data)
    try:
        return data.decode(encoding)
    except (LookupError, UnicodeError):
        if b"_(" not in data and b"_[" not in data:
            return ""
        raise source.error("", f"This is not {encoding} text. Save it as UTF-8.") from None


def _json_lines(text: str) -> dict[str, list[int]]:
    """The lines that each marked string is on, last first. The JSON parser keeps none."""
    lines, line, counted = defaultdict(list), 1, 0
    for token in _JSON_STRING.finditer(text):
        if token[0].lstrip('" ').startswith(("_", "\\")) and not token[1]:
            line += text.count("\n", counted, token.start())
            counted = token.start()
            lines[json.loads(token[0])].append(line)
    for each in lines.values():
        each.reverse()
    return lines


def _strings(
    element: Element, tags: tuple[str, ...], comments: list[str]
) -> Iterator[tuple[Element, str, list[str]]]:
    """Each string property, class member, list item and text object, with its comments."""
    beside = [_string(each) for holder in element.each("properties") for each in holder.children]
    own = [line.strip() for each in beside if each.startswith(tags) for line in each.splitlines()]
    # A comment reaches into a class or a list, but not from a map or a layer to all that is in it.
    if own or element.tag not in ("properties", "property", "item", "text"):
        comments = own
    if value := _string(element):
        yield element, value, comments
    for child in element.children:
        yield from _strings(child, tags, comments)


def _string(element: Element) -> str:
    value: object = None
    if element.tag == "text":
        value = element.content
    elif element.tag in ("property", "item") and element.string("type") in ("", "string"):
        value = element.attributes.get("value", element.content)
    return value if isinstance(value, str) else ""
