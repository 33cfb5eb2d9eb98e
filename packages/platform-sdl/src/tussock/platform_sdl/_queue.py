"""Hands the events of SDL's one queue to the windows that they are for."""

import ctypes
import math
from collections.abc import Callable
from typing import Any

import sdl2

receivers: dict[int, Callable[[Any], None]] = {}
"""What takes each open window's events, by the window's id."""

_FOR_ALL = {
    sdl2.SDL_QUIT,
    sdl2.SDL_CONTROLLERDEVICEADDED,
    sdl2.SDL_CONTROLLERDEVICEREMOVED,
    sdl2.SDL_CONTROLLERBUTTONDOWN,
    sdl2.SDL_CONTROLLERBUTTONUP,
    sdl2.SDL_CONTROLLERAXISMOTION,
}
_DROPS = sdl2.SDL_DROPFILE, sdl2.SDL_DROPTEXT, sdl2.SDL_DROPBEGIN, sdl2.SDL_DROPCOMPLETE


def pump(timeout: float) -> None:
    """Collects the system's events, and waits up to `timeout` seconds if there are none."""
    if timeout:
        sdl2.SDL_WaitEventTimeout(None, math.ceil(timeout * 1000))
    else:
        sdl2.SDL_PumpEvents()


def deliver() -> None:
    """Empties the queue. It is safe while the system is blocking a `pump`."""
    event = sdl2.SDL_Event()
    while sdl2.SDL_PeepEvents(event, 1, sdl2.SDL_GETEVENT, 0, sdl2.SDL_LASTEVENT) > 0:
        kind = event.type
        if kind in _FOR_ALL:
            for each in receivers.values():
                each(event)
        # Every other event that has a window keeps it in the same place.
        elif receive := receivers.get((event.drop if kind in _DROPS else event.window).windowID):
            receive(event)
        if kind in _DROPS:
            _free(event.drop, "file")
        elif kind == sdl2.SDL_TEXTEDITING_EXT:
            _free(event.editExt, "text")


def _free(struct: Any, field: str) -> None:
    sdl2.SDL_free(ctypes.c_void_p.from_buffer(struct, getattr(type(struct), field).offset))
