"""How the screens fit a window of any size, and the pieces that they share."""

from dataclasses import replace

from tussock.draw import Band, Canvas
from tussock.scenegraph import DrawChildren, Node2D, View, Viewports
from tussock.values import Color, Rect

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
    canvas.rect(box.x, box.y, box.width * fullness, box.height, color=color)
