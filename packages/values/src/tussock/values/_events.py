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
    """`repeat` is true for the presses that the system adds while a key is held."""

    key: Key
    repeat: bool = False


@dataclass(frozen=True, slots=True)
class KeyReleased(Event):
    """A key came up."""

    key: Key


@dataclass(frozen=True, slots=True)
class MouseMoved(Event):
    """The pointer is now at this point."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class MousePressed(Event):
    """A mouse button went down, with the pointer at this point."""

    button: MouseButton
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class MouseReleased(Event):
    """A mouse button came up, with the pointer at this point."""

    button: MouseButton
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class WheelMoved(Event):
    """In notches. `dy` is positive toward the end of a page, `dx` toward its right."""

    dx: float
    dy: float


@dataclass(frozen=True, slots=True)
class PadConnected(Event):
    """A gamepad was plugged in, or was there from the start, and has this slot."""

    slot: int
    name: str


@dataclass(frozen=True, slots=True)
class PadDisconnected(Event):
    """The gamepad in this slot was unplugged."""

    slot: int


@dataclass(frozen=True, slots=True)
class PadPressed(Event):
    """A button of the gamepad in this slot went down."""

    slot: int
    button: PadButton


@dataclass(frozen=True, slots=True)
class PadReleased(Event):
    """A button of the gamepad in this slot came up."""

    slot: int
    button: PadButton


@dataclass(frozen=True, slots=True)
class PadMoved(Event):
    """`value` is raw: no dead zone has been applied."""

    slot: int
    axis: PadAxis
    value: float


@dataclass(frozen=True, slots=True)
class TextEntered(Event):
    """Text that was typed, or committed by an input method."""

    text: str


@dataclass(frozen=True, slots=True)
class TextEdited(Event):
    """An input method's unfinished composition, with the selection inside it."""

    text: str
    start: int = 0
    length: int = 0


@dataclass(frozen=True, slots=True)
class FileDropped(Event):
    """A file was dropped on the window."""

    path: str


@dataclass(frozen=True, slots=True)
class TextDropped(Event):
    """Text was dropped on the window. GLFW never sends this."""

    text: str


@dataclass(frozen=True, slots=True)
class WindowFocused(Event):
    """The window gained or lost the keyboard."""

    focused: bool


@dataclass(frozen=True, slots=True)
class MouseFocused(Event):
    """The pointer entered or left the window."""

    focused: bool


@dataclass(frozen=True, slots=True)
class WindowExposed(Event):
    """The window's contents were lost and need drawing again."""


@dataclass(frozen=True, slots=True)
class WindowMoved(Event):
    """The window's new place, in the desktop's own coordinates."""

    x: int
    y: int


@dataclass(frozen=True, slots=True)
class WindowResized(Event):
    """The framebuffer's new size. Some systems report 0 by 0 for a minimised window."""

    width: int
    height: int


@dataclass(frozen=True, slots=True)
class WindowVisible(Event):
    """The window was minimised or restored."""

    visible: bool


@dataclass(frozen=True, slots=True)
class WindowFullscreen(Event):
    """The system took the window into or out of fullscreen, as macOS's green button does."""

    fullscreen: bool


@dataclass(frozen=True, slots=True)
class CloseRequested(Event):
    """The player asked to close the window."""
