"""What a script awaits to let time pass, to watch a condition, and to do several things at once."""

from __future__ import annotations

import math
from collections.abc import Awaitable, Callable, Coroutine
from inspect import isawaitable, iscoroutine, iscoroutinefunction
from typing import Any, TypeVar

from tussock.values import Signal, TussockError

from .script import CURRENT, Script
from .waits import ConditionWait, Join, TickWait, TimeWait

T = TypeVar("T")

MIN_SECONDS, MAX_SECONDS = 1e-6, 1e12


def wait(seconds: float = 0.0) -> Coroutine[Any, Any, float]:
    """Waits for seconds of the script's node's time, or with none for the next tick.

    It gives the seconds waited, which for the next tick is its `dt`. Waits in a row do not drift:
    what one overshoots comes off the next.
    """
    if not seconds >= 0:
        raise ValueError(f"wait takes seconds from 0 up, not {seconds}.")
    return _named("wait", _wait(float(seconds)))


def until(condition: Callable[[], T | None]) -> Coroutine[Any, Any, T]:
    """Waits for a function to return something true, and gives that.

    It is asked at once, and then at the end of each tick. It does not keep a sleeping loop awake.
    """
    if not callable(condition) or iscoroutinefunction(condition):
        raise TypeError(f"until takes a plain function, such as a lambda, not {condition!r}.")
    return _named("until", _result_of(ConditionWait(condition)))


async def all_of(*things: Awaitable[Any]) -> list[Any]:
    """Waits for several things at once, and gives their results in the same order."""
    return [script.result for script in (await _together(things, False))[0]] if things else []


async def first_of(*things: Awaitable[Any]) -> tuple[int, Any]:
    """Waits for the first of several things, and gives its index and its result.

    The other calls of `async def` functions are cancelled. A tween or a Script goes on.
    """
    if not things:
        raise ValueError("first_of needs something to wait for.")
    scripts, first = await _together(things, True)
    return scripts.index(first), first.result


async def _together(
    things: tuple[Awaitable[Any], ...], takes_first: bool
) -> tuple[list[Script[Any]], Script[Any]]:
    """Runs each as a script on the same node, and returns those and the one that ended the wait."""
    parent, scripts = CURRENT.get(), list[Script[Any]]()
    try:
        if parent is None:
            raise TussockError("all_of and first_of work in a script: use node.run_script.")
        for each in things:
            if not isawaitable(each):
                raise TypeError(f"A script cannot wait for {each!r}.")
        parts = parent._parts = {} if parent._parts is None else parent._parts
        late = parent._late
        for each in things:
            script = Script(each if iscoroutine(each) else _result_of(each), parent._runner)
            script._parts, script._late = parts, late
            scripts.append(script)
            parent._runner.start(script)
            if takes_first and script.done and not script.cancelled:
                break
        last: Script[Any] = await Join(scripts, takes_first)
        parent._late = last._late
        return scripts, last
    finally:
        for each in things[len(scripts) :]:
            if iscoroutine(each):
                each.close()
        # Otherwise the collector is closing the scripts of a game that was never stopped.
        if parent and parent._is_executing:
            _cancel_all(scripts)


def _cancel_all(scripts: list[Script[Any]]) -> None:
    errors = []
    for script in scripts:
        try:
            script.cancel()
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]


async def _wait(seconds: float) -> float:
    if seconds < MIN_SECONDS:
        dt: float = await TickWait()
        return dt
    await (Signal[()]() if seconds == math.inf else TimeWait(min(seconds, MAX_SECONDS)))
    return seconds


async def _result_of(thing: Awaitable[T]) -> T:
    return await thing


def _named(name: str, coroutine: Coroutine[Any, Any, T]) -> Coroutine[Any, Any, T]:
    """Names a coroutine, for the error that says that it was never awaited."""
    coroutine.__qualname__ = name  # type: ignore[attr-defined]
    return coroutine
