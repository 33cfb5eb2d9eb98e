"""The SDL platform."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tussock.values import BackendUnavailableError, Diagnosis, Presentation, Rect, WindowSettings
from tussock.values.backend import DesktopPlatform

from ._library import INSTALL_ADVICE, is_installed, start_sdl

if TYPE_CHECKING:
    from ._window import Window


class SdlPlatform(DesktopPlatform["Window"]):
    """A desktop window that also has rumble, input methods' compositions and dropped text.

    See `tussock.values.Platform`. Use every instance from the main thread.
    """

    @staticmethod
    def missing_extra() -> str | None:
        """Returns how to install SDL if that has not been done, or else None."""
        return None if is_installed() else INSTALL_ADVICE

    @staticmethod
    def diagnose() -> Iterator[Diagnosis]:
        """Yields the state of SDL and of each gamepad's rumble, for `tussock doctor`."""
        if not is_installed():
            detail = "Only a game that chooses it, as for rumble, needs it."
            yield Diagnosis("SDL", False, detail, INSTALL_ADVICE)
            return
        try:
            description = start_sdl()
        except BackendUnavailableError as error:
            yield Diagnosis("SDL", False, str(error))
            return
        from ._pads import describe_pads

        yield Diagnosis("SDL", True, description)
        yield from (Diagnosis("Pads", True, each) for each in describe_pads())

    def rumble(self, slot: int, low: float, high: float, seconds: float) -> None:
        """Runs a pad's motors at strengths from 0 to 1. A pad that has none ignores it."""
        if self._window:
            self._window.pads.rumble(slot, low, high, seconds)

    def set_text_area(self, area: Rect) -> None:
        """Has an input method put its candidates beside this area of the window's pixels."""
        if self._window:
            self._window.set_text_area(area)

    def create_window(self, settings: WindowSettings, presentation: Presentation) -> Window:
        """Starts SDL and makes a hidden window, for `open`."""
        start_sdl()
        from ._window import Window  # Imports sdl2, which start_sdl has to be the first to do.

        return Window(settings, presentation)
