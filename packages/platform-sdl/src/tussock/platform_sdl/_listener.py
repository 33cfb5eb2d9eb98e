"""Turns SDL's events for one window into the engine's."""

import ctypes
import os
from collections.abc import Callable, Iterator
from typing import Any

import sdl2

from tussock.values import (
    CloseRequested,
    Event,
    FileDropped,
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseFocused,
    MouseMoved,
    MousePressed,
    MouseReleased,
    TextDropped,
    TextEdited,
    TextEntered,
    WheelMoved,
    WindowExposed,
    WindowFocused,
    WindowMoved,
    WindowResized,
    WindowVisible,
)

from ._library import text_of

# Both number keys as USB HID does. Some keyboards send another code for the key beside Enter.
_KEYS = {int(key): key for key in Key} | {sdl2.SDL_SCANCODE_NONUSHASH: Key.BACKSLASH}
_BUTTONS = {
    sdl2.SDL_BUTTON_LEFT: MouseButton.LEFT,
    sdl2.SDL_BUTTON_RIGHT: MouseButton.RIGHT,
    sdl2.SDL_BUTTON_MIDDLE: MouseButton.MIDDLE,
    sdl2.SDL_BUTTON_X1: MouseButton.BACK,
    sdl2.SDL_BUTTON_X2: MouseButton.FORWARD,
}
_WINDOW_EVENTS: dict[int, Event] = {
    sdl2.SDL_WINDOWEVENT_CLOSE: CloseRequested(),
    sdl2.SDL_WINDOWEVENT_EXPOSED: WindowExposed(),
    sdl2.SDL_WINDOWEVENT_ENTER: MouseFocused(True),
    sdl2.SDL_WINDOWEVENT_LEAVE: MouseFocused(False),
    sdl2.SDL_WINDOWEVENT_FOCUS_GAINED: WindowFocused(True),
    sdl2.SDL_WINDOWEVENT_FOCUS_LOST: WindowFocused(False),
}
_SHOWING = {
    sdl2.SDL_WINDOWEVENT_MINIMIZED: False,
    sdl2.SDL_WINDOWEVENT_RESTORED: True,
    sdl2.SDL_WINDOWEVENT_MAXIMIZED: True,
}


class Listener:
    """Translates a window's events, and keeps its size."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self.size = (0, 0)
        self.density = 1.0
        """The pixels in one of the units that SDL gives positions in."""
        self._visible, self._composing = True, False
        self._dropped_lines: list[str] = []
        self.measure()

    def measure(self) -> list[Event]:
        """Reads the window's size, and returns an event if it has changed."""
        before, self.size = self.size, self._ask(sdl2.SDL_GetWindowSizeInPixels)
        self.density = self.size[0] / max(self._ask(sdl2.SDL_GetWindowSize)[0], 1) or 1.0
        return [] if self.size == before else [WindowResized(*self.size)]

    def translate(self, event: Any) -> Iterator[Event]:
        scale = self.density
        match event.type:
            case sdl2.SDL_KEYDOWN if key := _KEYS.get(event.key.keysym.scancode):
                yield KeyPressed(key, bool(event.key.repeat))
            case sdl2.SDL_KEYUP if key := _KEYS.get(event.key.keysym.scancode):
                yield KeyReleased(key)
            case sdl2.SDL_MOUSEMOTION:
                yield MouseMoved(event.motion.x * scale, event.motion.y * scale)
            case sdl2.SDL_MOUSEBUTTONDOWN | sdl2.SDL_MOUSEBUTTONUP:
                if button := _BUTTONS.get(event.button.button):
                    kind = MousePressed if event.button.state else MouseReleased
                    yield kind(button, event.button.x * scale, event.button.y * scale)
            case sdl2.SDL_MOUSEWHEEL:
                # SDL counts up as positive. Starting from zero never gives -0.0.
                yield WheelMoved(0.0 + event.wheel.preciseX, 0.0 - event.wheel.preciseY)
            case sdl2.SDL_TEXTINPUT:
                yield from self._compose(TextEdited(""))
                yield TextEntered(text_of(event.text.text))
            case sdl2.SDL_TEXTEDITING | sdl2.SDL_TEXTEDITING_EXT:
                edit = event.edit if event.type == sdl2.SDL_TEXTEDITING else event.editExt
                text = text_of(ctypes.cast(edit.text, ctypes.c_char_p).value)
                start = len(text) if edit.start < 0 else edit.start
                yield from self._compose(TextEdited(text, start, max(edit.length, 0)))
            case sdl2.SDL_DROPFILE:
                yield FileDropped(os.fsdecode(event.drop.file))
            case sdl2.SDL_DROPTEXT:  # SDL gives each line an event of its own.
                self._dropped_lines.append(text_of(event.drop.file))
            case sdl2.SDL_DROPCOMPLETE if self._dropped_lines:
                lines, self._dropped_lines = self._dropped_lines, []
                yield TextDropped("\n".join(lines))
            case sdl2.SDL_WINDOWEVENT:
                yield from self._window_event(event.window)
            case sdl2.SDL_QUIT:
                yield CloseRequested()

    def _compose(self, edit: TextEdited) -> Iterator[Event]:
        """Yields a composition, but not the empty ones that SDL sends when there was none."""
        if edit.text or self._composing:
            self._composing = bool(edit.text)
            yield edit

    def _window_event(self, event: Any) -> Iterator[Event]:
        if plain := _WINDOW_EVENTS.get(event.event):
            yield plain
        elif event.event == sdl2.SDL_WINDOWEVENT_MOVED:
            yield WindowMoved(event.data1, event.data2)
        elif _SHOWING.get(event.event, self._visible) != self._visible:
            self._visible = not self._visible
            yield WindowVisible(self._visible)
        else:
            yield from self.measure()

    def _ask(self, query: Callable[..., None]) -> tuple[int, int]:
        width, height = ctypes.c_int(), ctypes.c_int()
        query(self._window, width, height)
        return width.value, height.value
