"""Draws the pictures in a line of text, in the room that its layout has left for them."""

from typing import Any

from ._motion import motion_offsets, motion_table
from ._spans import Marked, indices


def draw_inlines(canvas: Any, marked: Marked, layout: Any, font: object, scale: float) -> None:
    """Draws the pictures of a text that is at (0, 0), where a unit is `scale` pixels."""
    boxes, length = layout.boxes, len(marked.text)
    alphas: dict[int, int] = {}
    if any(color.a < 255 for _, color in marked.colors):
        for span, color in marked.colors:
            alphas |= dict.fromkeys(indices(span, length), color.a)
    offsets = None
    if any(span.start in moving for span, _ in marked.inlines for moving, _ in marked.motions):
        table = motion_table(marked.text, marked.motions) * (1, scale, scale)
        offsets = (motion_offsets(table, canvas.time) / scale).tolist()
    for span, (picture, _) in marked.inlines:
        rect, alpha = boxes.get(span.start), alphas.get(span.start, 255)
        if rect is None or not alpha:
            continue
        if offsets:
            rect = rect.moved(offsets[span.start].real, offsets[span.start].imag)
        if alpha == 255:
            picture.draw(canvas, rect, font)
        else:
            with canvas.faded(alpha / 255):
                picture.draw(canvas, rect, font)
