"""Puts finished pixels in a window through one of SDL's renderers."""

import ctypes
from typing import Any

import sdl2

from tussock.values import BackendLostError, BackendUnavailableError
from tussock.values.backend import check_picture

from ._library import last_error


class Blitter:
    """Stretches pictures over a window, on the GPU if SDL finds one."""

    def __init__(self, window: Any, vsync: bool) -> None:
        flags = sdl2.SDL_RENDERER_PRESENTVSYNC if vsync else 0
        self._renderer = sdl2.SDL_CreateRenderer(window, -1, flags)
        if not self._renderer:
            raise BackendUnavailableError(f"Cannot draw in a window ({last_error()}).")
        self._texture: Any = None
        self._size = (0, 0)
        _release_context()

    def present(self, rgba: memoryview, width: int, height: int) -> None:
        check_picture(rgba, width, height)
        if 0 in (width, height):
            return
        if (width, height) != self._size:
            self._resize(width, height)
        shareable = rgba.c_contiguous and not rgba.readonly
        pixels = (ctypes.c_char * rgba.nbytes).from_buffer(rgba) if shareable else rgba.tobytes()
        sdl2.SDL_UpdateTexture(self._texture, None, pixels, width * 4)
        sdl2.SDL_RenderCopy(self._renderer, self._texture, None, None)
        sdl2.SDL_RenderPresent(self._renderer)
        _release_context()

    def close(self) -> None:
        sdl2.SDL_DestroyRenderer(self._renderer)

    def _resize(self, width: int, height: int) -> None:
        # This format is the bytes R, G, B and one that is ignored, on a little-endian machine.
        kind = sdl2.SDL_PIXELFORMAT_BGR888, sdl2.SDL_TEXTUREACCESS_STREAMING
        texture = sdl2.SDL_CreateTexture(self._renderer, *kind, width, height)
        if not texture:
            raise BackendLostError(f"Cannot show a {width} by {height} picture ({last_error()}).")
        if self._texture:
            sdl2.SDL_DestroyTexture(self._texture)
        self._texture, self._size = texture, (width, height)


def _release_context() -> None:
    """Leaves no OpenGL context current, as one would break EGL for other libraries."""
    if sdl2.SDL_GL_GetCurrentContext():
        sdl2.SDL_GL_MakeCurrent(None, None)
