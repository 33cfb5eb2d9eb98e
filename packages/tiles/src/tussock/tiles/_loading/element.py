"""The tree of elements, shaped like TMX, that both XML and JSON are parsed into."""

from __future__ import annotations

import math
import reprlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from tussock.values import Color, FileError, Vec2

from . import limits

_Choice = TypeVar("_Choice", bound=str)

TOO_MANY = f"The file has more than the limit of {limits.MAX_ELEMENTS:,} elements. Split the map."
TOO_DEEP = f"Elements are nested deeper than the limit of {limits.MAX_NESTING}."


class MapError(FileError):
    """The error for a map, or a file that it names, that cannot be read."""

    named_in = ""
    """The chain of files that named the faulty one, as the last lines of the message."""

    def __str__(self) -> str:
        where = f"line {self.line}" if self.line else self.place
        place = f"{self.path}, {where}" if where else str(self.path)
        return f"{place}: {self.problem} {self.fix}".rstrip() + self.named_in


@dataclass(slots=True)
class Source:
    """A file, and the place in another that named it."""

    path: Path
    named_at: Element | None = None
    elements: int = 0

    def describe(self, place: int | str, problem: str) -> str:
        return str(self.error(place, problem))

    def error(self, place: int | str, problem: str, fix: str = "") -> MapError:
        """Returns an error at a line number or a JSON path, or with "" in the file as a whole."""
        line, key = (place, "") if isinstance(place, int) else (None, place)
        error, element = MapError(self.path, problem, fix, line=line, place=key), self.named_at
        while element is not None:
            error.named_in += f"\n  named in {element.source.at(element.place)}"
            element = element.source.named_at
        return error

    def at(self, place: int | str) -> str:
        if isinstance(place, int):
            return f"{self.path}, line {place}"
        return f"{self.path}, {place}" if place else str(self.path)


class Element:
    """An element and its place in a file. Its getters read XML's text and JSON's values alike."""

    __slots__ = ("attributes", "children", "content", "place", "source", "tag")

    def __init__(
        self, tag: str, attributes: dict[str, Any], source: Source, place: int | str
    ) -> None:
        self.tag = tag
        self.attributes = attributes
        self.source = source
        self.place = place
        self.children: list[Element] = []
        self.content: str | list[Any] = ""
        """Its text, or the gids that a layer lists one by one."""
        source.elements += 1
        if source.elements > limits.MAX_ELEMENTS:
            raise self.error(TOO_MANY)

    def error(self, problem: str) -> MapError:
        return self.source.error(self.place, problem)

    def has(self, name: str) -> bool:
        return self.attributes.get(name) is not None

    def child(self, tag: str) -> Element | None:
        for child in self.children:
            if child.tag == tag:
                return child
        return None

    def each(self, tag: str) -> list[Element]:
        return [child for child in self.children if child.tag == tag]

    def string(self, name: str, default: str = "") -> str:
        value = self.attributes.get(name)
        if value is None:
            return default
        if not isinstance(value, str):
            raise self._wrong(name, "text")
        return value

    def class_name(self) -> str:
        """Returns its class, which Tiled 1.9 calls `class` and other versions `type`."""
        return self.string("class") or self.string("type")

    def integer(
        self,
        name: str,
        default: int | None = None,
        least: int = -limits.MAX_COORDINATE,
        most: int = limits.MAX_COORDINATE,
    ) -> int:
        """Returns a whole-number attribute, which is required if there is no default."""
        value = self.attributes.get(name)
        if value is None and default is not None:
            return default
        number = to_integer(value)
        if number is None or not least <= number <= most:
            raise self._wrong(name, f"a whole number from {least:,} to {most:,}")
        return number

    def number(self, name: str, default: float = 0.0) -> float:
        value = self.attributes.get(name)
        if value is None:
            return default
        number = to_float(value)
        if number is None or abs(number) > limits.MAX_COORDINATE:
            raise self._wrong(name, f"a number within {limits.MAX_COORDINATE:,} of 0")
        return number

    def vector(self, x: str, y: str, default: float = 0.0) -> Vec2:
        return Vec2(self.number(x, default), self.number(y, default))

    def opacity(self, default: float = 1.0) -> float:
        return min(max(self.number("opacity", default), 0.0), 1.0)

    def flag(self, name: str, default: bool = False) -> bool:
        value = self.attributes.get(name)
        if value is None:
            return default
        flag = to_bool(value)
        if flag is None:
            raise self._wrong(name, "true, false, 1 or 0")
        return flag

    def color(self, name: str) -> Color | None:
        text = self.string(name)
        color = to_color(text)
        if text and color is None:
            raise self._wrong(name, "a colour, as #rrggbb or #aarrggbb")
        return color

    def choice(self, name: str, choices: tuple[_Choice, ...]) -> _Choice:
        """Returns an attribute that must be one of `choices`. The first is the default."""
        text = self.string(name) or choices[0]
        if text not in choices:
            raise self._wrong(name, f"one of {', '.join(choices)}")
        return choices[choices.index(text)]

    def _wrong(self, name: str, wanted: str) -> MapError:
        found = short_repr(self.attributes[name]) if self.has(name) else "missing"
        return self.error(f"The {self.tag}'s {name!r} is {found}. It must be {wanted}.")


def short_repr(value: object) -> str:
    """Returns the repr of a value from a file, cut to fit in a message."""
    short = reprlib.Repr()
    short.maxstring, short.maxlevel = 120, 2
    return short.repr(value)


def to_float(value: Any) -> float | None:
    """Returns the finite number that a value is or spells, or else None."""
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and not isinstance(value, bool) else None


def to_integer(value: Any) -> int | None:
    """Returns the integer that a value is or spells, even as `16.0`, or else None."""
    if type(value) is int or (isinstance(value, str) and len(value) < 20 and value.isdecimal()):
        return int(value)
    number = to_float(value)
    return int(number) if number is not None and number.is_integer() else None


def to_bool(value: Any) -> bool | None:
    if isinstance(value, str):
        word = value.strip().lower().removesuffix(".0")
        return {"1": True, "true": True, "0": False, "false": False}.get(word)
    return bool(value) if value in (0, 1) else None


def to_color(value: Any) -> Color | None:
    """Returns a colour in Tiled's form, with alpha first and perhaps no `#`, or else None."""
    if not isinstance(value, str):
        return None
    digits = value.strip().removeprefix("#")
    if len(digits) == 8:
        digits = digits[2:] + digits[:2]
    try:
        return Color.parse(f"#{digits}") if len(digits) in (3, 6, 8) else None
    except ValueError:
        return None
