"""Copies what a view holds, so that a later change to it can be noticed."""

from __future__ import annotations

from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from types import MappingProxyType, NoneType, SimpleNamespace
from typing import Any

import numpy as np

from tussock.values import Language, Translatable

_ATOMS = frozenset({NoneType, bool, int, float, complex, str, bytes, range, Fraction})


class _OpaqueError(Exception):
    """Something is not plain data, so there is no telling whether it has changed."""


def fingerprint(view: object, language: Language | None) -> object:
    """Returns a value that equals another only if both views held the same plain data.

    The view's own `==` is not asked: it would miss a list that was changed in place.
    """
    try:
        return _freeze(view, language)
    except (_OpaqueError, RecursionError):
        return object()


def _freeze(value: Any, language: Language | None) -> object:
    kind = type(value)
    if kind in _ATOMS or isinstance(value, Enum | np.number | np.bool_):
        return kind, value
    if isinstance(value, Translatable):
        return kind, tuple(value.parts(language))
    if kind is np.ndarray and not value.dtype.hasobject:
        return value.dtype, value.shape, value.tobytes()
    if is_dataclass(kind):
        parts = [getattr(value, each.name, None) for each in fields(kind)]
    elif kind in (dict, MappingProxyType):
        parts = [*value, *value.values()]
    elif isinstance(value, tuple | list | set | frozenset | bytearray):
        parts = list(value)
    elif kind is SimpleNamespace:
        parts = []
    else:
        raise _OpaqueError
    if attributes := getattr(value, "__dict__", None):
        declared = getattr(kind, "__dataclass_fields__", ())
        parts += [each for each in attributes.items() if each[0] not in declared]
    kinds = list(map(type, parts))
    if all(each in _ATOMS or issubclass(each, Enum) for each in set(kinds)):
        return kind, kinds, parts
    return kind, [_freeze(part, language) for part in parts]
