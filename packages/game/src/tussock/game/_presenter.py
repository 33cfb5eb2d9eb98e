"""Presenter: gets rendered frames onto a window that may refuse or lose them."""

from tussock.draw import Frame

from ._window import Window


class Presenter:
    """Shows frames, and shows the last one again without running a hook."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self.last_frame: Frame | None = None
        self.pending = False
        """Whether the window has yet to accept the frame last rendered."""

    def present(self, frame: Frame | None) -> None:
        self.pending = self._window.renderer.present() is False
        self.last_frame = frame

    def retry(self) -> None:
        """Offers the last frame again if the window refused it."""
        if self.pending and self._window.is_showing:
            self.present(self.last_frame)

    def repaint(self) -> None:
        """Renders the last frame again, unless that would draw into a render target twice."""
        frame = self.last_frame
        if frame and sum(not each.dither for each in frame.passes) == 1:
            self._window.renderer.render(frame)
            self.present(frame)
