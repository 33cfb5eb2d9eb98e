"""Script, a running `async def` function, and the bases of what it waits for."""

from __future__ import annotations

from collections.abc import Coroutine, Generator
from contextvars import ContextVar
from traceback import walk_tb
from types import CoroutineType
from typing import Any, Generic, TypeVar
from weakref import ref

from tussock.values import Signal, Speaker, TussockError

from .._players.player import without_rumble
from .._players.players import Players
from .skipping import fast_forward, without_sounds
from .waits import Join, ScriptCancelled, SignalWait, Wait

T = TypeVar("T")

MAX_INSTANT_AWAITS = 100_000
_ASYNCIO_ADVICE = (
    "A script is driven by the game's ticks, and cannot use asyncio. Use wait, until, all_of and "
    "first_of from tussock.scenegraph, and node.run_script in place of a task."
)

CURRENT: ContextVar[Script[Any] | None] = ContextVar("script", default=None)
"""The script whose code is executing. It is None between the steps of scripts."""


class Script(Generic[T]):
    """An `async def` function that a node is running, as `run_script` returns it.

    Awaiting it gives its result, or raises its exception or ScriptCancelled.
    """

    __slots__ = (
        "__weakref__", "_coroutine", "_error", "_is_executing", "_joins", "_late", "_outcome",
        "_parts", "_runner", "_skip", "_wait", "cancelled", "name", "result",
    )  # fmt: skip

    def __init__(self, coroutine: Coroutine[Any, Any, T], runner: Any) -> None:
        self.name: str = getattr(coroutine, "__qualname__", "script")
        """The name of its function."""
        self.result: T | None = None
        """What it returned, or None until then."""
        self.cancelled = False
        """Whether it was cancelled before it could return."""
        self._coroutine: Any = coroutine
        self._runner = runner
        self._wait: Wait | None = None
        self._outcome: tuple[Any, BaseException | None] | None = None, None
        """The value or the error that it goes on with, once its wait is over."""
        self._late = 0
        """How long ago its timer was due, which comes off the next one."""
        self._is_executing = False
        self._error: BaseException | None = None
        self._joins: dict[Join, None] | None = None
        self._parts: dict[int, ref[Any]] | None = None
        """The components and scripts that it has started, which a skip takes along."""
        self._skip: Any = None

    @property
    def done(self) -> bool:
        """Whether it has returned, raised or been cancelled."""
        return self._runner is None

    @property
    def skipping(self) -> bool:
        """Whether `skip` was called, and it has yet to reach its end."""
        return self._skip is not None and not self.done

    def cancel(self) -> None:
        """Raises ScriptCancelled at its `await`, so that `finally` runs. Twice is harmless.

        A script that cancels itself goes on as far as its next `await`.
        """
        if not (self.done or self.cancelled):
            self.cancelled = True
            if not self._is_executing:
                self._outcome = None, ScriptCancelled()
                self._run()

    def skip(self) -> None:
        """Runs it to its end at once, with the tweens, animations, walks and lines that it starts.

        It still stops for a choice, and for a signal or a condition that depends on anything else.
        """
        if not (self.done or self.skipping):
            self._skip = fast_forward(self)
            self._runner.note_skip(self)
            if CURRENT.get() is None:
                self._go_on_skipping()

    def __await__(self) -> Generator[Any, Any, T]:
        yield Join([self])
        return self.result  # type: ignore[return-value]

    def __repr__(self) -> str:
        return f"<Script {self.name}>"

    def _go_on_skipping(self) -> None:
        if self.skipping and self._runner.system and not self._skip.gi_running:
            skip, goes_on = self._skip, False
            try:
                find = self._runner.node.find_system
                with without_sounds(find(Speaker)), without_rumble(find(Players) or ()):
                    goes_on = next(skip, False)
            finally:
                if not goes_on:
                    self._skip = None

    def _adopt(self, part: object) -> None:
        parts = self._parts = {} if self._parts is None else self._parts
        parts.pop(id(part), None)
        parts[id(part)] = ref(part)
        if len(parts) >= 16 and len(parts).bit_count() == 1:
            for key in [key for key, link in parts.items() if link() is None]:
                del parts[key]

    def _wake(self, value: Any = None, error: BaseException | None = None) -> None:
        """Ends its wait. It goes on at once, or if its node is paused, when that resumes."""
        if self._set_outcome(value, error):
            self._run()

    def _set_outcome(self, value: Any, error: BaseException | None) -> bool:
        """Returns whether the caller should run it now."""
        self._outcome = value, error
        if wait := self._wait:
            wait.end()
        return not self._is_executing and self._runner.system is not None

    def _run(self) -> None:
        """Runs it and then those that awaited it, in a loop, so that a chain may be long."""
        due: list[Script[Any]] = [self]
        errors: list[BaseException] = []
        for script in due:
            if script._outcome is None or script._is_executing or script.done:
                continue
            script._step()
            if script.done:
                joins, script._joins = script._joins or (), None
                due += [join.script for join in joins if join.note_end(script)]
                if script._error and not joins:
                    errors.append(script._error)
        if errors:
            raise errors[0]

    def _step(self) -> None:
        token, self._is_executing = CURRENT.set(self), True
        try:
            self._execute()
            return
        except StopIteration as stop:
            self.result = None if self.cancelled else stop.value
        except ScriptCancelled as stop:
            # Its traceback and the frame that threw it would be a cycle that holds the node.
            self.cancelled, stop.__traceback__ = True, None
        except BaseException as error:
            self._error = _explained(error)
        finally:
            self._is_executing = False
            CURRENT.reset(token)
        self._runner.forget(self)
        self._runner = self._coroutine = self._outcome = self._skip = None

    def _execute(self) -> None:
        """Runs the function until it has to wait."""
        coroutine, instant, was_thrown = self._coroutine, 0, self.cancelled
        while self._outcome is not None:
            value, error = self._outcome
            if self._wait:
                self._wait.end()
            self._outcome = None
            wait = coroutine.send(value) if error is None else coroutine.throw(error)
            if isinstance(wait, Signal):
                wait = SignalWait(wait)
            if self.cancelled and not was_thrown:
                self._outcome, was_thrown = (None, ScriptCancelled()), True
            elif self.cancelled:
                self._fail(coroutine, "A script that was cancelled cannot await anything more.")
            elif not isinstance(wait, Wait):
                self._fail(coroutine, _ASYNCIO_ADVICE)
            elif (instant := instant + wait.resets_time) > MAX_INSTANT_AWAITS:
                self._fail(coroutine, "This loop only awaits what is over. Add `await wait()`.")
            else:
                if wait.resets_time:
                    self._late = 0
                self._wait, wait.script = wait, self
                try:
                    wait.begin()
                except Exception as failure:
                    self._outcome = None, failure

    def _fail(self, coroutine: Any, problem: str) -> None:
        """Raises an error at the script's own line, and ends the script even if it catches that."""
        error = TussockError(problem)
        coroutine.throw(error)
        coroutine.close()
        raise error


def adopt(part: object) -> None:
    """Notes that the script that is executing, if any, has started a component or a script."""
    if script := CURRENT.get():
        script._adopt(part)


def check_coroutine(coroutine: object) -> None:
    """Raises TypeError unless this is the fresh result of calling an `async def` function."""
    if isinstance(coroutine, CoroutineType):
        if coroutine.cr_suspended or coroutine.cr_running or coroutine.cr_frame is None:
            raise TypeError(f"{coroutine.__qualname__}() has started already. Call it again.")
    elif not isinstance(coroutine, Coroutine):
        name = getattr(coroutine, "__name__", "intro")
        raise TypeError(
            f"run_script takes a call of an `async def` function, as in run_script({name}()), "
            f"not {coroutine!r}."
        )


def _explained(error: BaseException) -> BaseException:
    """Replaces asyncio's complaint that it has no loop."""
    if type(error) is RuntimeError and "event loop" in str(error):
        modules = [frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__)]
        if "no running" in str(error) or modules[-1].startswith("asyncio"):
            return TussockError(_ASYNCIO_ADVICE).with_traceback(error.__traceback__)
    return error
