"""Sorts type annotations into the few shapes that stored data can have."""

import dataclasses
import enum
import types
import typing
from collections import abc
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from .rules import Length, Named, Range, StoredAs

TYPE_KEY = "$type"
"""The key that names a dataclass where a union has several."""

_SIMPLE = {
    Any: "plain",
    object: "object",
    None: "none",
    type(None): "none",
    bool: "bool",
    int: "int",
    float: "float",
    str: "str",
}
_COLLECTIONS = {list: list, abc.Sequence: list, set: set, frozenset: frozenset}
_UNIONS = typing.Union, types.UnionType
_MARKERS = typing.Required, typing.NotRequired
_RULES = Range, Length, StoredAs


class Shape(NamedTuple):
    """How a type is stored. `form` names the Reader's and the Writer's method for it."""

    form: str
    cls: Any = None
    parts: Any = ()


class Field(NamedTuple):
    """A field of a dataclass or a TypedDict. A record's shape has them by their stored keys."""

    name: str
    kind: Any
    required: bool
    in_init: bool = True


def shape_of(kind: Any, notes: tuple[object, ...] = ()) -> Shape:
    """Returns the shape of an annotation. `notes` are what `Annotated` has added to it."""
    if hasattr(kind, "__supertype__"):
        return shape_of(kind.__supertype__)
    if type(kind).__name__ == "TypeAliasType":
        return shape_of(kind.__value__)
    cls, parts = get_origin(kind) or kind, get_args(kind)
    if cls is Annotated:
        return _annotated_shape(parts[0], parts[1:])
    if cls in _MARKERS:
        return shape_of(parts[0], notes)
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
    if isinstance(cls, type) and (shape := _class_shape(cls, notes)):
        return shape
    raise TypeError(
        f"{kind!r} cannot be stored. Use dataclasses, TypedDicts, named tuples, enums, lists, "
        "tuples, sets, dicts, unions, Literal, Color, str, int, float and bool."
    )


def _annotated_shape(base: Any, notes: tuple[object, ...]) -> Shape:
    """The last rule is the outermost, and applies to the type with the rest of its notes."""
    rule = next((each for each in reversed(notes) if isinstance(each, _RULES)), None)
    if rule is None:
        return shape_of(base, tuple(each for each in notes if not isinstance(each, Named)))
    if isinstance(rule, StoredAs):
        return Shape("custom", None, rule)
    rest = tuple(each for each in notes if each is not rule)
    inner = Annotated[base, *rest] if rest else base
    return Shape("range" if isinstance(rule, Range) else "length", None, (inner, rule))


def _class_shape(cls: Any, notes: tuple[object, ...]) -> Shape | None:
    # The hook returns plain arguments, so that a package can have it without importing this one.
    if hasattr(cls, "__stored_as__") and not dataclasses.is_dataclass(cls):
        arguments = cls.__stored_as__(*notes)
        if arguments:
            return Shape("custom", cls, StoredAs(*arguments))
    if issubclass(cls, enum.Enum):
        return Shape("flag" if issubclass(cls, enum.Flag) else "enum", cls)
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        hints = _hints(cls)
        return Shape("row", cls, [hints.get(name, Any) for name in cls._fields])
    if typing.is_typeddict(cls):
        fields = [
            Field(name, kind, _is_required(cls, name, kind)) for name, kind in _hints(cls).items()
        ]
        return Shape("record", dict, {_key_of(each): each for each in fields})
    if hasattr(cls, "__dataclass_fields__"):
        hints, missing = _hints(cls), dataclasses.MISSING
        fields = [
            Field(
                f.name, hints[f.name], f.init and f.default is f.default_factory is missing, f.init
            )
            for f in dataclasses.fields(cls)
        ]
        return Shape("record", cls, {_key_of(each): each for each in fields})
    return None


def _is_required(typed_dict: Any, name: str, kind: Any) -> bool:
    # `__required_keys__` cannot see these two inside a postponed annotation.
    if (marker := get_origin(kind)) in _MARKERS:
        return marker is typing.Required
    return name in typed_dict.__required_keys__


def _key_of(field: Field) -> str:
    is_marked = get_origin(field.kind) in _MARKERS
    notes = getattr(get_args(field.kind)[0] if is_marked else field.kind, "__metadata__", ())
    return next((each.key for each in notes if isinstance(each, Named)), field.name)


def _members(union: Any) -> abc.Iterator[Any]:
    """Yields a union's types. Python does not merge in those of a union that `Annotated` wraps."""
    for part in get_args(union):
        bare, *notes = get_args(part) if get_origin(part) is Annotated else (part,)
        if get_origin(bare) in _UNIONS and not any(isinstance(each, _RULES) for each in notes):
            yield from _members(bare)
        else:
            yield bare if bare is type(None) else part


@lru_cache(maxsize=256)
def _hints(cls: Any) -> dict[str, Any]:
    try:
        return typing.get_type_hints(cls, localns={cls.__name__: cls}, include_extras=True)
    except NameError as error:
        raise TypeError(
            f"An annotation of {cls.__name__} cannot be resolved: {error}. Define or import that "
            "type at the top level of the module."
        ) from None
