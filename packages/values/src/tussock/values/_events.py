"""Input and window events. They are plain values, so a test sends what a keyboard would.

A platform gives positions and sizes in framebuffer pixels, from the window's top-left.
"""

from dataclasses import dataclass

from ._controls import MouseButton, PadAxis, PadButton
from ._keys import Key


@dataclass(frozen=True, slots=True)
class Event:
    """The base of every event."""


@dataclass(frozen=True, slots=True)
class KeyPressed(Event):
    """A key went down."""

    key: Key
    """The key, by its physical position."""
    repeat: bool = False
    """Whether the system added this press because the key is being held."""


@dataclass(frozen=True, slots=True)
class KeyReleased(Event):
    """A key came up."""

    key: Key
    """The key, by its physical position."""


@dataclass(frozen=True, slots=True)
class MouseMoved(Event):
    """The pointer moved to (x, y)."""

    x: float
    """The pointer's x in pixels, from the left."""
    y: float
    """The pointer's y in pixels, from the top."""


@dataclass(frozen=True, slots=True)
class MousePressed(Event):
    """A mouse button went down, with the pointer at this point."""

    button: MouseButton
    """The button that went down."""
    x: float
    """The pointer's x in pixels, from the left."""
    y: float
    """The pointer's y in pixels, from the top."""


@dataclass(frozen=True, slots=True)
class MouseReleased(Event):
    """A mouse button came up, with the pointer at this point."""

    button: MouseButton
    """The button that came up."""
    x: float
    """The pointer's x in pixels, from the left."""
    y: float
    """The pointer's y in pixels, from the top."""


@dataclass(frozen=True, slots=True)
class WheelMoved(Event):
    """The mouse wheel turned, or a touchpad scrolled."""

    dx: float
    """The notches toward the right of a page."""
    dy: float
    """The notches toward the end of a page."""


@dataclass(frozen=True, slots=True)
class PadConnected(Event):
    """A gamepad was plugged in, or was there from the start, and has this slot."""

    slot: int
    """The gamepad's slot, from 0 to 7."""
    name: str
    """The name that the system gives the gamepad."""


@dataclass(frozen=True, slots=True)
class PadDisconnected(Event):
    """The gamepad in this slot was unplugged."""

    slot: int
    """The gamepad's slot, from 0 to 7."""


@dataclass(frozen=True, slots=True)
class PadPressed(Event):
    """A button of the gamepad in this slot went down."""

    slot: int
    """The gamepad's slot, from 0 to 7."""
    button: PadButton
    """The button that went down."""


@dataclass(frozen=True, slots=True)
class PadReleased(Event):
    """A button of the gamepad in this slot came up."""

    slot: int
    """The gamepad's slot, from 0 to 7."""
    button: PadButton
    """The button that came up."""


@dataclass(frozen=True, slots=True)
class PadMoved(Event):
    """A stick or trigger of the gamepad in this slot moved."""

    slot: int
    """The gamepad's slot, from 0 to 7."""
    axis: PadAxis
    """The axis that moved."""
    value: float
    """The axis's raw position, with no dead zone applied."""


@dataclass(frozen=True, slots=True)
class TextEntered(Event):
    """Text was typed, or committed by an input method."""

    text: str
    """The new text."""


@dataclass(frozen=True, slots=True)
class TextEdited(Event):
    """An input method changed its unfinished composition."""

    text: str
    """The whole composition so far."""
    start: int = 0
    """The index in `text` at which its selection starts."""
    length: int = 0
    """The number of selected characters."""


@dataclass(frozen=True, slots=True)
class FileDropped(Event):
    """A file was dropped on the window."""

    path: str
    """The file's path."""


@dataclass(frozen=True, slots=True)
class TextDropped(Event):
    """Text was dropped on the window. Of the built-in platforms, only SDL sends this."""

    text: str
    """The dropped text."""


@dataclass(frozen=True, slots=True)
class WindowFocused(Event):
    """The window gained or lost the keyboard focus."""

    focused: bool
    """Whether it has the focus now."""


@dataclass(frozen=True, slots=True)
class MouseFocused(Event):
    """The pointer entered or left the window."""

    focused: bool
    """Whether the pointer is inside it now."""


@dataclass(frozen=True, slots=True)
class WindowExposed(Event):
    """The window's contents were lost and need drawing again."""


@dataclass(frozen=True, slots=True)
class WindowMoved(Event):
    """The window moved on the desktop."""

    x: int
    """Its new x, in the desktop's own coordinates."""
    y: int
    """Its new y, in the desktop's own coordinates."""


@dataclass(frozen=True, slots=True)
class WindowResized(Event):
    """The window's framebuffer changed size. Some systems report 0 by 0 when it is minimised."""

    width: int
    """The new width in pixels."""
    height: int
    """The new height in pixels."""


@dataclass(frozen=True, slots=True)
class WindowVisible(Event):
    """The window was minimised or restored."""

    visible: bool
    """Whether it can be seen now."""


@dataclass(frozen=True, slots=True)
class WindowFullscreen(Event):
    """The system took the window into or out of fullscreen, as macOS's green button does."""

    fullscreen: bool
    """Whether it covers the screen now."""


@dataclass(frozen=True, slots=True)
class CloseRequested(Event):
    """The player asked to close the window."""
