"""From plain data, as JSON and TOML give it, to typed values."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterable
from dataclasses import MISSING
from types import GenericAlias
from typing import Any, TypeVar, overload

from .._errors import DataError, TussockError, nearest_name
from .shapes import Shape
from .walk import TAG, Walk, show

T = TypeVar("T")

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,620}")


@overload
def from_data(data: object, kind: type[T]) -> T: ...
@overload
def from_data(data: object, kind: Any) -> Any: ...
def from_data(data: object, kind: Any) -> Any:
    """Builds a `kind`, such as a dataclass, from dicts, lists, text and numbers.

    A field that is absent takes its default. A DataError leads to whatever does not fit.
    """
    return Reader().visit(data, kind)


class Reader(Walk):
    def choose(self, data: Any, union: Shape) -> tuple[Any, Any]:
        """The first of a union's types that the data fits, and the value."""
        if type(data) is dict and TAG in data:
            shapes = [(self.shape(each), each) for each in self.members(union)]
            records = {s.cls.__name__: each for s, each in shapes if s.form == "record"}
            if records:
                kind = records[_known("type", data[TAG], records)]
                return kind, self.visit(data, kind)
        return self.first_fit(data, union)

    def _union(self, data: Any, shape: Shape) -> Any:
        if data is None and type(None) in shape.parts:
            return None
        return self.choose(data, shape)[1]

    def _literal(self, data: Any, shape: Shape) -> Any:
        for choice in shape.parts:
            stored = choice.name if isinstance(choice, enum.Enum) else choice
            if data == stored and type(self.whole(data)) is type(stored):
                return choice
        error = self.mismatch(data, shape)
        raise DataError(error.problem, _suggest(data, map(str, shape.parts)))

    def _enum(self, data: Any, shape: Shape) -> Any:
        return shape.cls[_known(shape.cls.__name__, data, shape.cls.__members__)]

    def _flag(self, data: Any, shape: Shape) -> Any:
        flags = shape.cls(0)
        for name in self.visit(data, _NAMES):
            flags |= self._enum(name, shape)
        return flags

    def _items(self, data: Any, shape: Shape) -> Any:
        if type(data) is not list:
            raise DataError(f"Expected a list, not {show(data)}.")
        items = [self.visit(each, shape.parts, index) for index, each in enumerate(data)]
        return _build(shape.cls, items)

    def _row(self, data: Any, shape: Shape) -> Any:
        # A short row is one from before its last fields were added. Half a Vec2 is a mistake.
        is_whole = getattr(shape.cls, "_stored_whole", bool)()
        optional = () if is_whole else getattr(shape.cls, "_field_defaults", ())
        most = len(shape.parts)
        if type(data) is not list or not most - len(optional) <= len(data) <= most:
            raise DataError(f"Expected a list of {most}, not {show(data)}.")
        items = [self.visit(each, shape.parts[index], index) for index, each in enumerate(data)]
        return tuple(items) if shape.cls is tuple else _build(shape.cls, *items)

    def _mapping(self, data: Any, shape: Shape) -> Any:
        keys, values = shape.parts
        if type(data) is list and not self.is_name(keys):
            pair = GenericAlias(tuple, shape.parts)
            pairs = [self.visit(each, pair, index) for index, each in enumerate(data)]
            return _build(dict, pairs)
        if type(data) is not dict:
            raise DataError(f"Expected names with values, not {show(data)}.")
        numbered = self.shape(keys).form == "int"
        return {
            self.visit(
                int(key) if numbered and _WHOLE_NUMBER.fullmatch(str(key)) else key, keys, key
            ): self.visit(each, values, key)
            for key, each in data.items()
        }

    def _record(self, data: Any, shape: Shape) -> Any:
        if type(data) is not dict:
            raise DataError(f"Expected the fields of {self.describe(shape)}, not {show(data)}.")
        for name in data:
            if name not in shape.parts and (name, data[name]) != (TAG, shape.cls.__name__):
                fix = _suggest(name, shape.parts) or f"The keys are: {', '.join(shape.parts)}."
                raise DataError("This key is unknown.", fix, (name,))
        arguments: dict[str, Any] = {}
        later: dict[str, Any] = {}
        for name, (field, kind) in shape.parts.items():
            if name in data:
                (arguments if field.init else later)[name] = self.visit(data[name], kind, name)
            elif field.init and field.default is field.default_factory is MISSING:
                raise DataError("This key is missing, and has no default.", "", (name,))
        record = _build(shape.cls, **arguments)
        for name, value in later.items():
            object.__setattr__(record, name, value)
        return record

    def _custom(self, data: Any, shape: Shape) -> Any:
        kind, _, from_stored, *description = shape.parts
        if description:
            try:
                return from_stored(self.visit(data, kind))
            except (ValueError, TussockError):
                raise self.mismatch(data, shape) from None
        stored = self.visit(data, kind)
        try:
            return from_stored(stored)
        except (ValueError, TypeError, OverflowError) as error:
            raise DataError(f"These values make no {shape.cls.__name__}: {error}") from error


_NAMES = list[str]


def _build(cls: Any, /, *arguments: Any, **keywords: Any) -> Any:
    try:
        return cls(*arguments, **keywords)
    except Exception as error:
        raise DataError(f"These values make no {cls.__name__}: {error}") from error


def _known(kind: str, name: Any, names: Iterable[str]) -> str:
    if type(name) is not str or name not in names:
        fix = _suggest(name, names) or f"Use one of: {', '.join(list(names)[:24])}."
        raise DataError(f"There is no {kind} named {show(name)}.", fix)
    return name


def _suggest(name: Any, names: Iterable[str]) -> str:
    nearest = nearest_name(name[:100], names) if isinstance(name, str) else None
    return f"Did you mean {nearest!r}?" if nearest else ""
