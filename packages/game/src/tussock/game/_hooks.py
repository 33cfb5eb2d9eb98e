"""The hooks that an App's subclass may override."""

import inspect
from typing import Any

from tussock.draw import Canvas
from tussock.values import Event, Key, check_hooks, hook


class Hooks:
    """A misspelt or mis-signed one fails when its class is defined."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        check_hooks(cls)
        for name in ("update", "draw"):
            if inspect.isfunction(vars(cls).get(name)):
                raise TypeError(f"The engine never calls {cls.__name__}.{name}. Name it on_{name}.")

    @hook
    def on_start(self) -> None:
        """The window is open, and the first frame is next."""

    @hook
    def on_stop(self) -> None:
        """The loop has ended, for whatever reason, and the window is still open."""

    @hook
    def on_frame_begin(self) -> None:
        """Once a frame, after its events and before its ticks."""

    @hook
    def on_update(self, dt: float) -> None:
        """One tick. `dt` is always the same."""

    @hook
    def needs_redraw(self) -> bool:
        """False skips this frame's draw, unless the window has lost its picture."""
        return True

    @hook
    def on_draw(self, canvas: Canvas) -> None:
        """Draws the frame. In a Game, over the nodes of the same band."""

    @hook
    def on_frame_end(self) -> None:
        """The frame is drawn but not yet shown, and `screenshot` gives it."""

    @hook
    def on_event(self, event: Event) -> None:
        """Every event, before its own hook. Mouse positions are on the game's screen."""

    @hook
    def on_key_down(self, key: Key) -> None:
        """Once for each press: repeats reach only `on_event`."""

    @hook
    def on_key_up(self, key: Key) -> None:
        """Also called for keys that are held when the window loses focus."""

    @hook
    def on_resize(self, width: int, height: int) -> None:
        """The window, or the game's screen, changed size. These are `width` and `height` now."""

    @hook
    def on_gamepad_connected(self, slot: int) -> None:
        """A pad was plugged in, or was there from the start."""

    @hook
    def on_gamepad_disconnected(self, slot: int) -> None:
        """A pad was unplugged. Its buttons and axes are at rest already."""
