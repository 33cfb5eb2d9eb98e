"""Looks kinds up in a skin's tables."""

from collections.abc import Mapping
from typing import TypeVar

from tussock.values import UnknownNameError

from .view import GridView

T = TypeVar("T")


def look_up(table: Mapping[str, T], what: str, kind: str) -> T:
    if kind not in table:
        raise UnknownNameError(f"kind of {what} for this skin", kind, table)
    return table[kind]


def of_kinds(table: Mapping[str, T], view: GridView) -> list[T]:
    """Returns the entry for each kind, seen or not, so a gap shows on the first frame."""
    return [look_up(table, "tile", kind) for kind in view.kinds]
