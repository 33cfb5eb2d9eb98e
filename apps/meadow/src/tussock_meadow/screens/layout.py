"""How the screens fit a window of any size, and the pieces that they share."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tussock.draw import Band, Canvas
from tussock.game import Game
from tussock.scenegraph import Camera, Component, DrawChildren, Node2D, View
from tussock.values import AnyText, Color, Rect

from ..art import INK, Art

_GAP = 3


def pixel_size(game: Game, width: float, height: float) -> float:
    """How much to enlarge the art for a view of this size to show about 400x225 of it, and
    no less than 320x180 if it can. It comes to whole pixels of the window, so the art stays crisp.
    """
    density = game.screen_fit.transform.determinant**0.5
    nearest = round(density * min(width / 400, height / 225))
    most = math.floor(density * min(width / 320, height / 180))
    return float(max(min(nearest, most), 1) / density)


class Fitted(Node2D):
    """Draws a node enlarged by `pixel_size`, in a view that is smaller to match."""

    def __init__(self, child: Node2D, band: Band | None = None) -> None:
        super().__init__(band=band)
        self.add_node(child)

    def on_draw_children(self, canvas: Canvas, view: View, draw: DrawChildren) -> None:
        scale = pixel_size(self.system(Game), view.width, view.height)
        with canvas.scaled(scale):
            draw(canvas, replace(view, width=view.width / scale, height=view.height / scale))


class FitCameras(Component):
    """Keeps every camera's zoom at the `pixel_size` of its view."""

    def on_update(self, dt: float) -> None:
        game = self.node.system(Game)
        for view in game.viewports.views:
            if view.camera:
                view.camera.zoom = pixel_size(game, view.width, view.height)


def look_at(game: Game, x: float, y: float, bounds: Rect) -> None:
    """Gives the whole screen to one camera."""
    camera = Camera(zoom=pixel_size(game, game.width, game.height), bounds=bounds)
    camera.center_on(x, y)
    game.viewports.solo(camera)


def panel(canvas: Canvas, art: Art, x: float, y: float, width: float, height: float) -> Rect:
    """Centred on a point, as nearly as whole pixels allow."""
    box = Rect(*map(round, Rect.from_center(x, y, width, height)))
    canvas.nine_slice(art.panel, *box)
    return box


def right_to_left(canvas: Canvas) -> bool:
    return canvas.language is not None and canvas.language.direction == "rtl"


def mirrored(canvas: Canvas, box: Rect, about: float) -> Rect:
    """A box laid out for English, reflected about an x if the language runs from the right."""
    return Rect(2 * about - box.right, *box[1:]) if right_to_left(canvas) else box


def label(
    canvas: Canvas, text: AnyText, x: float, y: float, room: float, size: float, color: Color = INK
) -> None:
    """Centred on a point, and shrunk if it is wider than `room`."""
    size *= room / max(canvas.layout(text, size=size).width, room)
    canvas.text(text, x, y, size=size, color=color, align="center", valign="center")


def note(
    canvas: Canvas,
    art: Art,
    lines: Sequence[tuple[AnyText, float, Color]],
    x: float,
    y: float,
    room: float,
    *,
    anchor: float = 0.5,
    padding: float = 4,
) -> Rect:
    """Texts, each with its size and colour, on a panel that fits them. They wrap to `room`.

    `anchor` is the part of the panel that is at y, from 0 for its top to 1 for its bottom.
    """
    width = room - 2 * (padding + 4)
    layouts = [canvas.layout(text, size=size, width=width) for text, size, _ in lines]
    across = max(each.width for each in layouts) + 2 * (padding + 4)
    down = sum(each.height + _GAP for each in layouts) - _GAP + 2 * padding + 1
    box = panel(canvas, art, x, y + (0.5 - anchor) * down, across, down)
    top = box.y + padding
    for (text, size, color), layout in zip(lines, layouts, strict=True):
        canvas.text(text, x - width / 2, top, size=size, color=color, width=width, align="center")
        top += layout.height + _GAP
    return box


def row(canvas: Canvas, items: Sequence[tuple[AnyText, Color]], box: Rect) -> None:
    """Labels side by side from the left, in the middle of a box, and shrunk alike to fit it."""
    widths = [canvas.layout(text, size=box.height).width + 1.4 * box.height for text, _ in items]
    scale = min(box.width / sum(widths), 1)
    x, y, size = box.center.x - scale * sum(widths) / 2, box.center.y, scale * box.height
    for (text, color), width in zip(items, widths, strict=True):
        middle = x + scale * width / 2
        canvas.text(text, middle, y, size=size, color=color, align="center", valign="center")
        x += scale * width
