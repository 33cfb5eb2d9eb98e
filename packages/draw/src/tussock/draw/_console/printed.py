"""A console's records of the text that is printed on it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussock.values import AnyColor, AnyText

from .._font import Align
from .._span import Spans


class Request(NamedTuple):
    """One call that printed. Lines are aligned in `width` cells from x, and may `wrap` there."""

    text: AnyText
    x: int
    y: int
    width: int
    wrap: bool
    height: int | None
    align: Align
    fg: AnyColor | None
    bg: AnyColor | None
    spans: Spans | None = None


class Run(NamedTuple):
    """The part of a line that is on the grid: its glyphs, and what they replaced."""

    x: int
    y: int
    codes: bytes
    under: tuple[NDArray[np.uint32], NDArray[np.uint8], NDArray[np.uint8]] | None
    """The glyphs and colours that it replaced. Kept only for text that may be printed again."""

    @property
    def cells(self) -> tuple[int, slice]:
        return self.y, slice(self.x, self.x + len(self.codes) // 4)


class Printed(NamedTuple):
    """One printed text, translated and in reading order. It is `cut` if any is off the grid."""

    request: Request
    text: str
    runs: tuple[Run, ...]
    cut: bool

    def is_intact(self, glyphs: NDArray[np.uint32]) -> bool:
        """Whether nothing has been written over it."""
        return all(glyphs[run.cells].tobytes() == run.codes for run in self.runs)
