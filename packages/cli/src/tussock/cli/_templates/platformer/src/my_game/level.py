"""The scene that is played: a map, with the score and a pause menu over it."""

from tussock.i18n import _
from tussock.scenegraph import CollisionWorld, Edge, Node2D, WorldView
from tussock.tiles import Factory, MapNode
from tussock.ui import Button, Hud, Label, Menu, Panel
from tussock.values import AnyText

from .nodes import Coin, Hero, Slime


class Level(Node2D):
    def __init__(self) -> None:
        super().__init__()
        self.world = self.add_node(WorldView())
        self.world.add_component(CollisionWorld())
        # Each key is the class of some objects in the map.
        spawn: dict[str, Factory] = {"Hero": Hero, "Slime": Slime, "Coin": Coin}
        self.world.add_node(MapNode("level.tmx", spawn=spawn))
        self.add_node(Hud(Panel(Label(self.progress), anchor="top-start")))
        self.add_node(PauseMenu(self.world))

    def progress(self) -> AnyText:
        if left := len(self.world.find_nodes(Coin)):
            # Translators: {left} counts coins.
            return _("Coins left: {left}").format(left=left)
        return _("You found every coin!")


class PauseMenu(Menu):
    def __init__(self, world: Node2D) -> None:
        panel = Panel(
            Label(_("Paused"), role="title", text_align="center"),
            Button(_("Resume"), self.close),
            Button(_("Start again"), Edge("restart")),
            Button(_("Quit"), Edge("quit")),
        )
        super().__init__(panel, toggle="pause", pauses=world, role="shaded")
