"""Converts long collections a field at a time, so that the loops run in C and not in Python.

A column is the items of a collection, or one field of each. The first item is converted on its own,
under every rule. The rest of a column is converted together only if it is laid out just like its
first value, and holds nothing that a rule could refuse.

Whatever can fail, or runs a game's own code, is put off in an iterator. The caller then takes one
whole item after another, so objects are made once, and errors arise, in the order of the data.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, Protocol

from .._errors import KeyPath
from .messages import not_built
from .shapes import TYPE_KEY, Field, Shape

MIN_LENGTH = 12
"""A shorter column is quicker to convert one value at a time."""
# Past this, several whole numbers round to one float.
MAX_WHOLE_FLOAT = 2**53

Column = Sequence[Any]
_Part = tuple[str | int, Callable[[Any], Any], Any]
"""A field's stored key, the function that takes it from a value, and its kind."""


class _Converter(Protocol):
    is_reading: bool

    def shape(self, kind: Any) -> Shape: ...
    def count(self, *, values: int = 0, characters: int = 0) -> None: ...
    def visit_later(self, values: Column, kind: Any, keys: KeyPath) -> Iterator[Any]: ...


class Columns(NamedTuple):
    """Converts columns that lie at `keys` within each item of a collection."""

    converter: _Converter
    keys: KeyPath = ()

    def convert_rest(self, values: Column, kind: Any) -> Iterable[Any] | None:
        """Converts all but the first value, which is known to fit. None asks for one at a time."""
        if (rest := self._together(values, self.converter.shape(kind))) is not None:
            self.converter.count(values=len(values) - 1)
        return rest

    def _together(self, values: Column, shape: Shape) -> Iterable[Any] | None:
        converter, form = self.converter, shape.form
        types, rest = set(map(type, values)), values[1:]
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
            return self._rows(values, Shape("row", list, [Any] * len(values[0])))
        if is_plain and cls is dict and set(map(type, chain.from_iterable(rest))) == {str}:
            fields = {key: Field(key, Any, True) for key in values[0]}
            if (tables := self._tables(values, Shape("record", dict, fields))) is not None:
                converter.count(characters=sum(map(len, fields)) * len(rest))
            return tables
        if form == "row":
            return self._rows(values, shape)
        if form == "record":
            return (self._tables if cls is dict else self._objects)(values, shape)
        return None

    def _rows(self, values: Column, shape: Shape) -> Iterable[Any] | None:
        if not shape.parts or set(map(len, values)) != {len(shape.parts)}:
            return None
        parts = [(index, itemgetter(index), kind) for index, kind in enumerate(shape.parts)]
        columns = self._convert_fields(values, parts)
        rows = zip(*columns, strict=True)
        cls = shape.cls if self.converter.is_reading else list
        if cls not in (list, tuple) and not _is_bare_named_tuple(cls):
            return self._built(cls, cls, rows)
        new: Any = tuple.__new__
        built = map(list, rows) if cls is list else map(new, repeat(cls), rows)
        return list(built) if _are_done(columns) else built

    def _tables(self, values: Column, shape: Shape) -> Iterable[Any] | None:
        """Converts dicts with the same keys: to records when reading, and to data when writing."""
        if len(set(map(tuple, values))) > 1 or TYPE_KEY in values[0]:
            return None
        parts, names, cls = list[_Part](), [], shape.cls
        for key, field in shape.parts.items():
            source, name = (key, field.name) if self.converter.is_reading else (field.name, key)
            if source in values[0]:
                if not field.in_init:
                    return None
                parts.append((key, itemgetter(source), field.kind))
                names.append(name)
        if not parts:
            return None
        columns = self._convert_fields(values, parts)
        if cls is dict:
            return _dicts(names, columns)
        if _positional_parameters(cls)[: len(names)] == names:
            return self._built(cls, cls, zip(*columns, strict=True))
        return self._built(cls, lambda table: cls(**table), zip(_dicts(names, columns)))

    def _objects(self, values: Column, shape: Shape) -> Iterable[Any] | None:
        """Converts dataclasses to data."""
        if self.converter.is_reading or not shape.parts:
            return None
        parts = [(key, attrgetter(field.name), field.kind) for key, field in shape.parts.items()]
        return _dicts(list(shape.parts), self._convert_fields(values, parts))

    def _convert_fields(self, values: Column, parts: Sequence[_Part]) -> list[Iterable[Any]]:
        """Converts each field of all but the first value."""
        converter, columns = self.converter, []
        for key, get, kind in parts:
            keys, column = (*self.keys, key), list(map(get, values))
            rest = Columns(converter, keys).convert_rest(column, kind)
            columns.append(converter.visit_later(column[1:], kind, keys) if rest is None else rest)
        return columns

    def _built(self, cls: Any, build: Callable[..., Any], rows: Iterable[Column]) -> Iterator[Any]:
        for row in rows:
            try:
                yield build(*row)
            except Exception as cause:
                error = not_built(cls, cause)
                error.keys = (*self.keys, *error.keys)
                raise error from error.__cause__


def _is_bare_named_tuple(cls: Any) -> bool:
    """Whether its constructor is the one that `namedtuple` wrote, which only makes the tuple."""
    is_generated = str(getattr(cls.__new__, "__module__", "")).startswith("namedtuple_")
    return is_generated and cls.__init__ is tuple.__init__ and type(cls) is type


def _are_small(numbers: Column) -> bool:
    """Whether each is finite, and is the same number as an int and as a float."""
    try:
        return bool(sum(map(abs, numbers)) < MAX_WHOLE_FLOAT)
    except OverflowError:
        return False


def _dicts(keys: list[str], columns: list[Iterable[Any]]) -> Iterable[dict[str, Any]]:
    if not _are_done(columns):
        return map(dict, map(zip, repeat(keys), zip(*columns, strict=True)))
    tables: list[dict[str, Any]] = [{} for _ in columns[0]]
    for key, column in zip(keys, columns, strict=True):
        for table, value in zip(tables, column, strict=True):
            table[key] = value
    return tables


def _are_done(columns: list[Iterable[Any]]) -> bool:
    """Whether none has work put off, so that they can be joined at once, which is quicker."""
    return not any(isinstance(each, Iterator) for each in columns)


@lru_cache(maxsize=256)
def _positional_parameters(cls: Any) -> list[str]:
    parameters = inspect.signature(cls).parameters.values()
    return [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
