"""A console as a frame holds it."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color, Transform

from .._quads import Clip
from .characters import Clusters, decode
from .printed import Printed
from .snapshot import snapshot


@dataclass(frozen=True, eq=False)
class DrawnConsole:
    """A copy of a console as it was drawn in a frame, for tests and terminals."""

    glyphs: NDArray[np.uint32]
    """The cells' code points, indexed [y, x]."""
    fg: NDArray[np.uint8]
    """The glyphs' colours, as straight RGBA."""
    bg: NDArray[np.uint8]
    """The colours behind the glyphs, as straight RGBA."""
    cell: tuple[int, int]
    """A cell's width and height in the console's pixels."""
    transform: Transform
    """The transform from the console's pixels to the target's."""
    clip: Clip
    """The clipping rectangle that it was drawn under."""
    tint: Color
    """The colour that multiplies its own, with the canvas's opacity included."""
    printed: tuple[Printed, ...] = ()
    """The texts that had been printed on it."""
    draw_index: int | None = None
    """Its index among the draws of the screen's pass, or None in a render target."""
    clusters: Clusters = field(default_factory=dict)
    """The text of each cell that has combining marks, by (y, x)."""

    @property
    def columns(self) -> int:
        """The number of cells in a row."""
        return int(self.glyphs.shape[1])

    @property
    def rows(self) -> int:
        """The number of rows."""
        return int(self.glyphs.shape[0])

    def lines(self) -> list[str]:
        """Returns each row as text, with a space for whatever is not a visible character."""
        return decode(self.glyphs, self.clusters)

    def snapshot(self) -> str:
        """Returns the rows of glyphs and then the colours, as text for a test to compare."""
        return snapshot(self.glyphs, self.clusters, self.fg, self.bg)
