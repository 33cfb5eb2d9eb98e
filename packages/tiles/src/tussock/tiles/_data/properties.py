"""Custom properties, with the types that Tiled gives them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class ObjectRef:
    """The value of a property that points at an object. `TiledMap.object` finds that."""

    id: int
    """The id of the object that it points at."""


class Properties(Mapping[str, Any]):
    """An immutable mapping of custom properties, with the types that Tiled gives them.

    Values are str, int, float, bool, Color, an absolute Path, an ObjectRef, a tuple for a list, and
    Properties for a class. An unset colour, file or object is None.
    """

    __slots__ = ("_values", "class_name")

    def __init__(self, values: Mapping[str, Any] | None = None, class_name: str = "") -> None:
        self._values = dict(values or {})
        self.class_name = class_name
        """The name of the custom type, when this is the value of a class property."""

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"Properties({self._values!r})"
