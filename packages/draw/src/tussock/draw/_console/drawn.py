"""A console as a frame holds it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color, Transform

from .._frame import Cells, Clip, DrawnText, Pass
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


def drawn_consoles(passes: Iterable[Pass]) -> Iterator[DrawnConsole]:
    """Each where it ended up, which for one in a recording is where that was replayed."""
    for each in passes:
        for number, (batch, _, _, transform, clip, tint, _) in enumerate(each.draws):
            if isinstance(batch, Cells) and (made := batch.console):
                at = number if each.target is None else None
                yield DrawnConsole(
                    made.glyphs,
                    made.fg,
                    made.bg,
                    made.cell,
                    transform,
                    clip,
                    tint,
                    made.printed,
                    at,
                    made.clusters,
                )


@dataclass(frozen=True, eq=False)
class ConsoleTexts:
    """What was printed and not written over, in the console's pixels. Worked out when read."""

    console: DrawnConsole

    def __iter__(self) -> Iterator[DrawnText]:
        console = self.console
        across, down = console.cell
        for each in console.printed:
            if not (each.text.strip() and each.stands_in(console.glyphs)):
                continue
            left = min([run.x for run in each.runs], default=0)
            right = max([run.cells[1].stop for run in each.runs], default=0)
            top, bottom = (each.runs[0].y, each.runs[-1].y + 1) if each.runs else (0, 0)
            first = each.runs[0].x if each.runs else 0
            yield DrawnText(
                each.text,
                Transform(left * across, top * down),
                (right - left) * across,
                (bottom - top) * down,
                Color(*console.fg[top, first].tolist()),
                console.clip,
                each.cut,
            )
