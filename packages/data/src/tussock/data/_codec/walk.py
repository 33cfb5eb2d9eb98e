"""What reading and writing share: the limits, the path to a fault, and the simple values."""

from __future__ import annotations

import enum
import math
import re
import reprlib
from numbers import Integral, Rational, Real
from typing import Any

from .._errors import DataError
from .shapes import Shape, shape_of

# Well inside Python's own recursion limit, at three calls a level.
MAX_DEPTH = 100
MAX_VALUES = 2_000_000
MAX_BYTES = 32 * 2**20
# Python can be set to refuse to read a number of more than 640 digits.
MAX_BITS = 2048
# Past this, several whole numbers round to one float.
_MAX_WHOLE_FLOAT = 2**53

TAG = "$type"

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_WORDS = {
    "none": "null",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "str": "text",
}


class Walk:
    """One pass over a value: it remembers shapes, counts against the limits and notes the path."""

    def __init__(self) -> None:
        self._shapes: dict[int, tuple[Any, Shape, Any]] = {}
        self._depth = self._values = self._letters = 0
        self._exact = False
        """Whether 16.0 is refused for 16, as it is while a union looks for its closest type."""
        self._floats_refused = 0

    def shape(self, kind: Any) -> Shape:
        # By identity: `A | B` equals `B | A`, and their order matters here.
        if id(kind) not in self._shapes:
            shape = shape_of(kind)
            self._shapes[id(kind)] = kind, shape, getattr(type(self), f"_{shape.form}")
        return self._shapes[id(kind)][1]

    def visit(self, value: Any, kind: Any, key: str | int | None = None) -> Any:
        self._values += 1
        if self._values > MAX_VALUES:
            raise LimitError(f"There are more than {MAX_VALUES:,} values.")
        if self._depth > MAX_DEPTH:
            raise LimitError(
                f"The data contains itself, or is nested over {MAX_DEPTH} levels deep."
            )
        if id(kind) not in self._shapes:
            self.shape(kind)
        _, shape, method = self._shapes[id(kind)]
        self._depth += key is not None
        try:
            return method(self, value, shape)
        except DataError as error:
            if key is not None and (self._depth <= 4 or not isinstance(error, LimitError)):
                error.keys = (key, *error.keys)
            raise
        finally:
            self._depth -= key is not None

    def members(self, union: Shape) -> list[Any]:
        """A union's types, but for None."""
        return [each for each in union.parts if self.shape(each).form != "none"]

    def is_name(self, kind: Any) -> bool:
        """Whether keys of this type are stored as an object's. Others make a list of pairs."""
        shape = self.shape(kind)
        if shape.form == "literal":
            return all(type(each) is str for each in shape.parts)
        return shape.form in ("str", "int", "enum")

    def first_fit(self, value: Any, union: Shape) -> tuple[Any, Any]:
        """The first of a union's types that fits, and what visiting the value as that gives.

        A type that takes the value as it is wins over one that would turn 16.0 into 16.
        """
        members = self.members(union)
        if len(members) == 1:
            return members[0], self.visit(value, members[0])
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
        raise self.likeliest(errors, value, union)

    def whole(self, value: Any) -> Any:
        """A float such as 16.0 as an int. Any other value comes back as it is."""
        is_float = isinstance(value, Real) and not isinstance(value, Rational)  # NumPy's too.
        number = float(value) if is_float else None
        if number is None or not number.is_integer() or abs(number) > _MAX_WHOLE_FLOAT:
            return value
        self._floats_refused += self._exact
        return value if self._exact else int(value)

    def likeliest(self, errors: list[DataError], value: Any, union: Shape) -> DataError:
        """Of the errors from each of a union's types, the one that got furthest."""
        best = max(errors, key=lambda error: len(error.keys))
        alone = len(errors) == 1
        errors.clear()
        return best if best.keys or alone else self.mismatch(value, union)

    def describe(self, shape: Shape) -> str:
        if shape.form == "union":
            return " or ".join(self.describe(self.shape(each)) for each in shape.parts)
        if shape.form == "literal":
            return " or ".join(map(repr, shape.parts))
        if shape.form == "custom" and shape.parts[3:]:
            return str(shape.parts[3])
        return _WORDS.get(shape.form) or f"a {shape.cls.__name__}"

    def mismatch(self, value: Any, shape: Shape) -> DataError:
        return DataError(f"Expected {self.describe(shape)}, not {show(value)}.")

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
            # NumPy's integers are welcome: they read back equal.
            if isinstance(value, bool | enum.Enum) or not isinstance(value, Integral):
                raise self.mismatch(value, shape)
            value = int(value)
        if (bits := value.bit_length()) > 64:
            if bits > MAX_BITS:
                raise DataError(f"The number has more than {MAX_BITS} bits.")
            self._count_letters(bits // 4)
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
        self._count_letters(len(value))
        if not value.isascii() and _SURROGATE.search(value):
            raise DataError(f"{show(value)} holds a lone surrogate, which is not text.")
        return value

    def _count_letters(self, count: int) -> None:
        self._letters += count
        if self._letters > MAX_BYTES:
            raise LimitError(f"There is more than {MAX_BYTES >> 20} MB of text.")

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
            return [self.visit(each, Any, index) for index, each in enumerate(value)]
        if cls is not dict:
            raise DataError(
                f"A {cls.__name__} would not read back as one from plain data.",
                "Use dicts, lists, text and numbers, or name a dataclass as the save's type.",
            )
        for key in value:
            if type(key) is not str:
                raise DataError(
                    f"The key {show(key)} would not read back the same from plain data.",
                    "Use text keys, or a dataclass with a field such as dict[int, str].",
                )
        return {self._str(key, shape): self.visit(each, Any, key) for key, each in value.items()}


class LimitError(DataError):
    """The whole value is refused, so a union does not go on to its next type."""


def show(value: Any) -> str:
    """A value, briefly."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if value is None or type(value) in (bool, int, float, str):
        return reprlib.repr(value)
    length = f" of {len(value)}" if isinstance(value, list | tuple) else ""
    return f"a {type(value).__name__}{length}"
