"""Skins, the ways to paint a screen, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

from .easel import Easel

Skin: TypeAlias = Callable[[Any, Easel], object] | type
"""A function `skin(view, easel)`, or a class with a `paint(view, easel)` method."""


class Skins(Mapping[str, Skin]):
    """A read-only mapping from names to skins, which a class and its subclasses can share."""

    def __init__(self, skins: Mapping[str, Skin] | None = None, /, **named: Skin) -> None:
        self._skins = {**(skins or {}), **named}

    def __getitem__(self, name: str) -> Skin:
        return self._skins[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._skins)

    def __len__(self) -> int:
        return len(self._skins)

    def __repr__(self) -> str:
        return f"Skins({self._skins!r})"
