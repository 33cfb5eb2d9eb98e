"""A world as dataclasses, lists and text, which is how a save file holds one."""

from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, make_dataclass
from types import GenericAlias
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._column import ColumnValue, loaded_column
from ._registry import Registry
from ._store import Store

_VERSION = 1


@dataclass
class SavedColumn:
    dtype: str
    shape: tuple[int, ...]
    entities: str
    values: str


@dataclass
class SavedWorld:
    version: int
    generation: int
    entities: str
    free: str
    columns: dict[str, SavedColumn]


class SavedForm:
    """Converts worlds whose object components are of `classes`. A file can name no other class."""

    def __init__(self, world_class: type[Registry], classes: tuple[Any, ...]) -> None:
        self._world_class = world_class
        # A column needs no naming, and other notes of `Annotated` are someone else's.
        classes = tuple(each for each in classes if isinstance(each, type))
        self._classes = {each.__name__: each for each in classes}
        if len(self._classes) < len(set(classes)):
            raise TypeError(f"The classes of a saved World need different names: {classes}.")
        fields: list[Any] = [
            (name, list[int], field(default_factory=list))
            if _is_marker(each)
            else (name, GenericAlias(dict, (int, each)), field(default_factory=dict))
            for name, each in self._classes.items()
        ]
        self._objects = make_dataclass("Objects", fields)
        self.kind = make_dataclass("World", [("objects", self._objects)], bases=(SavedWorld,))

    def from_world(self, world: Registry) -> Any:
        """Raises ValueError for a world that would not come back whole."""
        check_column_names(stores := list(filter(len, world._stores.values())))
        columns = {}
        for store in stores:
            column, owners = store.column, store.entities()
            values = _text(store.read(store.rows(owners)))
            columns[column.name] = SavedColumn(
                column.dtype.name, column.shape, _text(owners), values
            )
        objects = self._objects()
        for entity in sorted(world._objects):
            for component in world._objects[entity].values():
                self._put(objects, entity, component)
        living, free, generation = world._slots.state()
        ids = _text(living), _text(np.array(free, np.int64))
        return self.kind(_VERSION, generation, *ids, columns, objects)

    def to_world(self, saved: Any) -> Registry:
        """Raises ValueError, TypeError or OverflowError for values that do not agree."""
        if saved.version != _VERSION:
            raise ValueError(f"It has version {saved.version}, and this game reads {_VERSION}.")
        world = self._world_class()
        living, free = _array(saved.entities, np.int64), _array(saved.free, np.int64)
        world._slots.restore(living, free.tolist(), saved.generation)
        try:
            for name, each in saved.columns.items():
                if not each.dtype.isalnum():  # NumPy would parse anything else as Python.
                    raise ValueError(f"The column {name!r:.60} has no type of number.")
                column = loaded_column(name, each.dtype, each.shape)
                values = _array(each.values, column.dtype).reshape(-1, *column.shape)
                if len(owners := _array(each.entities, np.int64)) != len(values):
                    raise ValueError(f"{column!r} does not have a value for each of its entities.")
                world.add_many(owners, ColumnValue(column, values))
            for name, cls in self._classes.items():
                held = getattr(saved.objects, name)
                for entity in held:
                    world.add(entity, cls() if _is_marker(cls) else held[entity])
        except LookupError:
            raise ValueError("A component belongs to an entity that is not alive.") from None
        return world

    def _put(self, objects: Any, entity: int, component: object) -> None:
        cls, name = type(component), type(component).__name__
        if self._classes.get(name) is not cls:
            raise ValueError(
                f"Entity {entity} has a {name}, which the save's type does not name. "
                f"Write the type as Annotated[World, {', '.join([*self._classes, name])}]."
            )
        if not _is_marker(cls):
            getattr(objects, name)[entity] = component
        elif component.__getstate__() is None:
            getattr(objects, name).append(entity)
        else:
            raise ValueError(f"The attributes of a {name} would be lost. Make it a dataclass.")


def check_column_names(stores: Iterable[Store]) -> None:
    """Raises ValueError if two of these columns could not be told apart in a file."""
    names = Counter(store.column.name for store in stores)
    for name, count in names.items():
        if count > 1:
            raise ValueError(f"{count} columns are named {name!r}. Give each a name of its own.")


def _is_marker(cls: Any) -> bool:
    """Whether it is like `class Immune: pass`, so that only having one matters."""
    return bool(cls.__init__ is object.__init__ and cls.__new__ is object.__new__)


def _text(array: NDArray[Any]) -> str:
    return b64encode(array.astype(array.dtype.newbyteorder("<")).tobytes()).decode()


def _array(text: str, dtype: Any) -> NDArray[Any]:
    stored = np.dtype(dtype).newbyteorder("<")
    return np.frombuffer(b64decode(text, validate=True), stored).astype(dtype)
