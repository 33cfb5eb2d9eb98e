"""The wording of the codec's errors."""

import re
import reprlib
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from .._errors import DataError, FileError, NotATableError, nearest_name
from .shapes import Shape, shape_of

_WORDS = {
    "none": "null",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "plain": "any value",
    "object": "any value",
}
_LOOKS_LIKE = {"bool": "true|false", "int": r"-?\d+", "float": r"-?\d+(\.\d+)?"}


class LimitError(DataError):
    """The whole value is refused, so a union does not go on to its next type."""


class LazyError(DataError):
    """An error that is worded only if it is shown, since a union discards most of its errors."""

    def __init__(self, build: Callable[[], Exception]) -> None:
        self.keys, self._build = (), build

    @cached_property
    def built(self) -> DataError:
        error = self._build()
        return error if isinstance(error, DataError) else DataError(*FileError.explain(error))


class MismatchError(LazyError):
    """A value is of the wrong type, or outside its range."""


def worded(error: DataError) -> DataError:
    """Returns an error as it is shown to the caller."""
    if not isinstance(error, LazyError):
        return error
    error.built.keys = error.keys
    return error.built


def not_built(cls: type, cause: Exception) -> DataError:
    """Returns the error for a class that refused the values that it was given."""
    if isinstance(cause, DataError):
        return cause
    error = DataError(f"These values make no {cls.__name__}: {cause}")
    error.__cause__ = cause
    return error


def wrong_value(value: Any, shape: Shape) -> DataError:
    """Returns the error for a value that is being written."""
    return DataError(f"Expected {describe(shape)}, not {show(value)}.")


def wrong_data(data: Any, shape: Shape) -> DataError:
    """Returns the error for data that is being read, in the terms of the file."""
    problem = f"Expected {describe(shape, as_data=True)}, not {show_data(data)}."
    options = [each for each in _alternatives(shape) if each.form != "none"]
    forms = {each.form for each in options}
    if forms <= {"record", "mapping"}:
        keys = ", ".join(options[0].parts) if len(options) == 1 and "record" in forms else ""
        return NotATableError(problem, keys and f"Its keys are {keys}.")
    if "str" in forms and isinstance(data, int | float) and shape.form != "custom":
        return DataError(problem, "Put it in quotes.")
    if not isinstance(data, str):
        return DataError(problem)
    if any(re.fullmatch(_LOOKS_LIKE[form], data) for form in forms & _LOOKS_LIKE.keys()):
        return DataError(problem, "Remove the quotes.")
    names = [str(name) for each in options if each.form == "literal" for name in each.parts]
    nearest = nearest_name(data[:100], names)
    return DataError(problem, f"Did you mean {nearest!r}?" if nearest else "")


def describe(shape: Shape, *, as_data: bool = False) -> str:
    """Returns a phrase for a type, as Python has it or, with `as_data`, as a file has it."""
    match shape.form:
        case "union":
            phrases = [describe(shape_of(each), as_data=as_data) for each in shape.parts]
            covered = _WORDS["int"] if _WORDS["float"] in phrases else None
            return " or ".join(each for each in dict.fromkeys(phrases) if each != covered)
        case "literal":
            *others, last = map(repr, shape.parts)
            return f"{', '.join(others)} or {last}" if others else last
        case "range":
            return f"{describe(shape_of(shape.parts[0]))} {shape.parts[1]}"
        case "length":
            return describe(shape_of(shape.parts[0]), as_data=as_data)
        case "custom" if shape.parts.expected or not shape.cls:
            return shape.parts.expected or describe(shape_of(shape.parts.kind), as_data=as_data)
        case "record" | "mapping" if as_data:
            return "a table in braces"
        case "items" if as_data:
            return "a list"
        case "row" if as_data:
            names = ", ".join(getattr(shape.cls, "_fields", ()))
            return f"a list of {len(shape.parts)}" + (names and f" ({names})")
    return _WORDS.get(shape.form) or f"a {shape.cls.__name__}"


def show(value: Any) -> str:
    """Returns a short phrase for a Python value."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if value is None or type(value) in (bool, int, float, str):
        return reprlib.repr(value)
    length = f" of {len(value)}" if isinstance(value, list | tuple) else ""
    return f"a {type(value).__name__}{length}"


def show_data(data: Any) -> str:
    """Returns a value of a file briefly, spelt as in TOML and JSON."""
    return _DataRepr().repr(data)[:60]


class _DataRepr(reprlib.Repr):
    def repr1(self, x: Any, level: int) -> str:
        if x is None or isinstance(x, bool):
            return {None: "null", True: "true", False: "false"}[x]
        if isinstance(x, list | dict):
            return super().repr1(x, min(level, 2))
        return show(x)


def _alternatives(shape: Shape) -> Iterator[Shape]:
    """Yields the shapes that are stored, from inside unions and rules."""
    match shape.form:
        case "union":
            for each in shape.parts:
                yield from _alternatives(shape_of(each))
        case "range" | "length":
            yield from _alternatives(shape_of(shape.parts[0]))
        case "custom":
            yield from _alternatives(shape_of(shape.parts.kind))
        case _:
            yield shape
