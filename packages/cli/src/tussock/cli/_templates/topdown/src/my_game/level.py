"""The scene that is played: a map, with a HUD and a pause menu over it."""

from tussock.i18n import _
from tussock.scenegraph import CollisionWorld, Node2D, WorldView
from tussock.tiles import MapNode, PlacedObject
from tussock.values import AnyText

from .menus import PauseMenu, Score
from .nodes import Hero, Star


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

        self.add_node(Score(self.progress))
        self.add_node(PauseMenu(self.world))

    def make_star(self, placed: PlacedObject) -> Star:
        self.stars += 1
        star = Star()
        star.collected.connect(self.count_star)
        return star

    def count_star(self) -> None:
        self.found += 1

    def progress(self) -> AnyText:
        if self.found == self.stars:
            return _("You found every star!")
        # Translators: {found} and {total} count stars.
        return _("Stars: {found} of {total}").format(found=self.found, total=self.stars)
