"""Rules that `Annotated` adds to a type. They compare by identity, as `typing` caches by value."""

import math
from collections.abc import Callable
from typing import Any


class Range:
    """A rule that limits a number, as in `Annotated[int, Range(1, 8)]`.

    `low` and `high` are allowed. `above` and `below` are limits that are not.
    """

    def __init__(
        self,
        low: float = -math.inf,
        high: float = math.inf,
        *,
        above: float = -math.inf,
        below: float = math.inf,
    ) -> None:
        self._low, self._high, self._above, self._below = low, high, above, below

    def __contains__(self, number: float) -> bool:
        return self._low <= number <= self._high and self._above < number < self._below

    def __str__(self) -> str:
        if math.isfinite(self._low) and math.isfinite(self._high):
            return f"from {self._low} to {self._high}"
        limits = {
            "of at least": self._low,
            "above": self._above,
            "up to": self._high,
            "below": self._below,
        }
        return " and ".join(f"{words} {n}" for words, n in limits.items() if math.isfinite(n))


class Length:
    """A rule that limits how many items a collection has, as in `Annotated[list, Length(1, 8)]`."""

    def __init__(self, low: int = 0, high: float = math.inf) -> None:
        self._low, self._high = low, high

    def __contains__(self, count: int) -> bool:
        return self._low <= count <= self._high

    def __str__(self) -> str:
        if self._high == math.inf:
            return f"at least {self._low:,}"
        return f"from {self._low:,} to {self._high:,}" if self._low else f"at most {self._high:,}"


class Named:
    """A rule that gives a dataclass's field another key, as in `Annotated[int, Named("from")]`."""

    def __init__(self, key: str) -> None:
        self.key = key
        """The field's key in the data."""


class StoredAs:
    """A rule that stores a value as another type, as in `Annotated[Path, StoredAs(str, Path)]`.

    `read` turns a `kind` into the value, and refuses it by raising ValueError or TussockError.
    `write` does the reverse, and only `to_data` needs it. `expected` is a phrase for errors, such
    as "a file name".
    """

    def __init__(
        self,
        kind: Any,
        read: Callable[[Any], object],
        write: Callable[[Any], object] | None = None,
        expected: str = "",
    ) -> None:
        self.kind, self.read, self.write, self.expected = kind, read, write, expected
