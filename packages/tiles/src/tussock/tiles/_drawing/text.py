"""Draws a text object."""

import math
import re
import unicodedata

from tussock.draw import Canvas, Font
from tussock.scenegraph import Node2D, View
from tussock.values import Transform

from .._data.marks import map_text
from .._data.objects import MapObject, ObjectText

_LINE_HEIGHT = 1.164
"""Tiled sizes text by the em, and a canvas by the line. This is their ratio in the bundled font."""
_BASELINE = 0.8
"""How far down its line that is."""
_SLANT = 0.21


class TextNode(Node2D):
    """It is cut off at its box, as in Tiled. Bold and italic are imitated in the one font."""

    def __init__(self, obj: MapObject, text: ObjectText) -> None:
        super().__init__(width=obj.width, height=obj.height)
        self._text, self._size = text, text.pixel_size * _LINE_HEIGHT
        self._words, self._said = map_text(text.text), text.text
        self._font: Font | None = None
        self._runs: list[tuple[str, float, float, float]] | None = None

    def on_draw(self, canvas: Canvas, view: View) -> None:
        words = self._words
        said = words if isinstance(words, str) else words.in_language(canvas.language)
        if self._runs is None or self._font is not canvas.font or said != self._said:
            self._said = said
            self._font, self._runs = canvas.font, self._lay_out(canvas)
        with canvas.clipped(0, 0, self.width or math.inf, self.height or math.inf):
            self._paint(canvas, self._runs)

    def _paint(self, canvas: Canvas, runs: list[tuple[str, float, float, float]]) -> None:
        text, size = self._text, self._size
        stroke = max(round(size / 20), 1)
        slant = _SLANT if text.italic else 0
        for words, x, y, width in runs:
            baseline = y + size * _BASELINE
            with canvas.transformed(Transform(x + slant * size * _BASELINE, y, vx=-slant)):
                for shift in range(stroke + 1 if text.bold else 1):
                    canvas.text(words, shift, 0, size=size, color=text.color)
            if text.underline:
                canvas.rect(x, baseline + stroke, width, stroke, color=text.color)
            if text.strikeout:
                canvas.rect(x, baseline - size * 0.27, width, stroke, color=text.color)

    def _lay_out(self, canvas: Canvas) -> list[tuple[str, float, float, float]]:
        """Each run of text, with its x, y and width."""
        text, size = self._text, self._size
        lines = [line for part in self._said.split("\n") for line in self._wrap(part, canvas)]
        top = (self.height - len(lines) * size) * {"center": 0.5, "bottom": 1}.get(text.valign, 0)
        # Words are spread from left to right, which would put right-to-left ones out of order.
        rtl = any(unicodedata.bidirectional(each) in ("R", "AL") for each in self._said)
        halign = "right" if rtl and text.halign == "justify" else text.halign
        runs = []
        for number, (line, wrapped) in enumerate(lines):
            pieces = line.split() if wrapped and halign == "justify" else [line]
            widths = [canvas.layout(piece, size=size).width for piece in pieces]
            spare = self.width - sum(widths)
            x = spare * {"center": 0.5, "right": 1}.get(halign, 0)
            for piece, width in zip(pieces, widths, strict=True):
                end = x + width + spare / max(len(pieces) - 1, 1)
                # An underline goes on across the gaps of a justified line.
                ruled = min(end, self.width) - x if len(pieces) > 1 else width
                runs.append((piece, x, top + number * size, ruled))
                x = end
        return runs

    def _wrap(self, paragraph: str, canvas: Canvas) -> list[tuple[str, bool]]:
        """Its lines, each with whether it was broken off. A word too long for one is broken too."""

        def fits(line: str) -> bool:
            return canvas.layout(line.rstrip(), size=self._size).width <= self.width

        if not self._text.wrap:
            return [(paragraph, False)]
        lines, line = [], ""
        for word in re.findall(r"[^\s-]*-+\s*|\S+\s*|\s+", paragraph):
            for number, piece in enumerate([word] if fits(word) else word):
                if line and not fits(line + (piece if number else word)):
                    lines.append((line.rstrip(), True))
                    line = ""
                line += piece
        return [*lines, (line, False)]
