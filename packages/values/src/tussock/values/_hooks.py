"""Hooks: `on_*` methods that the engine calls, checked when a class is defined."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from tussock.data import nearest_name

Method = TypeVar("Method", bound=Callable[..., Any])


def hook(method: Method) -> Method:
    """Declares a new `on_*` hook, which subclasses may then override."""
    method.__hook__ = True  # type: ignore[attr-defined]
    return method


def overrides(cls: type, name: str) -> bool:
    """Whether `cls` has a hook of this name that is not the bare declaration."""
    method = getattr(cls, name, None)
    return method is not None and not hasattr(method, "__hook__")


def check_hooks(cls: type) -> None:
    """Raises TypeError if `cls` misspells or mis-signs a hook, or replaces a `@final` method.

    Call it from `__init_subclass__`. Methods that come from mixins are checked too.
    """
    hooks: dict[str, Callable[..., Any]] = {}
    finals: dict[str, object] = {}
    members: dict[str, object] = {}
    for base in reversed(cls.__mro__):
        for name, member in vars(base).items():
            members[name] = member
            if inspect.isfunction(member):
                if hasattr(member, "__hook__"):
                    hooks[name] = member
                elif hasattr(member, "__final__"):
                    finals.setdefault(name, member)
    squashed_hooks = set(map(_squashed, hooks))
    for name, member in members.items():
        where = f"{cls.__name__}.{name}"
        if name in finals and member is not finals[name]:
            fix = f"Override on_{name} instead" if f"on_{name}" in hooks else "Choose another name"
            raise TypeError(f"{where} replaces a method that the engine relies on. {fix}.")
        if not inspect.isfunction(member):
            continue
        if name in hooks:
            _check_signature(where, member, hooks[name])
        elif name.startswith("on_") or _squashed(name) in squashed_hooks:
            nearest = nearest_name(name, hooks)
            guess = f" Did you mean {nearest}?" if nearest else ""
            raise TypeError(
                f"{where} is not a hook, so the engine would never call it.{guess} "
                f"The hooks are {', '.join(hooks)}. Name a method of your own _{name}."
            )


def _squashed(name: str) -> str:
    return name if name.startswith("_") else name.replace("_", "").lower()


def _check_signature(where: str, method: Callable[..., Any], declared: Callable[..., Any]) -> None:
    if method is declared:
        return
    names = list(inspect.signature(declared).parameters)
    wanted = f"def {declared.__name__}({', '.join(names)})"
    if inspect.iscoroutinefunction(method) or inspect.isgeneratorfunction(method):
        raise TypeError(
            f"{where} would never run: write a plain `{wanted}`, no async or yield. "
            "To wait for something, start a script from it with node.run_script."
        )
    try:
        inspect.signature(method, follow_wrapped=False).bind(*names)
    except TypeError:
        raise TypeError(f"{where} takes the wrong arguments. Write `{wanted}`.") from None
