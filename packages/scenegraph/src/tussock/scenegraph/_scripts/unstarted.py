"""Turns Python's warning about a coroutine that was never awaited into an error in a game."""

from __future__ import annotations

import gc
import sys
import warnings
from collections.abc import Callable
from functools import partial
from traceback import walk_stack
from typing import Any

from tussock.values import TussockError

from .script import CURRENT

_HOOK = "_warn_unawaited_coroutine"


def watch_for_unstarted(find_queue: Callable[[Any], list[Any] | None]) -> None:
    """Has a coroutine that is dropped unstarted raise in the sweep of the game that dropped it.

    `find_queue` gives the deferred calls of the game that a stack frame is running, or None.
    Python calls its hook from a finalizer, which cannot raise. Outside a game it still warns.
    """
    original = getattr(warnings, _HOOK, None)
    if original and getattr(original, "func", None) is not _report:
        setattr(warnings, _HOOK, partial(_report, original, find_queue))


def _report(
    original: Callable[[Any], None], find_queue: Callable[[Any], list[Any] | None], coroutine: Any
) -> None:
    if (script := CURRENT.get()) and script.cancelled:
        return  # One that is cancelled before it starts drops the calls that it was given.
    # The cycle collector, which marks what it finalizes, runs at no set time and on anyone's data.
    caller = None if gc.is_finalized(coroutine) else sys._getframe().f_back
    for frame, _ in walk_stack(caller) if caller else ():
        if caller and (queue := find_queue(frame)) is not None:
            name, code = coroutine.__qualname__, caller.f_code
            place = f"{code.co_filename}, line {caller.f_lineno}"
            if caller.f_globals.get("__name__", "").startswith("tussock."):
                place = f"{coroutine.cr_code.co_filename}, line {coroutine.cr_code.co_firstlineno}"
            message = (
                f"{place}: {name}() was called but never started. In a script, write `await` "
                "before it. Anywhere else, give it to node.run_script."
            )
            queue.append(partial(_raise, message))
            return
    original(coroutine)


def _raise(message: str) -> None:
    raise TussockError(message)
