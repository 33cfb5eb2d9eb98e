"""Creating and changing entities, and telling the views that a change concerns."""

from collections.abc import Iterable, Iterator
from operator import index
from typing import Any, NamedTuple, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from ._column import Column, ColumnValue, ComponentKind, by_kind, checked_kind, name_of
from ._entities import Entities, Entity, Slots, as_entities
from ._errors import MissingComponentError
from ._query import Matches
from ._store import Store

C = TypeVar("C")
EntityLike = Entity | np.int64
"""An item of an array of entities will do as an entity."""


class Pattern(NamedTuple):
    yielded: tuple[ComponentKind, ...]
    having: tuple[ComponentKind, ...] = ()
    without: tuple[ComponentKind, ...] = ()


class Registry:
    """The base of World, which creates, destroys and changes entities.

    Every change takes effect at once, and a call that raises has changed nothing.
    """

    def __init__(self) -> None:
        self._slots = Slots()
        self._objects: dict[int, dict[ComponentKind, Any]] = {}
        """Only for entities that have had an object, so that the others cost no Python."""
        self._stores: dict[ComponentKind, Store] = {}
        self._views: dict[Pattern, Matches] = {}
        self._views_by_kind: dict[ComponentKind, list[tuple[Pattern, Matches]]] = {}
        """The views that name each kind."""
        self._views_by_first_kind: dict[ComponentKind, list[tuple[Pattern, Matches]]] = {}
        """Each view once, under the first class that it yields."""

    def __len__(self) -> int:
        return len(self._slots)

    def __bool__(self) -> bool:
        return True

    def __contains__(self, entity: object) -> bool:
        return isinstance(entity, (int, np.integer)) and self._slots.alive(int(entity))

    def __iter__(self) -> Iterator[Entity]:
        return filter(self._slots.alive, self._slots.living().tolist())

    def create(self, *components: object) -> Entity:
        """Creates an entity with these components, and returns its id."""
        found = by_kind(components)
        entity = self._slots.take()
        self._put(entity, found)
        for kind in found:
            for pattern, matches in self._views_by_first_kind.get(kind, ()):
                if row := self._row(entity, pattern):
                    matches.add(entity, row)
        return entity

    def destroy(self, entity: EntityLike) -> bool:
        """Destroys an entity. Returns whether it was alive, as two bullets may hit it at once."""
        key = index(entity)
        if not self._slots.alive(key):
            return False
        for store in self._stores.values():
            store.drop(key)
        self._slots.release(key)
        self._drop_objects(key)
        return True

    def add(self, entity: EntityLike, *components: object) -> None:
        """Gives an entity components. Each replaces any of its kind that the entity has."""
        self._slots.require(key := index(entity))
        found = by_kind(components)
        self._put(key, found)
        self._update_views(key, found)

    def remove(self, entity: EntityLike, *kinds: ComponentKind) -> None:
        """Removes components of these kinds from an entity, ignoring any that it lacks."""
        self._slots.require(key := index(entity))
        for kind in list(map(checked_kind, kinds)):
            if kind in self._stores:
                self._stores[kind].drop(key)
            elif key in self._objects:
                self._objects[key].pop(kind, None)
        self._update_views(key, kinds)

    def has(self, entity: EntityLike, *kinds: ComponentKind) -> bool:
        """Returns whether an entity is alive and has a component of each of these kinds."""
        key = index(entity)
        return self._slots.alive(key) and all(self._has(key, checked_kind(k)) for k in kinds)

    @overload
    def get(self, entity: EntityLike, kind: type[C]) -> C: ...
    @overload
    def get(self, entity: EntityLike, kind: Column[Any]) -> Any: ...
    def get(self, entity: EntityLike, kind: ComponentKind) -> Any:
        """Returns an entity's object of a class, or a read-only copy of its value in a column."""
        key = index(entity)
        if (objects := self._objects.get(key)) and kind in objects:
            return objects[kind]
        self._slots.require(key)
        if not self._has(key, checked_kind(kind)):
            raise MissingComponentError(f"Entity {key} has no {name_of(kind)}.")
        return self._stores[kind].get(key)

    def components(self, entity: EntityLike) -> list[object]:
        """Returns all of an entity's components, in the form that `create` takes."""
        self._slots.require(key := index(entity))
        stores = (store for store in self._stores.values() if store.row(key) >= 0)
        return [*self._objects.get(key, {}).values(), *(s.column(s.get(key)) for s in stores)]

    def create_many(self, count: int, *values: ColumnValue) -> Entities:
        """Creates `count` entities and returns their ids. A value is for all, or has a row each."""
        if index(count) < 0:
            raise ValueError(f"A count cannot be negative, and {count} is.")
        found = by_kind(values, (count,))
        entities = self._slots.take_many(index(count))
        for value in values:
            self._store(value.column).put_many(entities, found[value.column])
        return entities

    def destroy_many(self, entities: ArrayLike) -> int:
        """Destroys entities and returns how many were alive. Stale and repeated ids are ignored."""
        given = as_entities(entities)
        alive = np.sort(given[self._slots.which_alive(given)])
        alive = alive[np.diff(alive, prepend=0) != 0]
        for store in self._stores.values():
            store.drop_many(alive)
        self._slots.release_many(alive)
        for key in self._with_objects(alive):
            self._drop_objects(key)
        return len(alive)

    def add_many(self, entities: ArrayLike, *values: ColumnValue) -> None:
        """Sets columns on many entities. For one that is listed twice, the last row wins."""
        given = self._all_alive(entities)
        found = by_kind(values, (len(given),))
        ordered, last = np.unique(given[::-1], return_index=True)
        for value in values:
            self._store(value.column).put_many(ordered, found[value.column][::-1][last])
        self._update_views_of_many(ordered, found)

    def remove_many(self, entities: ArrayLike, *columns: Column[Any]) -> None:
        """Removes columns from many entities, ignoring any that an entity lacks."""
        ordered = np.unique(self._all_alive(entities))
        if not all(isinstance(column, Column) for column in columns):
            raise TypeError("The bulk methods take only columns. For a class, use remove().")
        for column in columns:
            self._store(column).drop_many(ordered)
        self._update_views_of_many(ordered, columns)

    def clear(self) -> None:
        """Destroys every entity. Their ids stay stale, and views stay live."""
        self.destroy_many(self._slots.living())

    def _all_alive(self, entities: ArrayLike) -> Entities:
        given = as_entities(entities)
        for stale in given[~self._slots.which_alive(given)]:
            self._slots.require(int(stale))
        return given

    def _with_objects(self, entities: Entities) -> list[int]:
        return list(filter(self._objects.__contains__, entities.tolist())) if self._objects else []

    def _store(self, column: Column[Any]) -> Store:
        if (store := self._stores.get(column)) is None:
            for old in (each.column for each in self._stores.values() if len(each)):
                if old._loaded and old.name == column.name:
                    raise TypeError(
                        f"{column!r} was saved as {old.dtype} of shape {old.shape}, and is now "
                        f"{column.dtype} of shape {column.shape}. Give the new one another name, "
                        "and copy the values over from a Column that is declared as before."
                    )
            store = self._stores[column] = Store(column)
        return store

    def _put(self, entity: int, found: dict[ComponentKind, Any]) -> None:
        for kind, component in found.items():
            if isinstance(kind, Column):
                self._store(kind).put(entity, component)
            else:
                self._objects.setdefault(entity, {})[kind] = component

    def _has(self, entity: int, kind: ComponentKind) -> bool:
        if (store := self._stores.get(kind)) is not None:
            return store.row(entity) >= 0
        return kind in self._objects.get(entity, ())

    def _drop_objects(self, entity: int) -> None:
        for kind in self._objects.pop(entity, ()):
            for _, matches in self._views_by_first_kind.get(kind, ()):
                matches.drop(entity)

    def _row(self, entity: int, pattern: Pattern) -> tuple[Any, ...] | None:
        yielded, having, without = pattern
        objects = self._objects[entity]
        row = [entity]
        for kind in yielded:
            if kind not in objects:
                return None
            row.append(objects[kind])
        for kind in having:
            if not self._has(entity, kind):
                return None
        for kind in without:
            if self._has(entity, kind):
                return None
        return tuple(row)

    def _update_views(self, entity: int, kinds: Iterable[ComponentKind]) -> None:
        if entity in self._objects:
            for kind in kinds:
                for pattern, matches in self._views_by_kind.get(kind, ()):
                    if row := self._row(entity, pattern):
                        matches.put(entity, row)
                    else:
                        matches.drop(entity)

    def _update_views_of_many(self, entities: Entities, kinds: Iterable[ComponentKind]) -> None:
        if viewed := [kind for kind in kinds if kind in self._views_by_kind]:
            for entity in self._with_objects(entities):
                self._update_views(entity, viewed)

    def _matches(self, pattern: Pattern) -> Matches:
        if pattern not in self._views:
            matches = self._views[pattern] = Matches()
            self._views_by_first_kind.setdefault(pattern.yielded[0], []).append((pattern, matches))
            for kind in (*pattern.yielded, *pattern.having, *pattern.without):
                self._views_by_kind.setdefault(kind, []).append((pattern, matches))
            for entity in self._objects:
                if row := self._row(entity, pattern):
                    matches.add(entity, row)
        return self._views[pattern]
