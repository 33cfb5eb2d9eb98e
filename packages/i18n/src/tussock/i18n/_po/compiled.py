"""Reads and writes compiled `.mo` files."""

import re
import struct
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from .._errors import CatalogError
from .entry import Entry
from .syntax import declared_charset

_MAGIC, _HEADER_BYTES = 0x950412DE, 28
_BYTE_ORDERS = {struct.pack(f"{order}I", _MAGIC): order for order in "<>"}


def parse_mo(path: Path, data: bytes) -> Iterator[Entry]:
    """Yields the entries of a `.mo` file. Raises CatalogError if it is damaged."""

    def string(table: int, index: int) -> bytes:
        length, offset = struct.unpack_from(f"{order}2I", data, table + 8 * index)
        if offset + length >= len(data):
            raise struct.error
        return data[offset : offset + length]

    try:
        order = _BYTE_ORDERS[data[:4]]
        count, ids, translations = struct.unpack_from(f"{order}3I", data, 8)
        raw = {string(ids, index): string(translations, index) for index in range(count)}
        charset = declared_charset(raw.get(b"", b""))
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


def encode_mo(header: str, entries: Iterable[Entry]) -> bytes:
    """Returns a UTF-8 `.mo` file with the entries that `msgfmt` would put in it.

    Babel's writer dates the header, and keeps half-empty plurals that `msgfmt` leaves out.
    """
    table = {b"": re.sub(r"(?m)^POT-Creation-Date:.*\n", "", header).encode()}
    for entry in entries:
        if entry.is_usable:
            key = "\4".join(part for part in entry.key if part is not None)
            key += "" if entry.plural is None else f"\0{entry.plural}"
            table[key.encode()] = "\0".join(entry.forms).encode()
    count, keys = len(table), sorted(table)
    strings = [*keys, *(table[key] for key in keys)]
    start = _HEADER_BYTES + 16 * count
    offsets = accumulate((len(each) + 1 for each in strings), initial=start)
    head = struct.pack("<7I", _MAGIC, 0, count, _HEADER_BYTES, _HEADER_BYTES + 8 * count, 0, start)
    index = (struct.pack("<2I", len(each), at) for each, at in zip(strings, offsets, strict=False))
    return b"".join([head, *index, *(each + b"\0" for each in strings)])
