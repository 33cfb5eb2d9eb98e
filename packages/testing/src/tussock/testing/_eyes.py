"""The part of the Harness that looks at what is drawn."""

from __future__ import annotations

from os import PathLike

import PIL.Image

from tussock.draw import Frame
from tussock.game import Loop
from tussock.i18n import without_isolates
from tussock.scenegraph import Gizmos, Node2D, Player

from ._finder import Finder
from ._golden import assert_matches_golden
from ._ui.overflows import Overflow, find_overflows


class Eyes(Finder):
    """Each look draws the last tick exactly, and lets no time pass."""

    _loop: Loop
    _record: bool

    def overflows(self, locale: str | None = None) -> list[Overflow]:
        """The texts that cannot be read in full now, or could not be in another locale."""
        return find_overflows(self.app, self._peek, locale)

    def render(self) -> Frame:
        """Draws the last tick exactly, reads nothing back, and returns the frame's data."""
        frame = self._compose()
        self._loop.render(frame)
        return frame

    def screenshot(self) -> PIL.Image.Image:
        """Draws the last tick exactly, and returns the window's pixels as RGBA."""
        self.render()
        return self.app.screenshot()

    def texts(self, player: Player | None = None) -> list[str]:
        """The strings on screen now, in the order drawn. With a player, those in their view."""
        texts = [text for text in self._peek().texts if text.visible]
        if player is not None:
            view = self.game.viewports.screen_for(player)
            area = view and self.app.screen_fit.transform.bounds(view.rect)
            texts = [each for each in texts if area and area.contains(*each.shown.center)]
        return [without_isolates(text.text) for text in texts]

    def snapshot(self) -> str:
        """Each console on the screen as text: its glyph rows, and then its colours."""
        consoles = self._peek().consoles
        if not consoles:
            raise LookupError("No console is drawn now. For other drawing, use h.screenshot().")
        return "\n".join([each.snapshot() for each in consoles])

    def gizmos(self, *channels: str) -> Gizmos:
        """What the tree pushes for these debug channels, or for "all", and what it offers."""
        if self.game.debug is None:
            raise RuntimeError("A release build has no debug view. Make the Game with debug=True.")
        return self.game.debug.collect(channels)

    def assert_golden(
        self, path: str | PathLike[str], *, tolerance: int = 2, allowed: float = 0.0
    ) -> None:
        """`assert_matches_golden` on a screenshot."""
        __tracebackhide__ = True
        assert_matches_golden(self.screenshot(), path, tolerance=tolerance, allowed=allowed)

    def _ui_root(self) -> Node2D:
        # A replay repeats no look, but it repeats a draw, which lays the UI out too.
        if self._record and self._loop.running:
            self._peek()
        return self.game.root

    def _peek(self) -> Frame:
        frame = self._compose()
        if len(frame.passes) > 1:
            # The game may draw into a render target only once, and must not lose that.
            self._loop.render(frame)
        return frame

    def _compose(self) -> Frame:
        if not self.platform.is_open:
            raise RuntimeError("The Harness is closed. Look at the game inside its `with` block.")
        return self._loop.compose()
