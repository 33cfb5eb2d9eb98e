"""Column: the declaration of a numeric component."""

from __future__ import annotations

from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

S = TypeVar("S", bound=np.generic)


class Column(Generic[S]):
    """A kind of component whose values are numbers, which a World keeps in a NumPy array.

    Declare `POSITION = Column("position", np.float32, (2,))`, and then `POSITION((3, 4))` is a
    value. It holds no data, so any number of worlds can share it. A saved world finds its columns
    again by their names.
    """

    __slots__ = ("_loaded", "dtype", "name", "shape")

    def __init__(self, name: str, dtype: type[S], shape: tuple[int, ...] = ()) -> None:
        self.name = name
        """The name that a saved world knows the column by."""
        self._loaded = False
        """Whether it came from a file, and so stands for any column that is declared like it."""
        self.dtype: np.dtype[S] = np.dtype(dtype)
        """The NumPy type of its numbers."""
        self.shape = np.broadcast_shapes(shape)
        """The shape of one entity's value, which is () for a single number."""
        if self.dtype.kind not in "biufc":
            raise TypeError(
                f"The column {name!r} must hold numbers or booleans, not {self.dtype}. "
                "Any other object is a component as it is."
            )

    def __repr__(self) -> str:
        return f"Column({self.name!r})"

    def __hash__(self) -> int:
        return hash(self.name)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Column)
            and (self._loaded or other._loaded)
            and (self.name, self.dtype, self.shape) == (other.name, other.dtype, other.shape)
        )

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return loaded_column, (self.name, self.dtype.str, self.shape)

    def __call__(self, value: ArrayLike = 0) -> ColumnValue:
        """Returns a value for one entity, or a row each for the bulk methods. Shapes broadcast."""
        given = np.asarray(value)
        whole = self.dtype.kind in "biu"
        fits = given.dtype.kind in "biu" or np.can_cast(given.dtype, self.dtype, "same_kind")
        if given.size and not fits:
            raise TypeError(f"{self!r} holds {self.dtype}, and was given {given.dtype}.")
        array = given.astype(self.dtype)
        if whole and given.dtype != self.dtype and (lost := given[array != given]).size:
            raise ValueError(f"{self!r} holds {self.dtype}, which {lost[0]} does not fit.")
        return ColumnValue(self, array)


class ColumnValue(NamedTuple):
    """A value for a column, made by calling the Column, to give to a World."""

    column: Column[Any]
    """The column that the value is for."""
    array: NDArray[Any]
    """The value, converted to the column's dtype."""


ComponentKind: TypeAlias = type | Column[Any]
"""A kind of component, of which an entity has one at most: an object's exact class, or a Column."""


def loaded_column(name: str, dtype: Any, shape: tuple[int, ...]) -> Column[Any]:
    """A column as a file describes it. It equals the one that the game declares."""
    column = Column(name, dtype, shape)
    column._loaded = True
    return column


def name_of(kind: ComponentKind) -> str:
    return repr(kind) if isinstance(kind, Column) else kind.__name__


def checked_kind(kind: object) -> ComponentKind:
    if not isinstance(kind, type | Column):
        raise TypeError(f"Expected a component's class or a Column, not {kind!r}.")
    return kind


def by_kind(components: tuple[object, ...], rows: tuple[int, ...] = ()) -> dict[ComponentKind, Any]:
    """Returns checked components by kind, so a bad one changes nothing. A column's is its array."""
    found: dict[ComponentKind, Any] = {}
    kind: ComponentKind
    for component in components:
        if isinstance(component, ColumnValue):
            kind, component = component.column, _fitted(component, rows)
        elif isinstance(component, (type, Column)):
            raise TypeError(f"{name_of(component)} is a kind of component. Call it to make one.")
        else:
            kind = type(component)
            if rows:
                raise TypeError(
                    f"The bulk methods take only columns: every entity would share this "
                    f"{kind.__name__}. Give each its own with add()."
                )
            if kind is list:
                raise TypeError("Pass a list of components as separate arguments: *components.")
        if kind in found:
            raise ValueError(f"An entity has one {name_of(kind)} at most, and two were given.")
        found[kind] = component
    return found


def _fitted(value: ColumnValue, rows: tuple[int, ...]) -> NDArray[Any]:
    column, array = value
    shape = (*rows, *column.shape)
    try:
        return array if array.shape == shape else np.broadcast_to(array, shape)
    except ValueError:
        raise ValueError(f"{column!r} needs the shape {shape} here, not {array.shape}.") from None
