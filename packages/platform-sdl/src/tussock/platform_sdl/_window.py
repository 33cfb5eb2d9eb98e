"""One open SDL window."""

import ctypes
import sys
import threading
from contextlib import ExitStack
from functools import cached_property
from typing import Any

import sdl2

from tussock.values import (
    BackendLostError,
    BackendUnavailableError,
    Event,
    Key,
    Presentation,
    Rect,
    WindowFocused,
    WindowMoved,
    WindowResized,
    WindowSettings,
)
from tussock.values.backend import (
    Connection,
    EventLoop,
    NativeSurface,
    c_text,
    caption_text,
    check_size,
    check_x11_clipboard,
    connection_to,
    keycap,
)

from . import _queue
from ._blit import Blitter
from ._library import last_error, text_of
from ._listener import Listener
from ._native import native_surface, x11_scale
from ._pads import Pads

_CENTERED = sdl2.SDL_WINDOWPOS_CENTERED, sdl2.SDL_WINDOWPOS_CENTERED
MAX_COORDINATE = 0x7FFF


class Window:
    """An open window, which exists from `SdlPlatform.open` until `close`."""

    _connection = Connection()
    """SDL's link to the desktop, which all windows share."""

    def __init__(self, settings: WindowSettings, presentation: Presentation) -> None:
        if self._connection.is_broken():
            raise BackendUnavailableError("The display has gone. Start the program again.")
        with ExitStack() as cleanup:
            self._handle = handle = _create(settings)
            cleanup.callback(sdl2.SDL_DestroyWindow, handle)
            self._native = native = native_surface(handle, settings.vsync)
            self._on_x11 = bool(native and native.system == "x11")
            self._desktop_scale = scale = (
                x11_scale(native.display) if native and self._on_x11 else 1.0
            )
            if scale != 1:
                check_size(settings.width, settings.height, scale)
                size = round(settings.width * scale), round(settings.height * scale)
                sdl2.SDL_SetWindowSize(handle, *size)
                sdl2.SDL_SetWindowPosition(handle, *_CENTERED)
            self._blitter: Blitter | None = None
            if presentation is Presentation.PIXELS:
                self._blitter = Blitter(handle, settings.vsync)
                cleanup.callback(self._blitter.close)
                self._native = native_surface(handle, settings.vsync)  # SDL may have remade it.
            self._cleanup = cleanup.pop_all()
        if native:
            Window._connection = connection_to(native.system, native.display)
        self._listener, self.pads = Listener(handle), Pads()
        self._events = list(self.pads.connect_all())
        self._id = sdl2.SDL_GetWindowID(handle)
        _queue.receivers[self._id] = self._receive
        self.event_loop = EventLoop(_queue.pump)
        self._thread, self._watch = threading.get_ident(), sdl2.SDL_EventFilter(self._on_any_event)
        if sys.platform in ("win32", "darwin"):
            sdl2.SDL_AddEventWatch(self._watch, None)
        self._wants_fullscreen, self._shown = settings.fullscreen, False
        self._text_area: list[int] | None = None

    @property
    def loss(self) -> str:
        """Why the window cannot be used any more, or "". Asking is a round trip to an X server."""
        return self._connection.loss(self._native.window if self._native else 0)

    def show(self) -> None:
        if not self._shown:
            self._shown = True
            sdl2.SDL_ShowWindow(self._handle)
            self.set_fullscreen(self._wants_fullscreen)
            sdl2.SDL_StartTextInput()

    def destroy(self) -> None:
        del _queue.receivers[self._id]
        sdl2.SDL_DelEventWatch(self._watch, None)
        self.pads.close()
        if not self.loss:  # SDL would wait for ever for a lost window to be hidden.
            self._cleanup.close()
            sdl2.SDL_PumpEvents()  # Wayland hears of it only now.

    def poll(self) -> list[Event]:
        self._dispatch(0)
        if loss := self.loss:
            raise BackendLostError(loss)
        events, self._events = self._events + self._listener.measure(), []
        if any(isinstance(event, WindowMoved | WindowResized | WindowFocused) for event in events):
            vars(self).pop("refresh_rate", None)
            self._text_area = None
        return events

    def wait(self, timeout: float) -> None:
        self._dispatch(0)
        if timeout > 0 and not self._events:
            self._dispatch(timeout)

    def _dispatch(self, timeout: float) -> None:
        if not self._connection.is_broken():
            self.event_loop.dispatch(timeout)
            _queue.deliver()

    def _receive(self, event: Any) -> None:
        self._events += self._listener.translate(event)
        self._events += self.pads.translate(event)

    def _on_any_event(self, data: object, pointer: Any) -> int:
        """Hears the requests to redraw that SDL keeps making while a drag blocks its poll."""
        event = pointer.contents
        is_ours = event.type == sdl2.SDL_WINDOWEVENT and threading.get_ident() == self._thread
        if is_ours and event.window.event == sdl2.SDL_WINDOWEVENT_EXPOSED:
            self.event_loop.on_refresh()
        return 0

    @property
    def size(self) -> tuple[int, int]:
        return self._listener.size

    @property
    def content_scale(self) -> float:
        return self._listener.density * self._desktop_scale

    @cached_property
    def refresh_rate(self) -> float | None:
        mode = sdl2.SDL_DisplayMode()
        sdl2.SDL_GetDesktopDisplayMode(sdl2.SDL_GetWindowDisplayIndex(self._handle), mode)
        return float(mode.refresh_rate) or None

    def set_caption(self, caption: str) -> None:
        sdl2.SDL_SetWindowTitle(self._handle, caption_text(caption).encode())

    def set_fullscreen(self, fullscreen: bool) -> None:
        self._wants_fullscreen = fullscreen
        if self._shown:
            flags = sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP if fullscreen else 0
            sdl2.SDL_SetWindowFullscreen(self._handle, flags)

    def set_cursor_visible(self, visible: bool) -> None:
        sdl2.SDL_ShowCursor(int(bool(visible)))

    def set_text_area(self, area: Rect) -> None:
        # SDL takes points, but hands the area to Windows unscaled, where it counts as pixels.
        unit = 1.0 if sys.platform == "win32" else self._listener.density
        sides = (each / unit for each in area)
        rounded = [round(max(-MAX_COORDINATE, min(each, MAX_COORDINATE))) for each in sides]
        if rounded != self._text_area and not self.loss:
            self._text_area = rounded
            sdl2.SDL_SetTextInputRect(sdl2.SDL_Rect(*rounded))

    def get_clipboard(self) -> str:
        # PySDL2's own binding loses the pointer, which has to be freed.
        ask = ctypes.CFUNCTYPE(ctypes.c_void_p)(("SDL_GetClipboardText", _library()))
        pointer = ask()
        try:
            return text_of(ctypes.c_char_p(pointer).value)
        finally:
            sdl2.SDL_free(pointer)

    def set_clipboard(self, text: str) -> None:
        text = c_text(text)
        if self._on_x11:
            check_x11_clipboard(text)
        sdl2.SDL_SetClipboardText(text.encode())

    def key_label(self, key: Key) -> str | None:
        code = sdl2.SDL_GetKeyFromScancode(int(key))
        return keycap(chr(code)) if 0 < code <= sys.maxunicode else None

    def surface(self) -> NativeSurface | None:
        return None if self._blitter else self._native

    def present_pixels(self, rgba: memoryview, width: int, height: int) -> None:
        if self._blitter is None:
            raise RuntimeError(
                "This window was opened for SURFACE. Reopen it for Presentation.PIXELS."
            )
        if not self.loss:
            self._blitter.present(rgba, width, height)


def _library() -> ctypes.CDLL:
    return ctypes.CDLL(sdl2.dll.get_dll_file())


def _create(settings: WindowSettings) -> Any:
    flags = sdl2.SDL_WINDOW_HIDDEN | sdl2.SDL_WINDOW_ALLOW_HIGHDPI
    flags |= sdl2.SDL_WINDOW_RESIZABLE if settings.resizable else 0
    caption, size = caption_text(settings.caption), (int(settings.width), int(settings.height))
    if handle := sdl2.SDL_CreateWindow(caption.encode(), *_CENTERED, *size, flags):
        return handle
    raise BackendUnavailableError(f"Cannot open a window ({last_error()}).")
