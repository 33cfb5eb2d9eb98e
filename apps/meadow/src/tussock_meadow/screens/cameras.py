"""How much of the world a view of any size shows."""

import math

from tussock.game import Game
from tussock.scenegraph import Camera, Component
from tussock.values import Rect


def pixel_size(game: Game, width: float, height: float) -> float:
    """How much to enlarge the art for a view of this size to show about 400x225 of it, and
    no less than 320x180 if it can. It comes to whole pixels of the window, so the art stays crisp.
    """
    density = game.screen_fit.transform.determinant**0.5
    nearest = round(density * min(width / 400, height / 225))
    most = math.floor(density * min(width / 320, height / 180))
    return float(max(min(nearest, most), 1) / density)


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
