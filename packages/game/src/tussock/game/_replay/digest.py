"""Digests of a game's own data, which are the same in every process."""

from __future__ import annotations

import sys
from array import array
from collections import deque
from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from types import MemberDescriptorType, NoneType, SimpleNamespace
from typing import Any, NamedTuple, cast
from zlib import crc32

import numpy as np

from tussock.scenegraph import Component, Node2D

_ATOMS = frozenset({NoneType, bool, int, float, complex, str, bytes, range, Fraction})
_LIBRARIES = sys.stdlib_module_names | {"tussock", "numpy", "PIL"}
_STATELESS_BASE_MODULES = frozenset({"builtins", "abc", "typing", "collections.abc"})


class Digester:
    """Digests plain data and, with `opens_objects`, the attributes of the game's own objects.

    Any other object counts as its class's name, and the order of a set is ignored. An immutable
    value is digested once, for as long as each tick meets it.
    """

    def __init__(self, *, opens_objects: bool = False) -> None:
        self._opens_objects = opens_objects
        self._known: dict[int, tuple[object, int]] = {}
        self._seen: dict[int, tuple[object, int]] = {}
        self._mutable: dict[int, tuple[object, int]] = {}
        self._mutable_count = 0
        self._unopened: list[list[tuple[str, object]]] = []

    def digest(self, value: object) -> int:
        try:
            total = self._digest(value)
            # Objects may refer to each other in any pattern, so each is summed once, in no order.
            while self._unopened:
                total += _mixed(self._in_order(self._unopened.pop()))
            return total
        finally:
            self._mutable, self._unopened = {}, []

    def end_tick(self) -> None:
        self._known, self._seen = self._seen, {}

    def _digest(self, value: Any) -> int:
        kind, key = type(value), id(value)
        if kind in _ATOMS:
            return _crc(repr(value))
        if known := self._seen.get(key) or self._known.get(key):
            self._seen[key] = known
            return known[1]
        if known := self._mutable.get(key):
            self._mutable_count += 1
            return known[1]
        mutable_count = self._mutable_count
        self._mutable[key] = value, 0  # What a container that holds itself finds there.
        digest = self._digest_container(value, kind)
        (self._seen if mutable_count == self._mutable_count else self._mutable)[key] = value, digest
        return digest

    def _digest_container(self, value: Any, kind: Any) -> int:
        if isinstance(value, Enum):
            return _crc(str(value.name))
        if isinstance(value, np.generic):
            return self._digest(value.item())
        if is_dataclass(value) and not isinstance(value, type):
            items = [(each.name, getattr(value, each.name, None)) for each in fields(value)]
            mutable = not kind.__dataclass_params__.frozen
            self._mutable_count += mutable
            if mutable and self._opens_objects:
                return self._digest_object(kind, items)
            return self._in_order([part for _, part in items])
        self._mutable_count += not isinstance(value, tuple | frozenset)
        if isinstance(value, tuple | list | bytearray):
            return self._in_order(value)
        if isinstance(value, np.ndarray):
            return self._digest(value.tolist()) if value.dtype.hasobject else crc32(value.tobytes())
        if isinstance(value, Set):
            return sum(_mixed(self._digest(each)) for each in value)
        if isinstance(value, Mapping | SimpleNamespace):
            pairs = value.items() if isinstance(value, Mapping) else vars(value).items()
            return sum(_mixed(self._in_order(pair)) for pair in pairs)
        if self._opens_objects and isinstance(value, deque | array):
            return self._in_order(value)
        if self._opens_objects and (attributes := _attributes(value)):
            return self._digest_object(kind, attributes)
        return _crc(kind.__name__)

    def _digest_object(self, kind: type, attributes: list[tuple[str, Any]]) -> int:
        """Returns the digest of an object's simple attributes, and leaves the others for later."""
        simple = [kind.__name__, *(each for each in attributes if type(each[1]) in _ATOMS)]
        digest = _crc(repr(simple))
        if others := [each for each in attributes if type(each[1]) not in _ATOMS]:
            self._unopened.append([("", digest), *others])
        return digest

    def _in_order(self, parts: Any) -> int:
        if _ATOMS.issuperset(map(type, parts)):
            return _crc(repr(list(parts)))
        return _crc(repr(list(map(self._digest, parts))))


class _Layout(NamedTuple):
    slots: list[str]
    cached: frozenset[str]
    """The cached properties, whose presence depends on who has looked."""
    public_only: bool
    """Whether the class extends a library's, whose private attributes are not the game's state."""


def _attributes(value: Any) -> list[tuple[str, Any]]:
    """Returns the attributes that hold the game's state, by name."""
    if (layout := _layout(cast(Any, type(value)))) is None:
        return []
    slots, cached, public_only = layout
    found = {name: getattr(value, name, None) for name in slots} | getattr(value, "__dict__", {})
    names = sorted(found.keys() - cached)
    return [(name, found[name]) for name in names if not (public_only and name[0] == "_")]


@lru_cache(maxsize=256)
def _layout(kind: type) -> _Layout | None:
    """Returns where a class's objects keep the game's state, or None if they keep none."""
    own = [base for base in kind.__mro__ if base.__module__.partition(".")[0] not in _LIBRARIES]
    others = {base.__module__ for base in kind.__mro__ if base not in own}
    if not own or issubclass(kind, type | BaseException):
        return None
    extends_engine = any(module.startswith("tussock.") for module in others)
    if extends_engine and not issubclass(kind, Node2D | Component):
        return None
    members = [item for base in own for item in vars(base).items()]
    return _Layout(
        [name for name, each in members if type(each) is MemberDescriptorType],
        frozenset(name for name, each in members if isinstance(each, cached_property)),
        public_only=not others <= _STATELESS_BASE_MODULES,
    )


def _crc(text: str) -> int:
    return crc32(text.encode())


def _mixed(digest: int) -> int:
    """Scrambles a digest. A CRC is linear, so in a plain sum two changes would often cancel."""
    return pow(digest + 1, 5, 0xFFFFFFFB)
