"""StateMachine, which runs one of a node's named states in each tick."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from inspect import isawaitable, iscoroutinefunction
from types import MethodType
from typing import Any, NamedTuple
from weakref import WeakMethod

from tussock.values import Signal, TussockError, UnknownNameError, WeakListener

from ..._gizmos import Gizmos
from ..._scripts.script import Script
from ..._tree.component import Component
from ..._tree.node import NotFoundError
from ..nodes.animated_sprite import AnimatedSprite
from .sprite_driver import find_sprite

MAX_CHAINED_CHANGES = 100

Update = Callable[[float], "str | None"] | Callable[[], Awaitable["str | None"]]


class _State(NamedTuple):
    update: Callable[..., Any] | None
    enter: Callable[..., Any] | None
    exit: Callable[..., Any] | None
    animation: str | None
    is_script: bool


class StateMachine(Component):
    """A component that is in one named state at a time, starting with the first that it is given.

    A state is a function that takes `dt` in each tick, and returns the next state's name or None
    to stay. Entering a state plays the animation of the same name, if the node's sprite has one.

    An `async def` state takes no argument. It runs as a script that is cancelled on leaving the
    state, and its result is the next state.
    """

    def __init__(self, sprite: AnimatedSprite | None = None, /, **states: Update | None) -> None:
        self.changed: Signal[str | None, str] = Signal()
        """Emits the old state's name, which at the start is None, and then the new one's."""
        self.previous: str | None = None
        """The name of the state before this one."""
        self.time = 0.0
        """The seconds since this state was entered."""
        self._states: dict[str, _State] = {}
        self._name: str | None = None
        self._requests: list[str] = []
        """The changes that are under way, and those that their listeners have asked for."""
        self._sprite, self._needs_animation = sprite, False
        self._script: Script[None] | None = None
        self._needs_script, self._entry_count = False, 0
        for name, update in states.items():
            self.add(name, update)

    @property
    def state(self) -> str | None:
        """The current state's name. It is None only while there are no states."""
        return self._name or next(iter(self._states), None)

    def add(
        self,
        name: str,
        update: Update | None = None,
        *,
        enter: Callable[[], object] | None = None,
        exit: Callable[[], object] | None = None,
        animation: str | None = None,
    ) -> None:
        """Adds a state, with functions to call on entering and leaving it, and its animation."""
        if name in self._states:
            raise ValueError(f"There is a state named {name!r} already.")
        if iscoroutinefunction(enter) or iscoroutinefunction(exit):
            raise TypeError("enter and exit are plain functions. The state itself may be async.")
        is_script = iscoroutinefunction(update)
        self._states[name] = _State(_held(update), _held(enter), _held(exit), animation, is_script)

    def go(self, name: str, *, restart: bool = False) -> None:
        """Changes state at once. The current state is entered again only on `restart`."""
        if name not in self._states:
            raise UnknownNameError("state", name, self._states)
        if name == (self._requests[-1] if self._requests else self._name) and not restart:
            return
        self._requests.append(name)
        if len(self._requests) > 1:
            return
        try:
            for count, wanted in enumerate(self._requests):
                if count > MAX_CHAINED_CHANGES:
                    names = ", ".join(self._requests[-4:])
                    raise TussockError(f"These states enter one another without end: {names}.")
                self._change(wanted)
        finally:
            self._requests = []

    def on_update(self, dt: float) -> None:
        if self._name is None and self._states:
            self.go(next(iter(self._states)))
        if (name := self._name) is not None:
            self.time += dt
            if self._needs_animation:
                self._animate(name)
            update, _, _, _, is_script = self._states[name]
            if is_script:
                self._start_script()
            elif update and (following := update(dt)) is not None and not _is_play(following):
                self.go(following)

    def on_detach(self) -> None:
        if self._script and (self._script.cancelled or not self._script.done):
            self._needs_script = True
            self._script.cancel()

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Shows the state, its time and the one before on the `states` channel."""
        if gizmos.on("states") and self.state:
            before = f" (from {self.previous})" if self.previous else ""
            gizmos.label("states", "note", f"{self.state} {self.time:.1f} s{before}", 0, 0)

    def _change(self, name: str) -> None:
        old, state = self._name, self._states[name]
        script, self._script, self._needs_script = self._script, None, state.is_script
        self._entry_count += 1
        if script:
            script.cancel()
        if old is not None and (leave := self._states[old].exit):
            leave()
        self.previous, self._name, self.time = old, name, 0.0
        self.stay_awake()
        self._needs_animation = True
        self._animate(name)
        if state.enter:
            state.enter()
        self.changed.emit(old, name)
        if self._requests[-1] == name:
            self._start_script()

    def _start_script(self) -> None:
        if self._needs_script and self._name and self.has_node and not self.signals_muted:
            self._needs_script, entry = False, self._entry_count
            script = self.node.run_script(self._play(self._states[self._name].update, entry))
            if entry == self._entry_count:
                self._script = script
            else:
                script.cancel()

    async def _play(self, state: Any, entry: int) -> None:
        following = await state()
        if following is not None and entry == self._entry_count and not self._needs_script:
            self._script = None
            self.go(following, restart=True)

    def _animate(self, name: str) -> None:
        """Plays a state's animation, or leaves that to the next update if no sheet is loaded."""
        if not self.has_node:
            return
        animation = self._states[name].animation
        try:
            sprite = find_sprite(self, AnimatedSprite, self._sprite)
        except NotFoundError:
            if animation:
                raise
        else:
            if sprite.image is None:
                return
            if animation or name in sprite.sheet.animations:
                sprite.play(animation or name, restart=True)
        self._needs_animation = False


def _is_play(result: object) -> bool:
    """Whether a state gave what `sprite.play` returns, as a lambda that only plays does."""
    return isawaitable(result) and not hasattr(result, "send")


def _held(function: Callable[..., Any] | None) -> Callable[..., Any] | None:
    """Holds a node's own method weakly, as a signal does, so that there is no reference cycle."""
    if not (function is None or callable(function)):
        raise TypeError(f"A state takes the function to call, not {function!r}.")
    if isinstance(function, MethodType) and isinstance(function.__self__, WeakListener):
        return _WeakCall(function)
    return function


class _WeakCall(WeakMethod[Any]):
    def __call__(self, *arguments: Any) -> Any:
        method = super().__call__()
        return None if method is None else method(*arguments)
