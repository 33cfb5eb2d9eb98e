"""The terminal renderer, which shows a frame's consoles as the terminal's own characters."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from tussock.draw import Frame, RenderStats
from tussock.values import BackendUnavailableError, Platform, Presentation

from ._flatten import Picture, flatten
from ._platform import TerminalPlatform

_NO_CONSOLE = (
    "The game is drawing no console, and a terminal can show nothing else. "
    "Play it in a window instead. Ctrl-C quits."
)


class TerminalRenderer:
    """Draws a frame's consoles on a `TerminalPlatform`. See `tussock.draw.Renderer`."""

    presentation: ClassVar[Presentation] = Presentation.CELLS
    """The kind of window that this renderer draws in."""

    def __init__(self, platform: Platform | None = None) -> None:
        if not isinstance(platform, TerminalPlatform):
            raise BackendUnavailableError(
                "The terminal renderer draws only on the terminal platform, and makes no pictures."
            )
        self._platform = platform
        self._picture: Picture | None = None
        self._message = ""
        self._had_console = False
        self._sent = 0

    @property
    def description(self) -> str:
        """The renderer's device in words."""
        return "a terminal"

    @property
    def stats(self) -> RenderStats:
        """The last frame's cost: the writes and the bytes that were sent to the terminal."""
        return RenderStats(draw_calls=int(self._sent > 0), uploaded_bytes=self._sent)

    def render(self, frame: Frame) -> None:
        """Flattens a frame's consoles and rectangles into one grid of cells."""
        self._picture = flatten(frame)
        self._had_console |= bool(frame.consoles)
        # A console game may have an empty moment, as between two scenes.
        empty = self._had_console and not self._picture and not frame.texts
        self._message = "" if empty else _NO_CONSOLE

    def present(self) -> None:
        """Sends the cells that changed to the terminal, or a message if there is no console."""
        if self._picture:
            self._sent = self._platform._present_picture(self._picture)
        else:
            self._sent = self._platform._present_message(self._message)

    def read_pixels(self) -> NDArray[np.uint8]:
        """Raises RuntimeError, as a terminal has no pixels."""
        raise RuntimeError("A terminal has no pixels to read. Take screenshots in a window.")

    def close(self) -> None:
        """Frees the last frame. Calling it again does nothing."""
        self._picture = None
