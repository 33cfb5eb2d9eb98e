"""`app.on`: attaches plain functions to an App's hooks."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, TypeVarTuple

from tussock.draw import Canvas
from tussock.scenegraph import Gizmos
from tussock.values import Event, Key, MouseButton, PadAxis, PadButton, nearest_name

from ._hooks import Hooks

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Decorator(Generic[*Arguments]):
    """A decorator that attaches functions to one hook. They run after its method, in order."""

    def __init__(self, name: str, declared: Callable[..., None]) -> None:
        self._name, self._declared = name, declared
        self._method = f"on_{name}"
        self._empty: object = vars(Hooks).get(self._method)
        """The declaration, if it has no body and so need not be called."""
        # Replaced rather than changed, so a function may attach or remove one while it runs.
        self.functions: tuple[Callable[..., object], ...] = ()
        """The attached functions, in the order attached."""

    def __call__(
        self, function: Callable[[*Arguments], Result], /
    ) -> Callable[[*Arguments], Result]:
        """Attaches a function, unless it is attached already, and returns it unchanged."""
        self._check(function)
        if function not in self.functions:
            self.functions += (function,)
        return function

    def remove(self, function: Callable[[*Arguments], object]) -> None:
        """Detaches a function. It does nothing if the function is not attached."""
        self.functions = tuple(each for each in self.functions if each != function)

    def _check(self, function: Any) -> None:
        where = f"@app.on.{self._name}"
        if not callable(function):
            raise TypeError(f"{where} takes a function, not {function!r}.")
        names = list(inspect.signature(self._declared).parameters)[1:]
        title = getattr(function, "__name__", "")
        wanted = f"def {title if title.isidentifier() else self._name}({', '.join(names)})"
        if (
            inspect.iscoroutinefunction(function)
            or inspect.isgeneratorfunction(function)
            or inspect.isasyncgenfunction(function)
        ):
            raise TypeError(f"{where} would never run this: write `{wanted}`, no async or yield.")
        try:
            signature = inspect.signature(function, follow_wrapped=False)
        except ValueError:  # Some built-ins, such as print, do not say what they take.
            return
        try:
            taken = list(signature.bind(*names).arguments)
        except TypeError:
            raise TypeError(f"{where} gives other arguments. Write `{wanted}`.") from None
        if taken != names and sorted(taken) == sorted(names):
            raise TypeError(f"{where} gives its arguments in another order. Write `{wanted}`.")


class Decorators:
    """The type of `app.on`: a Decorator for each hook, named without the `on_`.

    `@app.on.update` is to a function what `on_update` is to a subclass.
    """

    start: Decorator[()]
    stop: Decorator[()]
    frame_begin: Decorator[()]
    update: Decorator[float]
    draw: Decorator[Canvas]
    debug_draw: Decorator[Gizmos]
    frame_end: Decorator[()]
    event: Decorator[Event]
    key_pressed: Decorator[Key]
    key_released: Decorator[Key]
    mouse_moved: Decorator[float, float]
    mouse_pressed: Decorator[MouseButton, float, float]
    mouse_released: Decorator[MouseButton, float, float]
    wheel_moved: Decorator[float, float]
    pad_connected: Decorator[int, str]
    pad_disconnected: Decorator[int]
    pad_pressed: Decorator[int, PadButton]
    pad_released: Decorator[int, PadButton]
    pad_moved: Decorator[int, PadAxis, float]
    text_entered: Decorator[str]
    text_edited: Decorator[str, int, int]
    file_dropped: Decorator[str]
    text_dropped: Decorator[str]
    window_focused: Decorator[bool]
    mouse_focused: Decorator[bool]
    window_exposed: Decorator[()]
    window_moved: Decorator[int, int]
    window_resized: Decorator[int, int]
    window_visible: Decorator[bool]
    window_fullscreen: Decorator[bool]
    close_requested: Decorator[()]

    def __init__(self, hooks: type) -> None:
        for name in Decorators.__annotations__:
            vars(self)[name] = Decorator(name, getattr(hooks, f"on_{name}"))

    # Hidden, so that a type checker too refuses a misspelt name.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            nearest = nearest_name(name.removeprefix("on_"), vars(self))
            guess = f" Did you mean app.on.{nearest}?" if nearest else ""
            raise AttributeError(
                f"app.on has no hook {name!r}.{guess} The hooks are {', '.join(vars(self))}."
            )

        def __setattr__(self, name, value):
            raise AttributeError(f"A function is attached, not assigned: app.on.{name}(function).")

        def __call__(self, *arguments):
            raise TypeError("Name the hook after a dot, as in @app.on.update.")


class HookCaller:
    """Calls an app's hooks: the method, and then the functions that are attached."""

    def __init__(self, app: Hooks, declared_by: type) -> None:
        self.app, self.decorators = app, Decorators(declared_by)
        self._by_name: dict[str, Decorator[*tuple[Any, ...]]] = vars(self.decorators)

    def call(self, name: str, *arguments: object) -> None:
        attached = self._by_name[name]
        method = getattr(self.app, attached._method)
        if getattr(method, "__func__", method) is not attached._empty:
            method(*arguments)
        for function in attached.functions:
            function(*arguments)

    def functions_of(self, name: str) -> tuple[Callable[..., object], ...]:
        """Returns all that `call` would call, in order."""
        attached = self._by_name[name]
        method = getattr(self.app, attached._method)
        is_empty = getattr(method, "__func__", method) is attached._empty
        return attached.functions if is_empty else (method, *attached.functions)

    def is_used(self, name: str) -> bool:
        return bool(self.functions_of(name))
