"""An App's hooks. A subclass overrides them, and plain functions attach to them by `app.on`."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from tussock.draw import Canvas
from tussock.values import Event, Key, MouseButton, PadAxis, PadButton, hook
from tussock.values.backend import check_hooks

Method = TypeVar("Method", bound=Callable[..., None])


def app_hook(method: Method) -> Method:
    """Declares a hook that refuses to decorate: `@app.on_update` would silently attach nothing."""

    @wraps(method)
    def guarded(self: object, *arguments: object, **keywords: object) -> None:
        if arguments and callable(arguments[0]):
            name = method.__name__
            raise TypeError(f"{name} is a method. To attach a function, write @app.on.{name[3:]}.")
        method(self, *arguments, **keywords)

    return hook(cast(Method, guarded))


class Hooks:
    """A misspelt or mis-signed one fails when its class is defined.

    An event's hook has the event's name and takes its fields.
    """

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_hooks(cls)
        for name in ("update", "draw"):
            if inspect.isfunction(vars(cls).get(name)):
                raise TypeError(f"The engine never calls {cls.__name__}.{name}. Name it on_{name}.")

    @hook
    def needs_redraw(self) -> bool:
        """False skips this frame's draw, unless the window has lost its picture."""
        return True

    @app_hook
    def on_start(self) -> None:
        """The window is open, and the first frame is next."""

    @app_hook
    def on_stop(self) -> None:
        """The loop has ended, for whatever reason, and the window is still open."""

    @app_hook
    def on_frame_begin(self) -> None:
        """Once a frame, after its events and before its ticks."""

    @app_hook
    def on_update(self, dt: float) -> None:
        """One tick, of `dt` seconds. That is always the same unless the pacing is variable."""

    @app_hook
    def on_draw(self, canvas: Canvas) -> None:
        """Draws the frame. In a Game, over the nodes of the same band."""

    @app_hook
    def on_frame_end(self) -> None:
        """The frame is drawn but not yet shown, and `screenshot` gives it."""

    @app_hook
    def on_event(self, event: Event) -> None:
        """Every event, before its own hook. Mouse positions are on the game's screen."""

    @app_hook
    def on_key_pressed(self, key: Key) -> None:
        """Once for each press: repeats reach only `on_event`."""

    @app_hook
    def on_key_released(self, key: Key) -> None:
        """Also called for keys that are held when the window loses focus."""

    @app_hook
    def on_mouse_moved(self, x: float, y: float) -> None:
        """To this point of the game's screen."""

    @app_hook
    def on_mouse_pressed(self, button: MouseButton, x: float, y: float) -> None:
        """At this point of the game's screen."""

    @app_hook
    def on_mouse_released(self, button: MouseButton, x: float, y: float) -> None:
        """Also called for buttons that are held when the window loses focus."""

    @app_hook
    def on_wheel_moved(self, dx: float, dy: float) -> None:
        """In notches. Down and right are positive."""

    @app_hook
    def on_pad_connected(self, slot: int, name: str) -> None:
        """A pad was plugged in, or was there from the start."""

    @app_hook
    def on_pad_disconnected(self, slot: int) -> None:
        """A pad was unplugged. Its buttons and axes are at rest already."""

    @app_hook
    def on_pad_pressed(self, slot: int, button: PadButton) -> None:
        """Once for each press, on any pad, seated or not."""

    @app_hook
    def on_pad_released(self, slot: int, button: PadButton) -> None:
        """Once for each release."""

    @app_hook
    def on_pad_moved(self, slot: int, axis: PadAxis, value: float) -> None:
        """A stick or trigger moved. The value has no dead zone."""

    @app_hook
    def on_text_entered(self, text: str) -> None:
        """Text was typed, or committed by an input method."""

    @app_hook
    def on_text_edited(self, text: str, start: int, length: int) -> None:
        """An input method's unfinished text, with the selection inside it."""

    @app_hook
    def on_file_dropped(self, path: str) -> None:
        """Once for each file that is dropped on the window."""

    @app_hook
    def on_text_dropped(self, text: str) -> None:
        """Text was dropped on the window."""

    @app_hook
    def on_window_focused(self, focused: bool) -> None:
        """The window gained or lost the keyboard."""

    @app_hook
    def on_mouse_focused(self, focused: bool) -> None:
        """The pointer entered or left the window."""

    @app_hook
    def on_window_exposed(self) -> None:
        """The window lost its picture, which the next frame draws again."""

    @app_hook
    def on_window_moved(self, x: int, y: int) -> None:
        """To this place on the desktop."""

    @app_hook
    def on_window_resized(self, width: int, height: int) -> None:
        """The window, or the game's screen, changed size. These are `width` and `height` now."""

    @app_hook
    def on_window_visible(self, visible: bool) -> None:
        """The window was restored or minimised."""

    @app_hook
    def on_window_fullscreen(self, fullscreen: bool) -> None:
        """The player switched `fullscreen` through the system, not through the game."""
