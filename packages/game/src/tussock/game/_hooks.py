"""An App's hooks. A subclass overrides them, and plain functions attach to them by `app.on`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from tussock.draw import Canvas
from tussock.scenegraph import Gizmos
from tussock.scenegraph.backend import add_guesses
from tussock.values import Event, Key, MouseButton, PadAxis, PadButton, hook
from tussock.values.backend import check_hooks

from ._guesses import ADVICE, check_hook_names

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
    """The hooks of an App. One that is misspelt or mis-signed fails when its class is defined.

    An event's hook has the event's name and takes its fields.
    """

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_hook_names(cls)
        check_hooks(cls)

    @hook
    def needs_redraw(self) -> bool:
        """Returns False to skip this frame's draw, unless the window has lost its picture."""
        return True

    @app_hook
    def on_start(self) -> None:
        """Called once, when the window is open and before the first frame."""

    @app_hook
    def on_stop(self) -> None:
        """Called once when the game ends, for whatever reason, while the window is still open."""

    @app_hook
    def on_frame_begin(self) -> None:
        """Called once a frame, after its events and before its ticks."""

    @app_hook
    def on_update(self, dt: float) -> None:
        """Called once a tick, to advance the game by `dt` seconds.

        `dt` is always the same unless the pacing is variable.
        """

    @app_hook
    def on_draw(self, canvas: Canvas) -> None:
        """Called to draw the frame. In a Game, it draws over the nodes of the same band."""

    @app_hook
    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Called to push the debug view's shapes, in screen units. It must change nothing."""

    @app_hook
    def on_frame_end(self) -> None:
        """Called when the frame is drawn but not yet shown, so that `screenshot` gives it."""

    @app_hook
    def on_event(self, event: Event) -> None:
        """Called for every event, before its own hook. Positions are on the game's screen."""

    @app_hook
    def on_key_pressed(self, key: Key) -> None:
        """Called once for each press of a key. Repeats reach only `on_event`."""

    @app_hook
    def on_key_released(self, key: Key) -> None:
        """Called when a key goes up, and for each held key when the window loses focus."""

    @app_hook
    def on_mouse_moved(self, x: float, y: float) -> None:
        """Called when the pointer moves to this point of the game's screen."""

    @app_hook
    def on_mouse_pressed(self, button: MouseButton, x: float, y: float) -> None:
        """Called when a mouse button goes down at this point of the game's screen."""

    @app_hook
    def on_mouse_released(self, button: MouseButton, x: float, y: float) -> None:
        """Called when a mouse button goes up, and for each held one when focus is lost."""

    @app_hook
    def on_wheel_moved(self, dx: float, dy: float) -> None:
        """Called when the wheel turns by this many notches. Down and right are positive."""

    @app_hook
    def on_pad_connected(self, slot: int, name: str) -> None:
        """Called when a pad is plugged in, and for each that was there from the start."""

    @app_hook
    def on_pad_disconnected(self, slot: int) -> None:
        """Called when a pad is unplugged. Its buttons and axes are at rest already."""

    @app_hook
    def on_pad_pressed(self, slot: int, button: PadButton) -> None:
        """Called once for each press of a button on any pad, seated or not."""

    @app_hook
    def on_pad_released(self, slot: int, button: PadButton) -> None:
        """Called once for each release of a pad's button."""

    @app_hook
    def on_pad_moved(self, slot: int, axis: PadAxis, value: float) -> None:
        """Called when a stick or trigger moves. The value has no dead zone."""

    @app_hook
    def on_text_entered(self, text: str) -> None:
        """Called when text is typed, or committed by an input method."""

    @app_hook
    def on_text_edited(self, text: str, start: int, length: int) -> None:
        """Called with an input method's unfinished text, and the selection inside it."""

    @app_hook
    def on_file_dropped(self, path: str) -> None:
        """Called once for each file that is dropped on the window."""

    @app_hook
    def on_text_dropped(self, text: str) -> None:
        """Called when text is dropped on the window."""

    @app_hook
    def on_window_focused(self, focused: bool) -> None:
        """Called when the window gains or loses the keyboard."""

    @app_hook
    def on_mouse_focused(self, focused: bool) -> None:
        """Called when the pointer enters or leaves the window."""

    @app_hook
    def on_window_exposed(self) -> None:
        """Called when the window has lost its picture, which the next frame draws again."""

    @app_hook
    def on_window_moved(self, x: int, y: int) -> None:
        """Called when the window has moved to this place on the desktop."""

    @app_hook
    def on_window_resized(self, width: int, height: int) -> None:
        """Called with the game's `width` and `height` after the window or its scaling changes."""

    @app_hook
    def on_window_visible(self, visible: bool) -> None:
        """Called when the window is restored or minimised."""

    @app_hook
    def on_window_fullscreen(self, fullscreen: bool) -> None:
        """Called when the player switches `fullscreen` through the system, not the game."""


add_guesses(Hooks, ADVICE)
