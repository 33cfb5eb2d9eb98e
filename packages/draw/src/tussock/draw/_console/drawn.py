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
    """A copy of a console's cells. `transform` takes its pixels to the target's."""

    glyphs: NDArray[np.uint32]
    fg: NDArray[np.uint8]
    bg: NDArray[np.uint8]
    cell: tuple[int, int]
    transform: Transform
    clip: Clip
    tint: Color
    """What multiplies its colours, the opacity in force included."""
    printed: tuple[Printed, ...] = ()
    draw_index: int | None = None
    """Its place among the draws of the screen's pass. None if it is in a render target."""
    clusters: Clusters = field(default_factory=dict)

    @property
    def columns(self) -> int:
        return int(self.glyphs.shape[1])

    @property
    def rows(self) -> int:
        return int(self.glyphs.shape[0])

    def lines(self) -> list[str]:
        """Each row from left to right, with a space for whatever is not a visible character."""
        return decode(self.glyphs, self.clusters)

    def snapshot(self) -> str:
        """The glyph rows and then the colours, as text to compare."""
        return snapshot(self.glyphs, self.clusters, self.fg, self.bg)
