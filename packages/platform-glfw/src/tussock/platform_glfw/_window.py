"""One open GLFW window."""

import sys
from functools import cached_property

import glfw

from tussock.values import (
    BackendLostError,
    BackendUnavailableError,
    Event,
    Key,
    Presentation,
    WindowFocused,
    WindowMoved,
    WindowResized,
    WindowSettings,
)
from tussock.values.backend import (
    Connection,
    NativeSurface,
    c_text,
    caption_text,
    check_size,
    check_x11_clipboard,
    connection_to,
)

from ._blit import Blitter
from ._cocoa import CocoaFullscreen
from ._keyboard import layout_label
from ._library import c_string, last_error
from ._listener import Handle, Listener
from ._modal import GlfwEventLoop
from ._pads import Pads
from ._screen import Fullscreen, screen_of
from ._wayland import has_keyboard

_ANY_WINDOW: Handle = None  # The clipboard calls take a window, and warn unless it is None.
PAD_POLL_SECONDS = 1 / 60  # Pads must be polled, and a tap between two polls is lost.
_OPENGL_ADVICE = {
    "linux": "Install a graphics driver; on Debian and Ubuntu, "
    "`apt install libgl1 libegl1 libgl1-mesa-dri` needs no GPU.",
    "win32": "Install the graphics driver from the maker of the GPU. Windows' own has no OpenGL.",
}


class Window:
    """An open window, which exists from `GlfwPlatform.open` until `close`."""

    def __init__(self, settings: WindowSettings, presentation: Presentation) -> None:
        self._connection = _connection()
        if self._connection.is_broken():
            raise BackendUnavailableError("The display has gone. Start the program again.")
        self._pads = Pads()
        self._handle = _create(settings, presentation)
        self._vsync = settings.vsync
        self._system = glfw.get_platform()
        on_x11 = self._system == glfw.PLATFORM_X11
        self._x11_window = glfw.get_x11_window(self._handle) if on_x11 else 0
        self.event_loop = GlfwEventLoop(self._handle)
        self._listener = Listener(self._handle, self.event_loop.on_refresh)
        self._fullscreen = (
            CocoaFullscreen(self._handle, settings.resizable)
            if self._system == glfw.PLATFORM_COCOA
            else Fullscreen(self._handle)
        )
        self._wants_fullscreen = settings.fullscreen
        self._shown = False
        self._has_wayland_keyboard = self._system == glfw.PLATFORM_WAYLAND and has_keyboard()
        self._just_copied = ""
        with_pixels = presentation is Presentation.PIXELS
        self._blitter = Blitter(self._handle, settings.vsync) if with_pixels else None

    @property
    def loss(self) -> str:
        """Why the window cannot be used any more, or "". Asking is a round trip to an X server."""
        return self._connection.loss(self._x11_window)

    def show(self) -> None:
        if not self._shown:
            self._shown = True
            glfw.show_window(self._handle)
            self.set_fullscreen(self._wants_fullscreen)

    def destroy(self) -> None:
        if not self._connection.is_broken():
            glfw.destroy_window(self._handle)
            glfw.poll_events()  # Wayland hears of it only now.

    def poll(self) -> list[Event]:
        self._dispatch(0)
        # On Wayland, GLFW passes a lost compositor off as a request to close.
        if loss := self.loss:
            raise BackendLostError(loss)
        changes = self._fullscreen.poll()
        events = self._listener.take() + changes
        if any(isinstance(event, WindowMoved | WindowResized) for event in events):
            vars(self).pop("refresh_rate", None)
        if self._just_copied and WindowFocused(False) in events:
            self._just_copied = ""
        return events + self._pads.poll()

    def wait(self, timeout: float) -> None:
        if self._pads.connected:
            timeout = min(timeout, PAD_POLL_SECONDS)
        if timeout > 0 and not self._listener.has_events:
            self._dispatch(timeout)

    def _dispatch(self, timeout: float) -> None:
        if not self._connection.is_broken():
            self.event_loop.dispatch(timeout)

    @property
    def size(self) -> tuple[int, int]:
        return self._listener.size

    @property
    def content_scale(self) -> float:
        return glfw.get_window_content_scale(self._handle)[0] or 1.0

    @cached_property
    def refresh_rate(self) -> float | None:
        """The monitor's rate in hertz. It is cached until the window moves, as asking is slow."""
        screen = None if self.loss else screen_of(self._handle)
        return float(screen.refresh_rate) if screen and screen.refresh_rate else None

    def set_caption(self, caption: str) -> None:
        glfw.set_window_title(self._handle, caption_text(caption))

    def set_fullscreen(self, fullscreen: bool) -> None:
        """Enters or leaves fullscreen. It waits for `show`, as GLFW would show the window."""
        self._wants_fullscreen = fullscreen
        if fullscreen and self._shown:
            self._fullscreen.enter()
        else:
            self._fullscreen.leave()

    def set_cursor_visible(self, visible: bool) -> None:
        mode = glfw.CURSOR_NORMAL if visible else glfw.CURSOR_HIDDEN
        glfw.set_input_mode(self._handle, glfw.CURSOR, mode)

    def get_clipboard(self) -> str:
        return c_string(glfw.get_clipboard_string(_ANY_WINDOW)) or self._just_copied

    def set_clipboard(self, text: str) -> None:
        text = c_text(text)
        if self._system == glfw.PLATFORM_X11:
            check_x11_clipboard(text)
        elif self._system == glfw.PLATFORM_WAYLAND:
            self._just_copied = text  # GLFW reads nothing back until the compositor has replied.
        glfw.set_clipboard_string(_ANY_WINDOW, text)

    def key_label(self, key: Key) -> str | None:
        # GLFW crashes if asked before Wayland has sent a layout. Where there is a keyboard, it has
        # by the time a window is shown; only a keyboard plugged in later needs the focus as proof.
        if self._system == glfw.PLATFORM_WAYLAND and not (
            self._listener.has_had_focus or (self._shown and self._has_wayland_keyboard)
        ):
            return None
        return None if self._connection.is_broken() else layout_label(key)

    def surface(self) -> NativeSurface | None:
        if self._blitter:
            return None
        handle, vsync = self._handle, self._vsync
        match self._system:
            case glfw.PLATFORM_X11:
                display = glfw.get_x11_display()  # type: ignore[no-untyped-call]
                return NativeSurface("x11", glfw.get_x11_window(handle), display, vsync)
            case glfw.PLATFORM_WAYLAND:
                display = glfw.get_wayland_display()  # type: ignore[no-untyped-call]
                return NativeSurface("wayland", glfw.get_wayland_window(handle), display, vsync)
            case glfw.PLATFORM_WIN32:
                return NativeSurface("windows", glfw.get_win32_window(handle), vsync=vsync)
            case glfw.PLATFORM_COCOA:
                return NativeSurface("cocoa", glfw.get_cocoa_window(handle), vsync=vsync)
        return None

    def present_pixels(self, rgba: memoryview, width: int, height: int) -> None:
        if self._blitter is None:
            raise RuntimeError(
                "This window was opened for SURFACE. Reopen it for Presentation.PIXELS."
            )
        if not self._connection.is_broken():
            self._blitter.present(rgba, width, height, self.size)


