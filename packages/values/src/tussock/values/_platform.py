"""The protocol that a window system's backend implements."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal, Protocol

from ._events import Event
from ._keys import Key


class Presentation(Enum):
    """The way in which a renderer gets its picture into a window, which is opened for one."""

    SURFACE = "surface"
    """The renderer draws to `Platform.surface()` itself."""
    PIXELS = "pixels"
    """The renderer hands finished pixels to `Platform.present_pixels`."""
    CELLS = "cells"
    """Only a frame's consoles are shown, as characters, by the platform of the renderer's name."""


@dataclass(frozen=True, slots=True)
class WindowSettings:
    """The options with which a platform opens a window."""

    width: int
    """The width in points. A 2x display gives twice as many pixels."""
    height: int
    """The height in points."""
    caption: str = "Tussock"
    """The text of the title bar."""
    fullscreen: bool = False
    """Whether the window covers the screen."""
    resizable: bool = True
    """Whether the player can resize the window."""
    vsync: bool = True
    """Whether frames wait for the display's refresh."""


@dataclass(frozen=True, slots=True)
class NativeSurface:
    """The system's handles for a window. `display` is 0 on systems that have none."""

    system: Literal["x11", "wayland", "windows", "cocoa"]
    window: int
    display: int = 0
    vsync: bool = True


class Platform(Protocol):
    """The protocol of a backend that gives one window, with its input devices and its clock.

    Constructing one takes no arguments and touches no device. Several may be open in one process,
    and a closed one may be opened again.

    One whose `poll` or `wait` can be held up by the system, as while a window is dragged, may also
    have `while_blocked(callback)`. It then calls that repeatedly until it can return, and the
    callback may use any method but `close`.

    Two more methods are optional. `rumble(slot, low, high, seconds)` runs a pad's two motors at
    strengths from 0 to 1, in place of whatever they were doing. `set_text_area(rect)` says where
    text is being typed, in pixels, so that an input method can put its candidates beside it.
    """

    def open(self, settings: WindowSettings, presentation: Presentation) -> None:
        """Makes the window, still hidden. Raises BackendUnavailableError if it cannot."""

    def show(self) -> None:
        """Shows the window. Called once a renderer has accepted it."""

    def close(self) -> None:
        """Destroys the window. Harmless when there is none. Close its renderer first."""

    def poll(self) -> Sequence[Event]:
        """Returns the events since the last call, oldest first. It never waits.

        Gamepads that were already plugged in are announced by the first call. Raises
        BackendLostError once the window is gone. The other methods must then do no harm.
        """

    def wait(self, timeout: float) -> None:
        """Sleeps until `poll` has an event to give, or `timeout` seconds have passed.

        It may return sooner with none, as it must to look at a device that can only be polled.
        """

    def now(self) -> float:
        """Returns the seconds on a clock that never goes back."""

    def sleep(self, seconds: float) -> None:
        """Waits until `now()` has advanced by at least this many seconds."""

    @property
    def size(self) -> tuple[int, int]:
        """The framebuffer's size in pixels. Either may be 0."""

    @property
    def content_scale(self) -> float:
        """The number of pixels in a point, which is 2.0 on a typical high-density display."""

    @property
    def refresh_rate(self) -> float | None:
        """The display's frames a second, or None if it does not say."""

    def set_caption(self, caption: str) -> None:
        """Sets the text of the title bar."""

    def set_fullscreen(self, fullscreen: bool) -> None:
        """Covers the screen with no change of video mode, or restores the window."""

    def set_cursor_visible(self, visible: bool) -> None:
        """Shows or hides the pointer while it is over the window."""

    def get_clipboard(self) -> str:
        """Returns the clipboard's text, or "" when it holds none."""

    def set_clipboard(self, text: str) -> None:
        """Puts text on the clipboard."""

    def key_label(self, key: Key) -> str:
        """Returns a key's label in the current layout, in capitals, or else its `control_name`."""

    def preferred_locales(self) -> tuple[str, ...]:
        """Returns the user's languages as BCP 47 tags, best first. It needs no window."""

    def surface(self) -> NativeSurface | None:
        """Returns the handles of a window opened for SURFACE, or None if it has no real ones."""

    def present_pixels(self, rgba: memoryview, width: int, height: int) -> None:
        """Shows a picture, top row first, in a window opened for PIXELS. Alpha is ignored."""
