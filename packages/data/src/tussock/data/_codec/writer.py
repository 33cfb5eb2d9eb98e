"""Turns typed values into plain data."""

import enum
from typing import Any

from .._errors import DataError, FileError, UnknownNameError
from .converter import Converter
from .messages import describe, show, worded
from .reader import Reader
from .shapes import TYPE_KEY, Shape


def to_data(value: object, kind: Any) -> Any:
    """Returns the dicts, lists, text and numbers from which `from_data` builds this value again.

    Raises DataError for a value that would not come back the same.
    """
    return _Writer().convert(value, kind)


class _Writer(Converter):
    def __init__(self) -> None:
        super().__init__()
        self._reader = Reader()

    def _object(self, value: Any, shape: Shape) -> Any:
        return self._plain(value, shape)

    def _union(self, value: Any, shape: Shape) -> Any:
        if value is None and type(None) in shape.parts:
            return None
        if len(members := self.members(shape)) == 1:
            return self.visit(value, members[0])
        kind, data = self.first_fit(value, members, shape)
        if self.shape(kind).form == "record" and type(value) is not dict:
            data = {TYPE_KEY: type(value).__name__, **data}
            names = [getattr(self.shape(each).cls, "__name__", "") for each in members]
            if names.count(data[TYPE_KEY]) < 2:
                return data
        other, back = self._reader.choose(data, shape)
        if other is not kind and (type(back) is not type(value) or back != value):
            raise DataError(
                f"It would read back as {describe(self.shape(other))}.",
                "Put the narrower type first in the union, or wrap one in a dataclass.",
            )
        return data

    def _literal(self, value: Any, shape: Shape) -> Any:
        value = self.whole(value)
        if not any(type(value) is type(each) and value == each for each in shape.parts):
            raise self.mismatch(value, shape)
        return value.name if isinstance(value, enum.Enum) else self._plain(value, shape)

    def _enum(self, value: Any, shape: Shape) -> Any:
        if type(value) is not shape.cls:
            raise self.mismatch(value, shape)
        return value.name

    def _flag(self, value: Any, shape: Shape) -> list[str]:
        if type(value) is not shape.cls:
            raise self.mismatch(value, shape)
        names = [each.name for each in value]
        if self._reader.visit(names, shape.cls) != value:
            raise DataError(f"{value!r} has bits with no name.")
        return names

    def _items(self, value: Any, shape: Shape) -> list[Any]:
        if type(value) is not shape.cls:
            raise self.mismatch(value, shape)
        items = self.visit_each(list(value), shape.parts)
        if shape.cls in (set, frozenset):
            # A set's own order differs from run to run, and the same state should give one file.
            items.sort(key=lambda each: (0, each) if type(each) is int else (1, repr(each)))
        return items

    def _row(self, value: Any, shape: Shape) -> list[Any]:
        # A bare tuple and a named one read back equal, so either may stand for the other.
        if not isinstance(value, shape.cls) and type(value) is not tuple:
            raise self.mismatch(value, shape)
        if len(value) != len(shape.parts):
            raise DataError(f"Expected a tuple of {len(shape.parts)}, not {show(value)}.")
        return [self.visit(each, shape.parts[index], index) for index, each in enumerate(value)]

    def _mapping(self, value: Any, shape: Shape) -> Any:
        if type(value) is not dict:
            raise self.mismatch(value, shape)
        keys, values = shape.parts
        if not self.is_name(keys):
            return [
                [self.visit(key, keys, index), self.visit(each, values, index)]
                for index, (key, each) in enumerate(value.items())
            ]
        try:
            names = [str(self.visit(key, keys)) for key in value]
        except DataError as error:
            fault = worded(error)
            fault.problem = f"A key would not read back the same. {fault.problem}"
            raise fault from None
        return dict(zip(names, self.visit_each(list(value.values()), values, names), strict=True))

    def _record(self, value: Any, shape: Shape) -> dict[str, Any]:
        if type(value) is not shape.cls:
            if isinstance(value, shape.cls):
                raise DataError(
                    f"A {type(value).__name__} would read back as {describe(shape)}.",
                    "Annotate the field with a union of the subclasses.",
                )
            raise self.mismatch(value, shape)
        if shape.cls is dict:
            return self._typed_dict(value, shape)
        return {
            key: self.visit(getattr(value, name), kind, key)
            for key, (name, kind, _, _) in shape.parts.items()
        }

    def _typed_dict(self, value: dict[Any, Any], shape: Shape) -> dict[str, Any]:
        names = [field.name for field in shape.parts.values()]
        for name in value:
            if name not in names:
                raise DataError(*FileError.explain(UnknownNameError("key", name, names)))
        data = {}
        for key, (name, kind, required, _) in shape.parts.items():
            if name in value:
                data[key] = self.visit(value[name], kind, key)
            elif required:
                raise DataError("This key is missing.", "", (key,))
        return data

    def _custom(self, value: Any, shape: Shape) -> Any:
        rule = shape.parts
        if rule.write is None:
            raise TypeError("A StoredAs with no `write` function can only be read.")
        if shape.cls and type(value) is not shape.cls:
            raise self.mismatch(value, shape)
        try:
            stored = rule.write(value)
        except ValueError as error:
            raise DataError(str(error)) from error
        return self.visit(stored, rule.kind)
