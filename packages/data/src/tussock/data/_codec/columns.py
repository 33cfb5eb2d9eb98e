"""Converts long collections a field at a time, so that the loops run in C and not in Python.

A column is the items of a collection, or one field of each. Its first value is converted on its
own, under every rule. The rest are converted together only if they are laid out just like that one,
and hold nothing that a rule could refuse. No error is worded here: the converter starts again, one
value at a time, to find it.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any, Protocol

from .shapes import TYPE_KEY, Field, Shape

MIN_LENGTH = 12
"""A shorter column is quicker to convert one value at a time."""
# Past this, several whole numbers round to one float.
MAX_WHOLE_FLOAT = 2**53

Column = Sequence[Any]


class _Converter(Protocol):
    is_reading: bool

    def shape(self, kind: Any) -> Shape: ...
    def visit(self, value: Any, kind: Any, key: str | int | None = None) -> Any: ...
    def count(self, *, values: int = 0, characters: int = 0) -> None: ...
    def nested_column(self, values: Column, kind: Any) -> list[Any]: ...


def convert_column(converter: _Converter, values: Column, kind: Any) -> list[Any]:
    """Converts values that are all of one kind. It may raise any error if one does not fit."""
    first, rest = converter.visit(values[0], kind), None
    if len(values) >= MIN_LENGTH:
        rest = _together(converter, values, converter.shape(kind))
    if rest is None:
        return [first, *[converter.visit(each, kind) for each in values[1:]]]
    converter.count(values=len(rest))
    return [first, *rest]


def _together(converter: _Converter, values: Column, shape: Shape) -> Column | None:
    """Converts all but the first value, or returns None if they need a closer look."""
    form, types, rest = shape.form, set(map(type, values)), values[1:]
    if form == "range" and types == {shape.parts[0]} <= {int, float}:
        is_within = min(rest) in shape.parts[1] and max(rest) in shape.parts[1]
        return rest if is_within and _are_small(rest) else None
    if form == "float" and types <= {int, float}:
        return list(map(float, rest)) if _are_small(rest) else None
    if form == "object" and converter.is_reading:
        return rest
    if len(types) > 1:
        return None
    [cls], is_plain = types, form == "plain"
    if cls in (bool, int, float, str) and (is_plain or form == cls.__name__):
        if cls is not str:
            return rest if _are_small(rest) else None
        if not all(map(str.isascii, rest)):
            return None
        converter.count(characters=sum(map(len, rest)))
        return rest
    if is_plain and cls is list and len(values[0]) < MIN_LENGTH:
        return _rows(converter, values, Shape("row", list, [Any] * len(values[0])))
    if is_plain and cls is dict and set(map(type, chain.from_iterable(rest))) == {str}:
        fields = {key: Field(key, Any, True) for key in values[0]}
        if (tables := _tables(converter, values, Shape("record", dict, fields))) is not None:
            converter.count(characters=sum(map(len, fields)) * len(rest))
        return tables
    if form == "row":
        return _rows(converter, values, shape)
    if form == "record":
        return (
            _tables(converter, values, shape) if cls is dict else _objects(converter, rest, shape)
        )
    return None


def _are_small(numbers: Column) -> bool:
    """Whether each is finite, and is the same number as an int and as a float."""
    return bool(sum(map(abs, numbers)) < MAX_WHOLE_FLOAT)


def _rows(converter: _Converter, values: Column, shape: Shape) -> Column | None:
    if not shape.parts or set(map(len, values)) != {len(shape.parts)}:
        return None
    parts = [(itemgetter(index), kind) for index, kind in enumerate(shape.parts)]
    columns = _columns(converter, values[1:], parts)
    cls = shape.cls if converter.is_reading else list
    return list(
        map(cls, zip(*columns, strict=True)) if cls in (list, tuple) else map(cls, *columns)
    )


def _tables(converter: _Converter, values: Column, shape: Shape) -> Column | None:
    """Converts dicts that have the same keys: to records when reading, and to data when writing."""
    if len(set(map(tuple, values))) > 1 or TYPE_KEY in values[0]:
        return None
    is_reading = converter.is_reading
    fields = {
        (key if is_reading else field.name): (field.name if is_reading else key, field)
        for key, field in shape.parts.items()
        if (key if is_reading else field.name) in values[0]
    }
    if not (fields and all(field.in_init for _, field in fields.values())):
        return None
    parts = [(itemgetter(source), field.kind) for source, (_, field) in fields.items()]
    columns = _columns(converter, values[1:], parts)
    names = [name for name, _ in fields.values()]
    if shape.cls is dict:
        return _dicts(names, columns)
    if _positional_parameters(shape.cls)[: len(names)] == names:
        return list(map(shape.cls, *columns))
    return [shape.cls(**each) for each in _dicts(names, columns)]


def _objects(converter: _Converter, rest: Column, shape: Shape) -> Column | None:
    """Converts dataclasses to data."""
    if converter.is_reading or not shape.parts:
        return None
    parts = [(attrgetter(field.name), field.kind) for field in shape.parts.values()]
    return _dicts(list(shape.parts), _columns(converter, rest, parts))


def _columns(
    converter: _Converter, values: Column, parts: Sequence[tuple[Callable[[Any], Any], Any]]
) -> list[list[Any]]:
    return [converter.nested_column(list(map(get, values)), kind) for get, kind in parts]


def _dicts(keys: list[str], columns: list[list[Any]]) -> list[dict[str, Any]]:
    tables: list[dict[str, Any]] = [{} for _ in columns[0]]
    for key, column in zip(keys, columns, strict=True):
        for table, value in zip(tables, column, strict=True):
            table[key] = value
    return tables


@lru_cache(maxsize=256)
def _positional_parameters(cls: Any) -> list[str]:
    parameters = inspect.signature(cls).parameters.values()
    return [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
