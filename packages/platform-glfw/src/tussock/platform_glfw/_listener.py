"""Turns one window's callbacks into events. Unlike polled state, they miss no quick tap."""

import ctypes
import os
from collections.abc import Callable
from typing import Any, TypeAlias

import glfw

from tussock.values import (
    CloseRequested,
    Event,
    FileDropped,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseFocused,
    MouseMoved,
    MousePressed,
    MouseReleased,
    TextEntered,
    WheelMoved,
    WindowExposed,
    WindowFocused,
    WindowMoved,
    WindowResized,
    WindowVisible,
)
from tussock.values.backend import c_text

from ._keyboard import KEY_OF_CODE

Handle: TypeAlias = Any
"""A pointer to one of GLFW's windows or monitors. The glfw package keeps their types private."""

_BUTTON_OF_CODE = {
    glfw.MOUSE_BUTTON_LEFT: MouseButton.LEFT,
    glfw.MOUSE_BUTTON_RIGHT: MouseButton.RIGHT,
    glfw.MOUSE_BUTTON_MIDDLE: MouseButton.MIDDLE,
    glfw.MOUSE_BUTTON_4: MouseButton.BACK,
    glfw.MOUSE_BUTTON_5: MouseButton.FORWARD,
}
_DropCallback = ctypes.CFUNCTYPE(
    None, ctypes.c_void_p, ctypes.c_int, ctypes.POINTER(ctypes.c_char_p)
)


class Listener:
    """Keeps a window's events until they are taken, whichever window's poll delivered them."""

    def __init__(self, window: Handle, on_refresh: Callable[[], None]) -> None:
        self.size: tuple[int, int] = glfw.get_framebuffer_size(window)
        self.has_had_focus = False
        self._events: list[Event] = []
        self._after_refresh = on_refresh
        self._pointer: tuple[float, float] | None = None
        self._pointer_in_points = glfw.get_platform() in (
            glfw.PLATFORM_WAYLAND,
            glfw.PLATFORM_COCOA,
        )

        add = self._events.append
        glfw.set_key_callback(window, self._on_key)
        glfw.set_char_callback(window, lambda _, code: add(TextEntered(c_text(chr(code)))))
        glfw.set_cursor_pos_callback(window, self._on_pointer)
        glfw.set_mouse_button_callback(window, self._on_button)
        # GLFW counts up and left as positive. Subtracting from zero never gives -0.0.
        glfw.set_scroll_callback(window, lambda _, dx, dy: add(WheelMoved(0.0 - dx, 0.0 - dy)))
        glfw.set_cursor_enter_callback(window, self._on_enter)
        glfw.set_window_focus_callback(window, self._on_focus)
        glfw.set_window_refresh_callback(window, self._on_refresh)
        glfw.set_window_pos_callback(window, self._on_move)
        glfw.set_framebuffer_size_callback(window, self._on_resize)
        glfw.set_window_iconify_callback(window, lambda _, hidden: add(WindowVisible(not hidden)))
        glfw.set_window_close_callback(window, lambda _: add(CloseRequested()))

        # glfw.set_drop_callback raises out of poll_events for a file name that is not UTF-8.
        self._drop_callback = _DropCallback(self._on_drop)
        setter = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, _DropCallback)
        setter(("glfwSetDropCallback", vars(glfw)["library"].glfw))(window, self._drop_callback)

    @property
    def has_events(self) -> bool:
        return bool(self._events)

    def take(self) -> list[Event]:
        events = self._events.copy()
        self._events.clear()
        return events

    def _on_key(self, window: Handle, code: int, scancode: int, action: int, mods: int) -> None:
        key = KEY_OF_CODE.get(code)
        if key is None:
            return
        if action == glfw.RELEASE:
            self._events.append(KeyReleased(key))
        else:
            self._events.append(KeyPressed(key, repeat=action == glfw.REPEAT))

    def _on_pointer(self, window: Handle, x: float, y: float) -> None:
        self._pointer = self._to_pixels(window, x, y)
        self._events.append(MouseMoved(*self._pointer))

    def _on_button(self, window: Handle, code: int, action: int, mods: int) -> None:
        button = _BUTTON_OF_CODE.get(code)
        if button is None:
            return
        # The last move says where the click was; asking says only where the pointer is by now.
        x, y = self._pointer or self._to_pixels(window, *glfw.get_cursor_pos(window))
        kind = MousePressed if action == glfw.PRESS else MouseReleased
        self._events.append(kind(button, x, y))

    def _to_pixels(self, window: Handle, x: float, y: float) -> tuple[float, float]:
        if not self._pointer_in_points:
            return x, y
        width, height = glfw.get_window_size(window)
        return x * self.size[0] / max(width, 1), y * self.size[1] / max(height, 1)

    def _on_enter(self, window: Handle, entered: int) -> None:
        if entered:
            self._pointer = None
        self._events.append(MouseFocused(bool(entered)))

    def _on_focus(self, window: Handle, focused: int) -> None:
        self.has_had_focus |= bool(focused)
        self._events.append(WindowFocused(bool(focused)))

    def _on_refresh(self, window: Handle) -> None:
        self._events.append(WindowExposed())
        self._after_refresh()

    def _on_move(self, window: Handle, x: int, y: int) -> None:
        self._pointer = None
        self._events.append(WindowMoved(x, y))

    def _on_resize(self, window: Handle, width: int, height: int) -> None:
        if (width, height) != self.size:
            self.size = width, height
            self._pointer = None
            self._events.append(WindowResized(width, height))

    def _on_drop(self, window: Handle, count: int, paths: Any) -> None:
        self._events.extend(FileDropped(os.fsdecode(path)) for path in paths[:count])
