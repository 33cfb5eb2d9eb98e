"""Keeps an engine class's own hooks running in a game's subclass that overrides them.

An override that calls the inherited hook decides when that runs. Any other is combined with it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial, wraps
from inspect import isfunction
from types import FunctionType
from typing import Any, TypeAlias

from .._code_references import names_in, objects_named_in

Hook: TypeAlias = Callable[..., Any]


def keep_engine_hooks(cls: type, replaceable: Iterable[str]) -> None:
    """Combines each override that would hide an engine's hook, but the `replaceable`, with it."""
    if _is_engine(cls):
        return
    names = {name for base in cls.__mro__ for name in vars(base) if name.startswith("on_")}
    for name in sorted(names.difference(replaceable)):
        found = (vars(base).get(name) for base in cls.__mro__ if _is_engine(base))
        engines = [each for each in found if isfunction(each) and not hasattr(each, "__hook__")]
        own = _first(cls.__mro__, name)
        if engines and isfunction(own) and _reachable(cls, name, own).isdisjoint(engines):
            setattr(cls, name, _combine(name, engines[0], own))


def _is_engine(cls: type) -> bool:
    return cls.__module__.startswith("tussock.")


def _first(classes: Iterable[type], name: str) -> object:
    return next((vars(each)[name] for each in classes if name in vars(each)), None)


def _reachable(cls: type, name: str, hook: FunctionType) -> set[FunctionType]:
    """The functions that a call of the hook may lead to, as far as their code tells."""
    reached, waiting = {hook}, [hook]
    while waiting:
        new = {each for each in _callees(cls, name, waiting.pop()) if isfunction(each)} - reached
        reached |= new
        waiting += new
    return reached


def _callees(cls: type, name: str, function: FunctionType) -> Iterator[object]:
    """What a decorator wraps, the helpers and methods that it names, and inherited hooks."""
    closure: dict[str, Any] = {}
    for variable, cell in zip(
        function.__code__.co_freevars, function.__closure__ or (), strict=True
    ):
        with suppress(ValueError):  # The variable has no value yet.
            closure[variable] = cell.cell_contents
    yield from closure.values()
    if function.__globals__.get("__name__", "").startswith("tussock."):
        return
    names, named, bases = names_in(function), objects_named_in(function), cls.__mro__
    yield from named
    yield from (vars(b).get(each) for b in bases if not _is_engine(b) for each in names - {name})
    if name in names or name in function.__code__.co_consts:
        for at, base in enumerate(bases):
            if base is closure.get("__class__") and "super" in names:
                yield _first(bases[at + 1 :], name)
            elif any(base is each for each in (*named, *closure.values())):
                yield _first(base.__mro__, name)


def _combine(name: str, engine: Hook, own: Hook) -> Hook:
    def engine_then_own(self: Any, *arguments: Any, **keywords: Any) -> Any:
        node = getattr(self, "node_ref", None)
        engine(self, *arguments, **keywords)
        # A component that has just removed itself, as a Tweener does, gets no more hooks.
        is_still_on = getattr(self, "node_ref", None) is node
        return own(self, *arguments, **keywords) if is_still_on else None

    def own_or_engine(self: Any, *arguments: Any, **keywords: Any) -> Any:
        return own(self, *arguments, **keywords) or engine(self, *arguments, **keywords)

    def engine_inside_own(self: Any, canvas: Any, view: Any, draw: Any) -> None:
        own(self, canvas, view, partial(engine, self, draw=draw))

    takes_input = engine.__annotations__.get("return") in (bool, "bool")
    combined: Hook = own_or_engine if takes_input else engine_then_own
    return wraps(own)(engine_inside_own if name == "on_draw_children" else combined)