def _connection() -> Connection:
    match glfw.get_platform():
        case glfw.PLATFORM_X11:
            return connection_to("x11", glfw.get_x11_display())  # type: ignore[no-untyped-call]
        case glfw.PLATFORM_WAYLAND:
            display = glfw.get_wayland_display()  # type: ignore[no-untyped-call]
            return connection_to("wayland", display)
    return Connection()


def _create(settings: WindowSettings, presentation: Presentation) -> Handle:
    if monitor := glfw.get_primary_monitor():
        check_size(settings.width, settings.height, glfw.get_monitor_content_scale(monitor)[0])
    with_opengl = presentation is Presentation.PIXELS
    glfw.default_window_hints()
    for hint, value in {
        glfw.VISIBLE: False,
        glfw.RESIZABLE: bool(settings.resizable),
        glfw.SCALE_TO_MONITOR: True,
        glfw.CENTER_CURSOR: False,
        glfw.AUTO_ICONIFY: False,
        glfw.CLIENT_API: glfw.OPENGL_API if with_opengl else glfw.NO_API,
        glfw.ALPHA_BITS: 0,
        glfw.DEPTH_BITS: 0,
        glfw.STENCIL_BITS: 0,
    }.items():
        glfw.window_hint(hint, value)
    caption = caption_text(settings.caption)
    handle = glfw.create_window(int(settings.width), int(settings.height), caption, None, None)
    if handle:
        return handle
    if with_opengl:
        advice = _OPENGL_ADVICE.get(sys.platform, "Update the system and its graphics driver.")
        raise BackendUnavailableError(
            f"Cannot open a window with OpenGL ({last_error()}). {advice}"
        )
    raise BackendUnavailableError(f"Cannot open a window ({last_error()}).")
