"""What reading and writing share: the limits, the keys of an error, unions and simple values."""

import enum
import math
import re
from collections.abc import Iterable, Iterator, Sized
from numbers import Integral, Rational, Real
from typing import Any, ClassVar

from .._errors import DataError, KeyPath
from .columns import MAX_WHOLE_FLOAT, MIN_LENGTH, Column, Columns
from .messages import LimitError, MismatchError, show, worded, wrong_value
from .shapes import Shape, shape_of

# Well inside Python's own recursion limit, at a few calls a level.
MAX_DEPTH = 100
MAX_VALUES = 2_000_000
MAX_BYTES = 32 * 2**20
# Python can be set to refuse to read a number of more than 640 digits.
MAX_BITS = 2048
MAX_CACHED_SHAPES = 2048

_SURROGATE = re.compile(r"[\ud800-\udfff]")


def whole_to_int(value: Any) -> Any:
    """Returns a whole float such as 16.0 as an int, and any other value unchanged."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Converter:
    """One pass over a value. It has a method for each form of Shape, such as `_int`."""

    allow_surrogates = False
    is_reading = False
    _shapes: ClassVar[dict[int, tuple[Any, Shape, Any]]]
    """A cache, by an annotation's id, of itself, its shape and the method that converts it."""

    def __init_subclass__(cls) -> None:
        cls._shapes = {}

    def __init__(self) -> None:
        self._depth = self._values = self._characters = 0
        self._exact = False
        """Whether 16.0 is refused for 16, as it is while a union looks for its closest type."""
        self._floats_refused = 0

    def convert(self, value: Any, kind: Any) -> Any:
        """Converts a whole value. Raises DataError."""
        try:
            return self.visit(value, kind)
        except DataError as error:
            raise worded(error) from error.__cause__

    def shape(self, kind: Any) -> Shape:
        return (self._shapes.get(id(kind)) or self._cache(kind))[1]

    def _cache(self, kind: Any) -> tuple[Any, Shape, Any]:
        shape = shape_of(kind)
        if len(self._shapes) >= MAX_CACHED_SHAPES:
            self._shapes.clear()
        # By identity: `A | B` equals `B | A`, and their order matters here.
        entry = self._shapes[id(kind)] = kind, shape, getattr(type(self), f"_{shape.form}")
        return entry

    def visit(self, value: Any, kind: Any, key: str | int | None = None) -> Any:
        """Converts a part of the value, and adds its `key` to any error."""
        self._values += 1
        if self._values > MAX_VALUES:
            self.count()
        if self._depth > MAX_DEPTH:
            raise LimitError(
                f"The data contains itself, or is nested over {MAX_DEPTH} levels deep."
            )
        _, shape, method = self._shapes.get(id(kind)) or self._cache(kind)
        self._depth += key is not None
        try:
            return method(self, value, shape)
        except DataError as error:
            if key is not None and (self._depth <= 4 or not isinstance(error, LimitError)):
                error.keys = (key, *error.keys)
            raise
        finally:
            self._depth -= key is not None

    def visit_each(
        self, values: Column, kind: Any, keys: Iterable[str | int] | None = None
    ) -> list[Any]:
        """Converts a collection's values. An error has the value's key, or else its index."""
        names: Column = range(len(values)) if keys is None else list(keys)
        converted = []
        if len(values) >= MIN_LENGTH:
            converted.append(self.visit(values[0], kind, names[0]))
            if (rest := Columns(self).convert_rest(values, kind)) is not None:
                try:
                    converted.extend(rest)  # It keeps the items that came before an error.
                except DataError as error:
                    error.keys = (names[len(converted)], *error.keys)
                    raise
        # A comprehension would add a call at each level.
        for index in range(len(converted), len(values)):
            converted.append(self.visit(values[index], kind, names[index]))
        return converted

    def visit_later(self, values: Column, kind: Any, keys: KeyPath) -> Iterator[Any]:
        """Converts values as they are asked for. Each lies at `keys` in a collection's item."""
        levels, key = len(keys), keys[-1]
        for each in values:
            self._depth += levels
            try:
                converted = self.visit(each, kind, key)
            except DataError as error:
                error.keys = (*keys[:-1], *error.keys)
                raise
            finally:
                self._depth -= levels
            yield converted

    def count(self, *, values: int = 0, characters: int = 0) -> None:
        """Adds to the size of the whole value, and refuses it once that is past a limit."""
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES:
            raise LimitError(f"There are more than {MAX_VALUES:,} values.")
        if self._characters > MAX_BYTES:
            raise LimitError(f"There is more than {MAX_BYTES >> 20} MB of text.")

    def members(self, union: Shape) -> list[Any]:
        """Returns a union's types, without None."""
        return [each for each in union.parts if self.shape(each).form != "none"]

    def is_name(self, kind: Any) -> bool:
        """Whether keys of this type are stored as an object's. Others make a list of pairs."""
        shape = self.shape(kind)
        if shape.form == "literal":
            return all(type(each) is str for each in shape.parts)
        return shape.form in ("str", "int", "enum")

    def first_fit(self, value: Any, members: list[Any], union: Shape) -> tuple[Any, Any]:
        """Returns the first of a union's types that fits, and the converted value.

        A type that takes the value as it is wins over one that would turn 16.0 into 16.
        """
        if type(value) is int:
            members = [each for each in members if self.shape(each).form == "int"] or members
        was_exact, refused = self._exact, self._floats_refused
        try:
            for self._exact in (True, False):
                errors = []
                for kind in members:
                    try:
                        return kind, self.visit(value, kind)
                    except LimitError:
                        raise
                    except DataError as error:
                        errors.append(error.with_traceback(None))
                if was_exact or refused == self._floats_refused:
                    break
        finally:
            self._exact = was_exact
        raise self._likeliest(errors, value, union)

    def _likeliest(self, errors: list[DataError], value: Any, union: Shape) -> DataError:
        """Returns the error of the type that got furthest, or else one that lists every type."""
        best = max(errors, key=lambda each: (len(each.keys), not isinstance(each, MismatchError)))
        errors.clear()
        is_specific = best.keys or not isinstance(best, MismatchError)
        return best if is_specific else self.mismatch(value, union)

    def whole(self, value: Any) -> Any:
        """Returns a float such as 16.0, or one of NumPy's, as an int. The rest is unchanged."""
        cls = type(value)
        if cls is not float and (
            cls is str or not isinstance(value, Real) or isinstance(value, Rational)
        ):
            return value
        if not (number := float(value)).is_integer() or abs(number) > MAX_WHOLE_FLOAT:
            return value
        self._floats_refused += self._exact
        return value if self._exact else int(number)

    def mismatch(self, value: Any, shape: Shape) -> DataError:
        return MismatchError(lambda: wrong_value(value, shape))

    def _range(self, value: Any, shape: Shape) -> Any:
        kind, limits = shape.parts
        if kind is int and type(value) is int and value.bit_length() <= 64 and value in limits:
            return value  # A sprite sheet may hold a hundred thousand of these.
        try:
            if (number := self.visit(value, kind)) is None or number in limits:
                return number
        except LimitError:
            raise
        except DataError:
            pass
        raise self.mismatch(value, shape)

    def _length(self, value: Any, shape: Shape) -> Any:
        kind, limits = shape.parts
        is_text = isinstance(value, str) and self.shape(kind).form != "str"
        if isinstance(value, Sized) and not is_text and len(value) not in limits:
            raise DataError(f"It must have {limits} items, not {len(value):,}.")
        return self.visit(value, kind)

    def _none(self, value: Any, shape: Shape) -> None:
        if value is not None:
            raise self.mismatch(value, shape)

    def _bool(self, value: Any, shape: Shape) -> bool:
        if type(value) is not bool:
            raise self.mismatch(value, shape)
        return value

    def _int(self, value: Any, shape: Shape) -> int:
        if type(value) is not int:
            value = self.whole(value)
            # NumPy's integers are allowed, since they read back equal.
            if isinstance(value, bool | enum.Enum) or not isinstance(value, Integral):
                raise self.mismatch(value, shape)
            value = int(value)
        if (bits := value.bit_length()) > 64:
            if bits > MAX_BITS:
                raise DataError(f"The number has more than {MAX_BITS} bits.")
            self.count(characters=bits // 4)
        return int(value)

    def _float(self, value: Any, shape: Shape) -> float:
        if type(value) is not float:
            if isinstance(value, bool | enum.Enum) or not isinstance(value, Real):
                raise self.mismatch(value, shape)
            try:
                exact = value != value or float(value) == value
            except OverflowError:
                exact = False
            if not exact:
                raise DataError(f"A float cannot hold {show(value)} exactly.")
        if not math.isfinite(value):
            raise DataError(f"{value} cannot be stored.", "Use a finite number, or None.")
        return float(value)

    def _str(self, value: Any, shape: Shape) -> str:
        if type(value) is not str:
            raise self.mismatch(value, shape)
        self.count(characters=len(value))
        if not (value.isascii() or self.allow_surrogates) and _SURROGATE.search(value):
            raise DataError(f"{show(value)} holds a lone surrogate, which is not text.")
        return value

    def _plain(self, value: Any, shape: Shape) -> Any:
        cls = type(value)
        if value is None or cls is bool:
            return value
        if cls is int:
            return self._int(value, shape)
        if cls is str:
            return self._str(value, shape)
        if isinstance(value, float):
            return self._float(value, Shape("float"))
        if cls is list:
            return self.visit_each(value, Any)
        if cls is not dict:
            return self.other_plain(value)
        for key in value:
            if type(key) is not str:
                raise DataError(
                    f"The key {show(key)} would not read back the same from plain data.",
                    "Use text keys, or a dataclass with a field such as dict[int, str].",
                )
        return {self._str(key, shape): self.visit(each, Any, key) for key, each in value.items()}

    def other_plain(self, value: Any) -> Any:
        """Handles a value in plain data that has none of the plain types."""
        raise DataError(
            f"A {type(value).__name__} would not read back as one from plain data.",
            "Use dicts, lists, text and numbers, or name a dataclass as the save's type.",
        )
