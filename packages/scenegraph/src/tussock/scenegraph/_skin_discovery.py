"""Finds the skins of one game's Screens, those that it has yet to make included."""

from __future__ import annotations

import gc
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from types import CellType, FunctionType, MethodType, SimpleNamespace
from typing import Any

from ._code_references import belongs_to_game, objects_named_in, package_of
from ._kits.screens.screen import Screen

_CONTAINERS = (list, tuple, set, frozenset, dict, deque, SimpleNamespace)
_WRAPPERS = (partial, MethodType, CellType, property, staticmethod, classmethod)


def find_skins(game: object) -> Iterator[str]:
    """Yields each skin's name once, nearest first, for the Screens that belong to a game.

    Those are the Screens and Screen classes that it holds, that its own code mentions by name, and
    so on from them. No code is run and nothing is imported.
    """
    seen, waiting, names = {id(game): game}, deque[Any]([game]), set[str]()
    while waiting:
        thing = waiting.popleft()
        # By `type`, since `isinstance` would run a proxy's own code.
        if Screen in (thing if issubclass(type(thing), type) else type(thing)).__mro__:
            yield from sorted(new := thing.skins.keys() - names)
            names |= new
        for each in _references(thing):
            if id(each) not in seen:
                seen[id(each)] = each
                waiting.append(each)


def _references(thing: Any) -> Iterable[object]:
    kind = type(thing)
    if type(thing) is FunctionType:
        held = [*(thing.__closure__ or ()), thing.__defaults__, thing.__kwdefaults__]
        return [*held, *objects_named_in(thing)] if belongs_to_game(thing) else held
    if issubclass(kind, type):
        return [
            each for base in thing.__mro__ if belongs_to_game(base) for each in vars(base).values()
        ]
    if issubclass(kind, _CONTAINERS + _WRAPPERS) or package_of(kind) not in sys.stdlib_module_names:
        return [kind, *gc.get_referents(thing)]
    return ()
