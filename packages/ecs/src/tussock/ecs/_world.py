"""World: a registry, and the typed ways to ask it for many entities at once."""

from contextlib import AbstractContextManager as Block
from contextlib import suppress
from copy import deepcopy
from typing import Any, Self, TypedDict, TypeVar, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from ._column import Column, ComponentKind, checked_kind, name_of
from ._entities import Entities, Entity
from ._join import Join, Source
from ._query import Query
from ._registry import Pattern, Registry
from ._saving import SavedForm, check_column_names

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
S = TypeVar("S", bound=np.generic)
T = TypeVar("T", bound=np.generic)
U = TypeVar("U", bound=np.generic)
V = TypeVar("V", bound=np.generic)


class Filters(TypedDict, total=False):
    """The keywords that narrow a query. Each is one kind or several, classes and columns alike."""

    having: ComponentKind | tuple[ComponentKind, ...] | list[ComponentKind]
    without: ComponentKind | tuple[ComponentKind, ...] | list[ComponentKind]


class World(Registry):
    """A set of entities and their components. Whatever lists entities lists the oldest first."""

    def __init__(self) -> None:
        super().__init__()
        self._joins: dict[Pattern, Join] = {}
        self._queries: dict[tuple[object, ...], Query[Any]] = {}

    def __copy__(self) -> Self:
        """A world of its own, which shares its object components with this one."""
        shared = (each for objects in self._objects.values() for each in objects.values())
        return deepcopy(self, {id(each): each for each in shared})

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copy = memo[id(self)] = object.__new__(type(self))
        vars(copy).update(deepcopy(vars(self), memo))
        return copy

    def __getstate__(self) -> object:
        check_column_names(self._stores.values())
        return super().__getstate__()

    @classmethod
    def __stored_as__(cls, *classes: Any) -> tuple[Any, ...]:
        """How a save holds `Annotated[World, *classes]`: as a type, from that type and to it."""
        if cls is not World:
            raise TypeError(
                f"{cls.__name__} cannot be stored, as what it adds to World would be lost. "
                "Keep a plain World in a dataclass, beside the rest."
            )
        form = SavedForm(cls, classes)
        return form.kind, form.to_world, form.from_world

    @overload
    def view(self, a: type[A], /, **filters: Unpack[Filters]) -> Query[tuple[Entity, A]]: ...
    @overload
    def view(
        self, a: type[A], b: type[B], /, **filters: Unpack[Filters]
    ) -> Query[tuple[Entity, A, B]]: ...
    @overload
    def view(
        self, a: type[A], b: type[B], c: type[C], /, **filters: Unpack[Filters]
    ) -> Query[tuple[Entity, A, B, C]]: ...
    @overload
    def view(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, **filters: Unpack[Filters]
    ) -> Query[tuple[Entity, A, B, C, D]]: ...
    @overload
    def view(
        self,
        a: type[Any],
        b: type[Any],
        c: type[Any],
        d: type[Any],
        e: type[Any],
        /,
        *more: type[Any],
        **filters: Unpack[Filters],
    ) -> Query[tuple[Any, ...]]: ...
    def view(self, *classes: type, **filters: Unpack[Filters]) -> Query[Any]:
        """Returns a live Query of the entities with an object of each class, and those objects."""
        key = (*classes, *filters.items())
        try:
            return self._queries[key]
        except (KeyError, TypeError):  # A list of kinds, or a mistake, cannot be hashed.
            pass
        pattern = _pattern(classes, **filters)
        if not all(isinstance(each, type) for each in classes):
            raise TypeError("view() takes classes. For a Column, use arrays(), or having=.")
        query: Query[Any] = Query(self._matches(pattern))
        with suppress(TypeError):
            self._queries[key] = query
        return query

    @overload
    def arrays(
        self, a: Column[S], /, **filters: Unpack[Filters]
    ) -> Block[tuple[Entities, NDArray[S]]]: ...
    @overload
    def arrays(
        self, a: Column[S], b: Column[T], /, **filters: Unpack[Filters]
    ) -> Block[tuple[Entities, NDArray[S], NDArray[T]]]: ...
    @overload
    def arrays(
        self, a: Column[S], b: Column[T], c: Column[U], /, **filters: Unpack[Filters]
    ) -> Block[tuple[Entities, NDArray[S], NDArray[T], NDArray[U]]]: ...
    @overload
    def arrays(
        self, a: Column[S], b: Column[T], c: Column[U], d: Column[V], /, **filters: Unpack[Filters]
    ) -> Block[tuple[Entities, NDArray[S], NDArray[T], NDArray[U], NDArray[V]]]: ...
    @overload
    def arrays(
        self,
        a: Column[Any],
        b: Column[Any],
        c: Column[Any],
        d: Column[Any],
        e: Column[Any],
        /,
        *more: Column[Any],
        **filters: Unpack[Filters],
    ) -> Block[tuple[NDArray[Any], ...]]: ...
    def arrays(self, *columns: Column[Any], **filters: Unpack[Filters]) -> Block[tuple[Any, ...]]:
        """Opens aligned, writable arrays of columns: `with world.arrays(A, B) as (ids, a, b):`.

        They keep their rows whatever the block does to the world. What is written to them has
        reached the world by the end of the block, even if it raises. Do not keep them past it.
        """
        return self._join(_pattern(columns, **filters)).opened()

    @overload
    def read(self, a: Column[S], /, **filters: Unpack[Filters]) -> tuple[Entities, NDArray[S]]: ...
    @overload
    def read(
        self, a: Column[S], b: Column[T], /, **filters: Unpack[Filters]
    ) -> tuple[Entities, NDArray[S], NDArray[T]]: ...
    @overload
    def read(
        self, a: Column[S], b: Column[T], c: Column[U], /, **filters: Unpack[Filters]
    ) -> tuple[Entities, NDArray[S], NDArray[T], NDArray[U]]: ...
    @overload
    def read(
        self, a: Column[S], b: Column[T], c: Column[U], d: Column[V], /, **filters: Unpack[Filters]
    ) -> tuple[Entities, NDArray[S], NDArray[T], NDArray[U], NDArray[V]]: ...
    @overload
    def read(
        self,
        a: Column[Any],
        b: Column[Any],
        c: Column[Any],
        d: Column[Any],
        e: Column[Any],
        /,
        *more: Column[Any],
        **filters: Unpack[Filters],
    ) -> tuple[NDArray[Any], ...]: ...
    def read(self, *columns: Column[Any], **filters: Unpack[Filters]) -> tuple[Any, ...]:
        """Returns the entities that have these columns, and read-only copies of their values."""
        return self._join(_pattern(columns, **filters)).read()

    def _join(self, pattern: Pattern) -> Join:
        if pattern not in self._joins:
            stores = [self._store(each) for each in pattern.yielded if isinstance(each, Column)]
            if len(stores) < len(pattern.yielded):
                raise TypeError("Only a Column has an array. For a class, use view(), or having=.")
            having, without = (list(map(self._source, kinds)) for kinds in pattern[1:])
            self._joins[pattern] = Join(stores, having, without)
        return self._joins[pattern]

    def _source(self, kind: ComponentKind) -> Source:
        return self._store(kind) if isinstance(kind, Column) else self._matches(Pattern((kind,)))


def _pattern(
    yielded: tuple[ComponentKind, ...], *, having: object = (), without: object = ()
) -> Pattern:
    if not yielded:
        raise TypeError("Name at least one kind of component.")
    pattern = Pattern(_kinds(yielded), _kinds(having), _kinds(without))
    named = [*pattern.yielded, *pattern.having, *pattern.without]
    if len(set(named)) < len(named):
        raise ValueError(f"{name_of(max(named, key=named.count))} is named twice.")
    return pattern


def _kinds(given: object) -> tuple[ComponentKind, ...]:
    return tuple(map(checked_kind, given if isinstance(given, (tuple, list)) else (given,)))
