"""Finds the skins of one game's Screens, those that it has yet to make included."""

from __future__ import annotations

import gc
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from .screen import Screen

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
        return [*held, *_mentioned(thing)] if _is_games(thing) else held
    if issubclass(kind, type):
        return [each for base in thing.__mro__ if _is_games(base) for each in vars(base).values()]
    if issubclass(kind, _CONTAINERS + _WRAPPERS) or _package(kind) not in sys.stdlib_module_names:
        return [kind, *gc.get_referents(thing)]
    return ()


def _mentioned(function: FunctionType) -> list[object]:
    """The globals that its code names, and what it names in the modules that it names."""
    codes, names = [function.__code__], set[str]()
    for code in codes:
        names.update(code.co_names)
        codes += (each for each in code.co_consts if isinstance(each, CodeType))
    # An import inside a function leaves only the module's name, perhaps a relative one.
    package = function.__globals__.get("__package__")
    imported = (sys.modules.get(full) for name in names for full in (name, f"{package}.{name}"))
    found: list[object] = [each for each in imported if each is not None]
    found += (function.__globals__[name] for name in names & function.__globals__.keys())
    opened: set[int] = set()
    for each in found:
        if type(each) is ModuleType and id(each) not in opened:
            opened.add(id(each))
            found += (vars(each)[name] for name in names & vars(each).keys())
    return found


def _package(thing: type | FunctionType) -> str:
    return str(thing.__module__).partition(".")[0]


def _is_games(thing: type | FunctionType) -> bool:
    return _package(thing) != "tussock" and _package(thing) not in sys.stdlib_module_names
