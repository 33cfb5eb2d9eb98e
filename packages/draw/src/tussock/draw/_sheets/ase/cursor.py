"""Reads the numbers, text and user data in one chunk of an Aseprite file."""

import struct
import uuid
from collections.abc import Mapping
from typing import Any

from tussock.values import Rect, Vec2

from ..timeline import MAX_DEPTH, DataTable

MAX_ITEMS = 1 << 18
"""Chunks, tags, slice keys and property values, all together."""

_NUMBERS = dict(enumerate(("?", "b", "B", "h", "H", "i", "I", "q", "Q", "i", "f", "d"), 1))
_FIXED, _TEXT, _POINT, _SIZE, _RECT, _VECTOR, _MAP, _UUID = 10, *range(13, 20)


class Cursor:
    """A place in the file, and the end of the chunk that it may not pass."""

    def __init__(self, content: bytes) -> None:
        self.content, self.at, self.end = memoryview(content), 0, len(content)
        self._items = 0

    def count(self, items: int) -> range:
        """Returns the range of a count that the file states, once it is within the limit."""
        self._items += items
        if self._items > MAX_ITEMS:
            raise ValueError(f"It has more than {MAX_ITEMS:,} cels, tags, keys and properties.")
        return range(items)

    def take(self, length: int) -> memoryview:
        if length > self.end - self.at:
            raise ValueError("A chunk is shorter than its contents, so the file is damaged.")
        self.at += length
        return self.content[self.at - length : self.at]

    def rest(self) -> memoryview:
        return self.take(self.end - self.at)

    def read(self, layout: str) -> tuple[Any, ...]:
        """Reads little-endian values, by a format of `struct`."""
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def number(self, layout: str) -> int:
        value: int = self.read(layout)[0]
        return value

    def text(self) -> str:
        return str(self.take(self.number("H")), "utf-8", "replace")

    def user_data(self, table: DataTable, extensions: Mapping[int, str]) -> None:
        """Reads a user data chunk into a table. An extension's properties go under its name."""
        flags = self.number("I")
        table["data"] = self.text() if flags & 1 else ""
        table["color"] = f"#{self.take(4).hex()}" if flags & 2 else None
        properties: dict[str, Any] = {}
        table["properties"] = properties
        for _ in self.count(self.number("4xI") if flags & 4 else 0):
            key = self.number("I")
            values = self._value(_MAP, 0)
            properties |= {extensions.get(key, str(key)): values} if key else values

    def _value(self, kind: int, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise ValueError(f"A property is nested more than {MAX_DEPTH} deep.")
        if kind in _NUMBERS:
            (value,) = self.read(_NUMBERS[kind])
            return value / 65536 if kind == _FIXED else value
        if kind == _TEXT:
            return self.text()
        if kind in (_POINT, _SIZE):
            return Vec2(*self.read("2i"))
        if kind == _RECT:
            return Rect(*self.read("4i"))
        if kind == _UUID:
            return str(uuid.UUID(bytes=bytes(self.take(16))))
        if kind == _VECTOR:
            length, shared = self.read("IH")
            return [self._value(shared or self.number("H"), depth + 1) for _ in self.count(length)]
        if kind == _MAP:
            items = self.count(self.number("I"))
            return {self.text(): self._value(self.number("H"), depth + 1) for _ in items}
        if kind == 0:
            return None
        raise LookupError(
            f"A property of the unknown type {kind} is left out, with those beside it."
        )
