"""Draws the pictures in a line of text, in the room that its layout has left for them."""

import math
from typing import Any

import numpy as np

from tussock.values import Rect

from ._font import TextRun
from ._motion import motion_offsets, motion_table
from ._recorder import CALL, FAR, saturated
from ._spans import Marked, indices


def draw_inlines(
    canvas: Any, marked: Marked, label: TextRun, font: Any, x: float, y: float, alpha: int, z: float
) -> None:
    """Draws the pictures of a label that was recorded at (x, y), with its alpha and its z."""
    recorder, scale = canvas._recorder, canvas._pixel_scale(canvas.transform)
    if not (0 < label.size * scale < FAR and math.isfinite(x + y)):
        return
    first_label, first_call = len(recorder.labels), len(recorder.calls) // CALL.itemsize
    boxes, alphas = font.layout_of(label).boxes, _alphas(marked)
    offsets = _offsets(marked, scale, canvas.time)
    for (span, (picture, _)), offset in zip(marked.inlines, offsets, strict=True):
        box, opacity = boxes.get(span.start), alpha * alphas.get(span.start, 255) / 255**2
        if box is None or not opacity:
            continue
        # Its offset is whole pixels, as that of a glyph is.
        left, top = (
            (box.x * scale + 0.5) // 1 + offset.real,
            (box.y * scale + 0.5) // 1 + offset.imag,
        )
        rect = Rect(x + left / scale, y + top / scale, box.width, box.height)
        if opacity == 1:
            picture.draw(canvas, rect, font)
        else:
            with canvas.faded(opacity):
                picture.draw(canvas, rect, font)
    if z:
        # Set afterwards, since a theme's looks take no z.
        np.frombuffer(recorder.calls, CALL)["z"][first_call:] = saturated(float(z))
    for number in range(first_label, len(recorder.labels)):
        recorder.marked[number] = None


def _alphas(marked: Marked) -> dict[int, int]:
    alphas: dict[int, int] = {}
    if any(color.a < 255 for _, color in marked.colors):
        for span, color in marked.colors:
            alphas |= dict.fromkeys(indices(span, len(marked.text)), color.a)
    return alphas


def _offsets(marked: Marked, scale: float, time: float) -> list[complex]:
    if not marked.motions:
        return [0j] * len(marked.inlines)
    table = motion_table(marked.text, marked.motions)[[span.start for span, _ in marked.inlines]]
    return list(motion_offsets(table * (1, scale, scale), time).tolist())
