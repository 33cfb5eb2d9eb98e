"""Fullscreen on macOS, as the window's green button does it.

GLFW's own fullscreen picks a video mode from a list that lacks the scaled Retina ones, so it
changes the mode. It also knows nothing of a window that the button has made fullscreen.
"""

import ctypes
import time
from ctypes import c_char_p, c_ulong, c_void_p
from typing import Any

import glfw

from tussock.values import Event, WindowFullscreen

from ._listener import Handle

_STYLE_FULLSCREEN = 1 << 14
# AppKit animates each change, and drops a request that comes meanwhile.
_TRANSITION_SECONDS = 1.0
MAX_ATTEMPTS = 3


class CocoaFullscreen:
    """Moves a shown window to a fullscreen space of its own, and back."""

    def __init__(self, window: Handle, resizable: bool) -> None:
        self._window, self._resizable = window, resizable
        self._objc = ctypes.CDLL("/usr/lib/libobjc.A.dylib")
        self._objc.sel_registerName.restype = c_void_p
        self._wanted = self._unlocked = False
        self._attempts_left = 0
        self._busy_until = 0.0

    def enter(self) -> None:
        self._request(True)

    def leave(self) -> None:
        self._request(False)

    def poll(self) -> list[Event]:
        """Carries out a request that had to wait, or reports a change that the player made."""
        if time.monotonic() < self._busy_until:
            return []
        actual = bool(self._send(b"styleMask", c_ulong) & _STYLE_FULLSCREEN)
        if actual == self._wanted:
            self._attempts_left = 0
            if self._unlocked and not actual:
                self._unlock(False)
            return []
        self._busy_until = time.monotonic() + _TRANSITION_SECONDS
        if not self._attempts_left:
            self._wanted = actual
            return [WindowFullscreen(actual)]
        self._attempts_left -= 1
        if self._wanted and not self._resizable:
            self._unlock(True)
        self._send(b"toggleFullScreen:", None, None)
        return []

    def _request(self, fullscreen: bool) -> None:
        if fullscreen != self._wanted:
            self._wanted, self._attempts_left = fullscreen, MAX_ATTEMPTS

    def _unlock(self, unlocked: bool) -> None:
        """Makes the window resizable or not, as GLFW lets only a resizable one go fullscreen."""
        self._unlocked = unlocked
        glfw.set_window_attrib(self._window, glfw.RESIZABLE, unlocked)

    def _send(self, selector: bytes, result: Any, *pointers: int | None) -> Any:
        # On Apple silicon, objc_msgSend must be called with the method's exact signature.
        signature = ctypes.CFUNCTYPE(result, *[c_void_p] * (2 + len(pointers)))
        name = self._objc.sel_registerName(c_char_p(selector))
        send = ctypes.cast(self._objc.objc_msgSend, signature)
        return send(glfw.get_cocoa_window(self._window), name, *pointers)
