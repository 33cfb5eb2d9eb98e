"""Scroll map: a Tiled map under a camera, which draws only the part that shows.

Arrows, WASD or a pad scroll, and Space changes the zoom. Open media/level.tmx in Tiled to edit it.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, Players, View, WorldView
from tussock.tiles import MapNode
from tussock.values import Color, Vec2

SPEED = 160


class Viewer(Node2D):
    def on_add(self) -> None:
        self.map = self.add_node(WorldView()).add_node(MapNode("level.tmx", confine_cameras=True))
        self.camera = self.system(Players).primary.camera
        self.camera.zoom = 2
        self.center, self.heading = self.map.bounds.center, Vec2()
        self.camera.center_on(*self.center)

    def on_control(self, actions: Actions) -> None:
        self.heading = actions.vector().limited(1)
        if actions.pressed("fire"):
            self.camera.zoom = self.camera.zoom % 4 + 1

    def on_update(self, dt: float) -> None:
        # The camera stops at the map's edge, so go on from where it really looks.
        game = self.system(Game)
        self.center = self.camera.resolve(game.width, game.height).center
        self.camera.center_on(*self.center + self.heading * SPEED * dt)


class Caption(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        (viewer,) = self.root.find_nodes(Viewer)
        x, y = viewer.map.geometry.cell_at(*viewer.center)
        tile = viewer.map.level.tile(viewer.map.tile_layer("ground").cell(x, y))
        canvas.circle(view.width / 2, view.height / 2, 6, outline=2)
        canvas.rect(8, 8, 180, 28, color=Color(20, 40, 30, 190), radius=6)
        canvas.text(f"Cell {x}, {y}: {tile.class_name or 'Grass'}", 18, 13)


def create() -> Game:
    root = Node2D()
    root.add_node(Viewer())
    root.add_node(Caption())
    return Game(root, caption="Scroll map")


if __name__ == "__main__":
    create().run()
