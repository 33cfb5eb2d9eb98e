"""How the screens fit a window of any size, and the pieces that they share."""

import math
from dataclasses import replace

from tussock.draw import Band, Canvas
from tussock.game import Game
from tussock.scenegraph import Camera, Component, DrawChildren, Node2D, View
from tussock.values import Color, Rect

from ..art import INK, Art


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


def label(canvas: Canvas, text: str, x: float, y: float, size: int = 9, color: Color = INK) -> None:
    """Centred on a point."""
    canvas.text(text, x, y - size / 2, size=size, color=color, align="center")


def banner(canvas: Canvas, art: Art, text: str, x: float, y: float, size: int = 9) -> None:
    """A label on a panel that fits it."""
    box = panel(canvas, art, x, y, canvas.layout(text, size=size).width + 16, size + 9)
    label(canvas, text, *box.center, size)
