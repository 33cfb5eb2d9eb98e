"""The scene that is played: a map, with a HUD and a pause menu over it."""

from tussock.scenegraph import CollisionWorld, Node2D, Players, WorldView
from tussock.tiles import MapNode, PlacedObject

from .menus import PauseMenu, Score
from .nodes import Hero, Star

ZOOM = 3


class Level(Node2D):
    def __init__(self) -> None:
        super().__init__()
        self.found = self.stars = 0
        self.world = self.add_node(WorldView())
        self.world.add_component(CollisionWorld())
        # Each key is the class of some objects in the map.
        self.world.add_node(
            MapNode("level.tmx", spawn={"Hero": lambda placed: Hero(), "Star": self.make_star})
        )

        self.score = self.add_node(Score())
        menu = self.add_node(PauseMenu())
        menu.opened.connect(self.pause)
        menu.closed.connect(self.resume)

    def on_enter(self, value: object) -> None:
        self.system(Players).primary.camera.zoom = ZOOM
        self.score.show(self.found, self.stars)

    def make_star(self, placed: PlacedObject) -> Star:
        self.stars += 1
        star = Star()
        star.collected.connect(self.count_star)
        return star

    def count_star(self) -> None:
        self.found += 1
        self.score.show(self.found, self.stars)

    def pause(self) -> None:
        self.world.paused = True

    def resume(self) -> None:
        self.world.paused = False
