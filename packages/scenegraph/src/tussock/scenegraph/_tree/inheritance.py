"""Keeps an engine class's own hooks running in a game's subclass that overrides them.

An override that calls the inherited hook decides when that runs. Any other is combined with it.
"""

import dis
import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import partial, wraps
from itertools import pairwise
from types import CodeType
from typing import Any, TypeAlias

Hook: TypeAlias = Callable[..., Any]


def keep_engine_hooks(cls: type, replaceable: Iterable[str]) -> None:
    """Combines each override that would hide an engine's hook, but the `replaceable`, with it."""
    if _is_engine(cls):
        return
    names = {name for base in cls.__mro__ for name in vars(base) if name.startswith("on_")}
    for name in sorted(names.difference(replaceable)):
        owners = [base for base in cls.__mro__ if name in vars(base)]
        at = next((at for at, base in enumerate(owners) if _is_engine(base)), 0)
        engine, own = vars(owners[at])[name], vars(owners[0])[name]
        if not (at and inspect.isfunction(engine) and inspect.isfunction(own)):
            continue
        if not hasattr(engine, "__hook__") and _hides(owners[:at], name):
            setattr(cls, name, _combine(name, engine, own))


def _is_engine(cls: type) -> bool:
    return cls.__module__.startswith("tussock.")


def _hides(overriders: list[type], name: str) -> bool:
    """Whether a call of the hook stops in one of these classes, short of the engine's."""
    for base in overriders:
        if getattr(vars(base)[name], "_runs_engine_hook", False):
            return False
        if not _calls_inherited(base, name):
            return True
    return False


def _calls_inherited(cls: type, name: str) -> bool:
    """Whether any method of the class has `super().name` or `Base.name` in it."""
    bases = [base.__name__ for base in cls.__mro__]
    methods = [inspect.unwrap(each) for each in vars(cls).values() if inspect.isfunction(each)]
    codes = [each for method in methods for each in _nested(getattr(method, "__code__", None))]
    return any(
        # Python 3.11 has no LOAD_SUPER_ATTR: there the name follows the call of `super`.
        load.opname == "LOAD_SUPER_ATTR" or owner.opname == "CALL" or owner.argval in bases
        for code in codes
        if name in code.co_names
        for owner, load in pairwise(
            each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"
        )
        if load.opcode in dis.hasname and load.argval == name
    )


def _nested(code: object) -> Iterator[CodeType]:
    if isinstance(code, CodeType):
        yield code
        for constant in code.co_consts:
            yield from _nested(constant)


def _combine(name: str, engine: Hook, own: Hook) -> Hook:
    def engine_then_own(self: Any, *arguments: Any) -> Any:
        node = getattr(self, "_component_node", None)
        engine(self, *arguments)
        # A component that has just removed itself, as a Tweener does, gets no more hooks.
        return own(self, *arguments) if getattr(self, "_component_node", None) is node else None

    def own_or_engine(self: Any, *arguments: Any) -> Any:
        return own(self, *arguments) or engine(self, *arguments)

    def engine_inside_own(self: Any, canvas: Any, view: Any, draw: Any) -> None:
        own(self, canvas, view, partial(engine, self, draw=draw))

    takes_input = engine.__annotations__.get("return") in (bool, "bool")
    combined: Hook = own_or_engine if takes_input else engine_then_own
    combined = wraps(own)(engine_inside_own if name == "on_draw_children" else combined)
    vars(combined)["_runs_engine_hook"] = True
    return combined
