"""The GLFW platform."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tussock.values import Diagnosis, Presentation, WindowSettings
from tussock.values.backend import DesktopPlatform

from ._library import start_glfw

if TYPE_CHECKING:
    from ._window import Window


class GlfwPlatform(DesktopPlatform["Window"]):
    """A desktop window on X11, Wayland, Windows or macOS. See `tussock.values.Platform`.

    Use every instance from the main thread. With no window open, or one that is lost, queries give
    neutral answers and setters do nothing.
    """

    @staticmethod
    def diagnose() -> Iterator[Diagnosis]:
        """Yields the state of the display and the gamepads, for `tussock doctor`."""
        from ._diagnosis import diagnose

        return diagnose()

    def create_window(self, settings: WindowSettings, presentation: Presentation) -> Window:
        """Starts GLFW and makes a hidden window, for `open`."""
        start_glfw()
        from ._window import Window  # Imports glfw, which start_glfw has to be the first to do.

        return Window(settings, presentation)
