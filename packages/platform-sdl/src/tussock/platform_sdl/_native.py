"""What the window system knows about a window, beyond what SDL tells."""

import ctypes
from typing import Any

import sdl2

from tussock.values.backend import NativeSurface

_PLAIN_DPI = 96


def native_surface(window: Any, vsync: bool) -> NativeSurface | None:
    """Returns the window's handles, or None on a system that has none of a known kind."""
    about = sdl2.SDL_SysWMinfo()
    sdl2.SDL_VERSION(about.version)
    if not sdl2.SDL_GetWindowWMInfo(window, about):
        return None
    info = about.info
    match about.subsystem:
        case sdl2.SDL_SYSWM_X11:
            return NativeSurface("x11", info.x11.window, info.x11.display, vsync)
        case sdl2.SDL_SYSWM_WAYLAND:
            return NativeSurface("wayland", info.wl.surface, info.wl.display, vsync)
        case sdl2.SDL_SYSWM_WINDOWS:
            return NativeSurface("windows", info.win.window, vsync=vsync)
        case sdl2.SDL_SYSWM_COCOA:
            return NativeSurface("cocoa", info.cocoa.window, vsync=vsync)
    return None


def x11_scale(display: int) -> float:
    """Returns the desktop's scale from Xft.dpi, which SDL 2 does not apply by itself."""
    ask = ctypes.CDLL("libX11.so.6").XGetDefault
    ask.restype = ctypes.c_char_p
    try:
        dpi = float(ask(ctypes.c_void_p(display), b"Xft", b"dpi") or 0)
    except ValueError:
        return 1.0
    return dpi / _PLAIN_DPI if dpi > 0 else 1.0
