"""Annotations, sorted into the few shapes that stored data can have."""

from __future__ import annotations

import dataclasses
import enum
import types
import typing
from collections import abc
from typing import Any, Literal, NamedTuple

_SIMPLE = {
    Any: "plain",
    object: "plain",
    None: "none",
    type(None): "none",
    bool: "bool",
    int: "int",
    float: "float",
    str: "str",
}
_COLLECTIONS = {list: list, abc.Sequence: list, set: set, frozenset: frozenset}
_UNIONS = typing.Union, types.UnionType


class Shape(NamedTuple):
    form: str
    """The name of the Reader's and the Writer's method for it."""
    cls: Any = None
    parts: Any = ()


def shape_of(kind: Any, notes: tuple[object, ...] = ()) -> Shape:
    """The shape of an annotation. `notes` are what `Annotated` has added to it.

    A class of another package can be stored if it has a classmethod `_stored_form(*notes)`. That
    returns the type that stands for it in a file, a function to that type, one back from it and,
    optionally, a phrase that describes it in errors.
    """
    if hasattr(kind, "__supertype__"):
        return shape_of(kind.__supertype__)
    if type(kind).__name__ == "TypeAliasType":
        return shape_of(kind.__value__)
    cls, parts = typing.get_origin(kind) or kind, typing.get_args(kind)
    if cls is typing.Annotated:
        return shape_of(parts[0], parts[1:])
    if cls in _SIMPLE:
        return Shape(_SIMPLE[cls])
    if cls in _UNIONS:
        return Shape("union", None, tuple(_members(kind)))
    if cls is Literal:
        return Shape("literal", None, parts)
    if cls in _COLLECTIONS:
        return Shape("items", _COLLECTIONS[cls], parts[0] if parts else Any)
    if cls is tuple:
        if kind is tuple or parts[-1:] == (...,):
            return Shape("items", tuple, parts[0] if parts else Any)
        return Shape("row", tuple, parts)
    if cls in (dict, abc.Mapping):
        return Shape("mapping", dict, parts or (str, Any))
    if isinstance(cls, type):
        if hasattr(cls, "_stored_form") and not dataclasses.is_dataclass(cls):
            return Shape("custom", cls, cls._stored_form(*notes))
        if issubclass(cls, enum.Enum):
            return Shape("flag" if issubclass(cls, enum.Flag) else "enum", cls)
        if issubclass(cls, tuple) and hasattr(cls, "_fields"):
            hints = _hints(cls)
            return Shape("row", cls, [hints.get(name, Any) for name in cls._fields])
        if dataclasses.is_dataclass(cls):
            hints = _hints(cls)
            fields = dataclasses.fields(cls)
            return Shape("record", cls, {each.name: (each, hints[each.name]) for each in fields})
    raise TypeError(
        f"{kind!r} cannot be stored. Use dataclasses, named tuples, enums, lists, tuples, sets, "
        "dicts, unions, Literal, Color, str, int, float and bool."
    )


def _members(union: Any) -> abc.Iterator[Any]:
    """A union's types. Python does not merge in those of a union that `Annotated` wraps."""
    for part in typing.get_args(union):
        bare = typing.get_args(part)[0] if typing.get_origin(part) is typing.Annotated else part
        if typing.get_origin(bare) in _UNIONS:
            yield from _members(bare)
        else:
            yield bare if bare is type(None) else part


def _hints(cls: type) -> dict[str, Any]:
    try:
        return typing.get_type_hints(cls, localns={cls.__name__: cls}, include_extras=True)
    except NameError as error:
        raise TypeError(
            f"An annotation of {cls.__name__} cannot be resolved: {error}. Define or import that "
            "type at the top level of the module."
        ) from None
