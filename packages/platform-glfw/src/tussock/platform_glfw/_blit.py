"""Puts finished pixels in a window through its OpenGL context."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import c_float, c_int, c_void_p
from typing import Any

import glfw

from tussock.values.backend import check_picture

from ._listener import Handle

_BGRA = 0x80E1
_COLOR_ATTACHMENT0 = 0x8CE0
_COLOR_BUFFER_BIT = 0x4000
_FRAMEBUFFER_COMPLETE = 0x8CD5
_NEAREST = 0x2600
_READ_FRAMEBUFFER = 0x8CA8
_RGBA = 0x1908
_TEXTURE_2D = 0x0DE1
_TEXTURE_MIN_FILTER = 0x2801
_UNSIGNED_BYTE = 0x1401


def _gl(name: str, *arguments: Any, result: Any = None) -> Callable[..., Any]:
    """Returns an OpenGL function of the current context, in the system's calling convention."""
    prototype: Any = getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)(result, *arguments)
    function: Callable[..., Any] = prototype(glfw.get_proc_address(f"gl{name}"))
    return function


class Blitter:
    """Copies from a framebuffer object, or draws with OpenGL 1.0 where that cannot be done.

    Both work in the legacy context that GLFW makes by default on every system.
    """

    def __init__(self, window: Handle, vsync: bool) -> None:
        self._window = window
        self._texture_size = (0, 0)
        self._texture_is_usable = False
        with self._current():
            # On Wayland a waiting swap never returns while the window is hidden, and none tears.
            glfw.swap_interval(int(vsync and glfw.get_platform() != glfw.PLATFORM_WAYLAND))
            self._viewport = _gl("Viewport", *[c_int] * 4)
            self._has_framebuffers = bool(glfw.extension_supported("GL_ARB_framebuffer_object"))
            if self._has_framebuffers:
                self._upload = _gl("TexSubImage2D", *[c_int] * 8, c_void_p)
                self._copy = _gl("BlitFramebuffer", *[c_int] * 10)
                _bind_texture_for_reading()

    def present(self, rgba: memoryview, width: int, height: int, target: tuple[int, int]) -> None:
        """Stretches the picture over a framebuffer of the target size, and shows it."""
        check_picture(rgba, width, height)
        if 0 in (width, height, *target):
            return
        shareable = rgba.c_contiguous and not rgba.readonly
        pixels = (ctypes.c_char * rgba.nbytes).from_buffer(rgba) if shareable else rgba.tobytes()
        with self._current():
            self._viewport(0, 0, *target)  # Also what makes Mesa notice a resized window.
            if self._has_framebuffers and self._fit_texture(width, height):
                self._upload(_TEXTURE_2D, 0, 0, 0, width, height, _RGBA, _UNSIGNED_BYTE, pixels)
                upside_down = 0, target[1], target[0], 0
                self._copy(0, 0, width, height, *upside_down, _COLOR_BUFFER_BIT, _NEAREST)
            else:
                _draw_pixels(pixels, width, height, target)
            glfw.swap_buffers(self._window)

    @contextmanager
    def _current(self) -> Iterator[None]:
        """Makes the context current for a while. Left so, it breaks EGL for other libraries."""
        glfw.make_context_current(self._window)
        try:
            yield
        finally:
            nothing: Handle = None
            glfw.make_context_current(nothing)

    def _fit_texture(self, width: int, height: int) -> bool:
        """Gives the texture this size. Returns False if that is too large for the driver."""
        if (width, height) != self._texture_size:
            self._texture_size = width, height
            define = _gl("TexImage2D", *[c_int] * 8, c_void_p)
            # Declaring BGRA makes Mesa store it as it does the window, and so copy whole rows:
            # with no GPU, that takes a fifteenth of the CPU time of any other way.
            define(_TEXTURE_2D, 0, _RGBA, width, height, 0, _BGRA, _UNSIGNED_BYTE, None)
            refused = _gl("GetError", result=c_int)()
            status = _gl("CheckFramebufferStatus", c_int, result=c_int)(_READ_FRAMEBUFFER)
            self._texture_is_usable = not refused and status == _FRAMEBUFFER_COMPLETE
        return self._texture_is_usable


def _bind_new(kind: str, target: int) -> int:
    """Makes and binds an object, which then lives as long as the context."""
    name = c_int()
    _gl(f"Gen{kind}s", c_int, c_void_p)(1, ctypes.byref(name))
    _gl(f"Bind{kind}", c_int, c_int)(target, name)
    return name.value


def _bind_texture_for_reading() -> None:
    texture = _bind_new("Texture", _TEXTURE_2D)
    _gl("TexParameteri", *[c_int] * 3)(_TEXTURE_2D, _TEXTURE_MIN_FILTER, _NEAREST)
    _bind_new("Framebuffer", _READ_FRAMEBUFFER)
    attach = _gl("FramebufferTexture2D", *[c_int] * 5)
    attach(_READ_FRAMEBUFFER, _COLOR_ATTACHMENT0, _TEXTURE_2D, texture, 0)


def _draw_pixels(pixels: object, width: int, height: int, target: tuple[int, int]) -> None:
    _gl("RasterPos2f", c_float, c_float)(-1, 1)
    _gl("PixelZoom", c_float, c_float)(target[0] / width, -target[1] / height)
    _gl("DrawPixels", *[c_int] * 4, c_void_p)(width, height, _RGBA, _UNSIGNED_BYTE, pixels)
