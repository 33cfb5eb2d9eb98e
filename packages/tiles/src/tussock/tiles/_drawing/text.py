"""Draws a text object."""

import math
import re
from collections.abc import Iterator
from typing import Any

from tussock.draw import Align, Canvas, TextLayout, TextLine
from tussock.scenegraph import Node2D, View
from tussock.values import Transform

from .._data.marks import map_text
from .._data.objects import MapObject, ObjectText

_LINE_HEIGHT = 1.164
"""Tiled sizes text by the em, and a canvas by the line. This is their ratio in the bundled font."""
_SLANT = 0.21
_STRIKE = 0.27
"""How much of a line's height a strikeout is over the baseline."""
_ALIGNS: dict[str, Align] = {"center": "center", "right": "right", "justify": "start"}


def _size(font: Any, em: float) -> float:
    """Returns the line height for Tiled's size. A bitmap font takes a nearby one that is crisp."""
    if em > 0 and getattr(font, "is_bitmap", False):
        return float(font.crisp_size(font.size_for_em(em)))
    return em * _LINE_HEIGHT


class TextNode(Node2D):
    """Draws a text object, cut off at its box as in Tiled. Bold and italic are imitated."""

    def __init__(self, obj: MapObject, text: ObjectText) -> None:
        super().__init__(width=obj.width, height=obj.height)
        self._text = text
        self._content = map_text(text.text)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        text = self._text
        size = _size(canvas.font, text.pixel_size)
        if not size > 0:
            return
        align, width = _ALIGNS.get(text.halign, "left"), self.width if text.wrap else None
        layout = canvas.layout(self._content, size=size, align=align, width=width)
        across = {"center": 0.5, "right": 1, "start": layout.bounds.x < 0}.get(align, 0)
        x = 0 if text.wrap else self.width * across
        y = (self.height - layout.height) * {"center": 0.5, "bottom": 1}.get(text.valign, 0)
        stroke = max(round(size / 20), 1)
        shifts = range(stroke + 1 if text.bold else 1)
        spread = text.wrap and text.halign == "justify"
        box = canvas.clipped(0, 0, self.width or math.inf, self.height or math.inf)
        with box, canvas.translated(x, y):
            if not (spread or text.italic):
                for shift in shifts:
                    canvas.text(
                        layout.text, shift, 0, size=size, color=text.color, align=align, width=width
                    )
            for line, after in zip(layout.lines, [*layout.lines[1:], None], strict=True):
                left, top, length, _ = line.bounds
                pieces = [(layout.text[line.start : line.stop].rstrip(), left)]
                if spread and after and after.start == line.stop and " " in pieces[0][0].strip():
                    pieces, left, length = list(self._spread(layout, line)), 0, self.width
                if spread or text.italic:
                    self._draw_pieces(canvas, pieces, size, top, line.baseline - top, shifts)
                if text.underline:
                    canvas.rect(left, line.baseline + stroke, length, stroke, color=text.color)
                if text.strikeout:
                    middle = line.baseline - size * _STRIKE
                    canvas.rect(left, middle, length, stroke, color=text.color)

    def _draw_pieces(
        self,
        canvas: Canvas,
        pieces: list[tuple[str, float]],
        size: float,
        y: float,
        ascent: float,
        shifts: range,
    ) -> None:
        slant = _SLANT if self._text.italic else 0
        for words, x in pieces:
            with canvas.transformed(Transform(x + slant * ascent, y, vx=-slant)):
                for shift in shifts:
                    canvas.text(words, shift, 0, size=size, color=self._text.color)

    def _spread(self, layout: TextLayout, line: TextLine) -> Iterator[tuple[str, float]]:
        """A justified line's words in reading order, each with its x."""
        words = []
        for word in re.compile("[^ ]+").finditer(layout.text, line.start, line.stop):
            boxes = layout.selection(*word.span())
            words.append((word[0], min((box.x for box in boxes), default=line.bounds.x)))
        xs = sorted(x for _, x in words)
        gap = (self.width - line.bounds.width) / (len(words) - 1)
        return ((word, x - line.bounds.x + gap * xs.index(x)) for word, x in words)
