"""How the screens fit a window of any size, and the pieces that they share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from tussock.draw import Align, Band, Canvas
from tussock.scenegraph import DrawChildren, Node2D, View, Viewports
from tussock.values import AnyText, Color, Rect

from ..art import EDGE, PANEL


def fit_scale(viewports: Viewports) -> float:
    """Screens are laid out for at least 640x480, and enlarged by this much."""
    return min(viewports.width / 640, viewports.height / 480)


def fit_zoom(viewports: Viewports, views: int = 1) -> float:
    """A larger window shows the world larger, rather than more of it."""
    size = max(viewports.width / 760, viewports.height / 480)
    return size * (0.8 if views <= 1 else 0.62)


class Fitted(Node2D):
    """Draws a node enlarged by `fit_scale`, in a view that is smaller to match."""

    def __init__(self, child: Node2D, band: Band | None = None) -> None:
        super().__init__(band=band)
        self.add_node(child)

    def on_draw_children(self, canvas: Canvas, view: View, draw: DrawChildren) -> None:
        scale = fit_scale(self.system(Viewports))
        with canvas.scaled(scale):
            draw(canvas, replace(view, width=view.width / scale, height=view.height / scale))


def panel(canvas: Canvas, box: Rect, edge: Color = EDGE) -> None:
    canvas.rect(*box, color=PANEL)
    canvas.rect(*box, color=edge, outline=1)


def meter(canvas: Canvas, box: Rect, fullness: float, color: Color) -> None:
    canvas.rect(*box, color=color.with_alpha(56))
    full = Rect(box.x, box.y, box.width * fullness, box.height)
    canvas.rect(*mirrored(canvas, full, box.center.x), color=color)


def right_to_left(canvas: Canvas) -> bool:
    return canvas.language is not None and canvas.language.direction == "rtl"


def mirrored(canvas: Canvas, box: Rect, about: float) -> Rect:
    """A box laid out for English, reflected about an x if the language runs from the right."""
    return Rect(2 * about - box.right, *box[1:]) if right_to_left(canvas) else box


def label(
    canvas: Canvas,
    text: AnyText,
    box: Rect,
    color: Color,
    side: Literal["start", "center", "end"] = "center",
) -> None:
    """One line as high as a box, or smaller if it would be too wide. Sides follow the language."""
    size = box.height * box.width / max(canvas.layout(text, size=box.height).width, box.width)
    x, y = box.center
    align: Align = "center"
    if side != "center":
        on_right = (side == "end") != right_to_left(canvas)
        x, align = (box.right, "right") if on_right else (box.x, "left")
    canvas.text(text, x, y, size=size, color=color, align=align, valign="center")


def centered(x: float, top: float, width: float, height: float) -> Rect:
    return Rect(x - width / 2, top, width, height)


def row(canvas: Canvas, items: Sequence[tuple[AnyText, Color]], box: Rect) -> None:
    """Labels side by side from the left, in the middle of a box, and shrunk alike to fit it."""
    widths = [canvas.layout(text, size=box.height).width + 1.4 * box.height for text, _ in items]
    scale = min(box.width / sum(widths), 1)
    x, y, size = box.center.x - scale * sum(widths) / 2, box.center.y, scale * box.height
    for (text, color), width in zip(items, widths, strict=True):
        middle = x + scale * width / 2
        canvas.text(text, middle, y, size=size, color=color, align="center", valign="center")
        x += scale * width
