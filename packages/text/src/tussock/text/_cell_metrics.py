"""Measures text as a grid of cells shows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tussock.draw import TextRun, Texture, cell_width

from ._fallback import Fallbacks
from ._layout import Layout
from ._shaping import Glyph, Shaper
from ._typesetter import Typesetter


class CellMetrics(Typesetter):
    """A Font that only measures: a character takes its cells and a line is one row, at any size.

    Wrapping, direction, carets and selections are those of any font. A Console shows the result.
    """

    lays_out_spans = False

    def __init__(self, cell: tuple[int, int]) -> None:
        super().__init__(fallbacks := Fallbacks((), {}))
        self._row_height = cell[1]
        self._shaper = _CellShaper(fallbacks, cell)

    def glyphs(
        self, labels: Sequence[tuple[Any, ...]], scales: Sequence[float]
    ) -> tuple[list[bytes], tuple[Texture, ...]]:
        """Returns no quads, as this font draws nothing."""
        return [b""] * len(labels), ()

    def _layout(self, label: TextRun) -> Layout:
        return super()._layout(label._replace(size=self._row_height, line_spacing=1))


class _CellShaper(Shaper):
    def __init__(self, fallbacks: Fallbacks, cell: tuple[int, int]) -> None:
        super().__init__(fallbacks)
        self._cell_in_ems = cell[0] / cell[1] * fallbacks.first.line[1]

    def shape(
        self,
        text: str,
        start: int,
        stop: int,
        script: str,
        rtl: bool,
        locale: str | None,
        first: Fallbacks | None = None,
    ) -> list[Glyph]:
        face, places = self.fallbacks.first, range(start, stop)[:: -1 if rtl else 1]
        return [(face, 0, at, cell_width(text[at]) * self._cell_in_ems, 0, 0) for at in places]
