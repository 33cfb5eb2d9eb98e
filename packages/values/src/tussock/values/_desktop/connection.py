"""Notices when an X server, a Wayland compositor or an X11 window is gone."""

import ctypes
import functools
import logging
import select
from ctypes import CFUNCTYPE, c_int, c_ulong, c_void_p

log = logging.getLogger("tussock.values")

_ErrorHandler = CFUNCTYPE(c_int, c_void_p, c_void_p)
_IOErrorHandler = CFUNCTYPE(c_int, c_void_p)
_ExitHandler = CFUNCTYPE(None, c_void_p, c_void_p)


class Connection:
    """A library's link to the desktop. On Windows and macOS it lasts as long as the process."""

    def is_broken(self) -> bool:
        """Returns whether it is lost, after which a call into the library may hang or crash."""
        return False

    def loss(self, window: int) -> str:
        """Returns why the window cannot be used, or "" while it can."""
        return ""


@functools.cache
def connection_to(system: str, display: int) -> Connection:
    """Returns the one Connection of a display. The arguments are as in a NativeSurface."""
    if system == "x11":
        return _X11(display)
    return _Wayland(display) if system == "wayland" else Connection()


class _Wayland(Connection):
    def __init__(self, display: int) -> None:
        self._library = ctypes.CDLL("libwayland-client.so.0")
        self._display = c_void_p(display)

    def is_broken(self) -> bool:
        failed = self._library.wl_display_get_error(self._display)
        return bool(failed) or _has_hung_up(self._library.wl_display_get_fd(self._display))

    def loss(self, window: int) -> str:
        return "The connection to the Wayland compositor was lost." * self.is_broken()


class _X11(Connection):
    """Replaces Xlib's error handlers, which call `exit`, for one display alone."""

    def __init__(self, display: int) -> None:
        self._xlib = xlib = ctypes.CDLL("libX11.so.6")
        self._display = c_void_p(display)
        self._socket, self._failed = xlib.XConnectionNumber(self._display), False
        self._handlers = (
            _ErrorHandler(self._on_error),
            _IOErrorHandler(self._on_io_error),
            _ExitHandler(lambda display, data: None),
        )
        xlib.XSetErrorHandler.restype = _ErrorHandler
        xlib.XSetIOErrorHandler.restype = _IOErrorHandler
        self._pass_error_on = xlib.XSetErrorHandler(self._handlers[0])
        if hasattr(xlib, "XSetIOErrorExitHandler"):  # Before libX11 1.7, it exits in any case.
            self._pass_io_error_on = xlib.XSetIOErrorHandler(self._handlers[1])
            xlib.XSetIOErrorExitHandler(self._display, self._handlers[2], None)

    def is_broken(self) -> bool:
        return self._failed or _has_hung_up(self._socket)

    def loss(self, window: int) -> str:
        if not self.is_broken():
            name, unused = c_ulong(window), ctypes.byref(c_ulong())
            if self._xlib.XGetGeometry(self._display, name, *[unused] * 7):
                return ""
        if self.is_broken():
            return "The connection to the X server was lost: it has ended, or dropped this program."
        return "The window was destroyed by another program."

    def _on_error(self, display: int, event: int) -> int:
        if display != self._display.value:
            return int(self._pass_error_on(display, event))
        log.debug("The X server refused a request.")
        return 0

    def _on_io_error(self, display: int) -> int:
        if display != self._display.value:
            return int(self._pass_io_error_on(display))
        self._failed = True
        return 0


def _has_hung_up(socket: int) -> bool:
    watch = select.poll()
    watch.register(socket, 0)  # A hang-up or an error is reported without being asked for.
    return bool(watch.poll(0))
