"""Split screen: one world, drawn once for each player through their own camera.

The arrows fly the first bee. Tab adds a second on WASD, and a pad joins by pressing A.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import (
    Actions,
    Binding,
    InputMap,
    Node2D,
    Player,
    PlayerLayer,
    Players,
    Sprite,
    View,
    WorldView,
)
from tussock.values import Color, Device, Rect, Vec2

FIELD = Rect(0, 0, 1280, 960)
TINTS = [Color.parse(each) for each in ("#ffffff", "#ff9ad0", "#9ad8ff", "#ffb070")]


def controls(up: str, left: str, down: str, right: str) -> InputMap:
    across = Binding(pairs=[(left, right)], stick="Pad.LeftX")
    along = Binding(pairs=[(up, down)], stick="Pad.LeftY")
    return InputMap({"move_x": across, "move_y": along, "share": "Tab"})


class Bee(Sprite):
    def __init__(self, player: Player) -> None:
        x, tint = 550 + 60 * player.index, TINTS[player.index]
        super().__init__("bee.png", x=x, y=480, scale=2, color=tint, input_owner=player)
        self.player, self.heading = player, Vec2()
        player.camera.bounds, player.camera.smoothing = FIELD, 0.15
        player.camera.follow(self)

    def on_control(self, actions: Actions) -> None:
        self.heading = actions.vector().limited(1)

    def on_update(self, dt: float) -> None:
        self.visible = self.player.active
        self.position = FIELD.clamp(*self.position + self.heading * 240 * dt)
        if self.heading.x:
            self.flip_x = self.heading.x < 0


class Label(Node2D):
    """Under a PlayerLayer, (0, 0) is the corner of that player's view."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.seat = player.index

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(0, 0, view.width, view.height, color=Color(20, 40, 30), outline=2)
        canvas.rect(8, 8, 88, 28, color=Color(20, 40, 30, 190), radius=6)
        canvas.text(f"Player {self.seat + 1}", 52, 13, color=TINTS[self.seat], align="center")


class Meadow(Node2D):
    def on_add(self) -> None:
        world = self.add_node(WorldView())
        for x, y in [(0, 0), (640, 0), (0, 480), (640, 480)]:
            world.add_node(Sprite("meadow.png", x=x, y=y, anchor=(0, 0), scale=2))
        for n in range(2, 44):
            tree = world.add_node(Sprite("tree.png", scale=2))
            tree.position = FIELD.center + Vec2.from_angle(137.5 * n, 105 * n**0.5)
        # An empty seat has no view, so its layer is not drawn until someone joins.
        for player in self.system(Players):
            world.add_node(Bee(player))
            self.add_node(PlayerLayer(player)).add_node(Label(player))

    def on_control(self, actions: Actions) -> None:
        players = self.system(Players)
        typists = sum(player.device is Device.KEYBOARD for player in players)
        if actions.pressed("share") and typists == 1:
            players.seat(Device.KEYBOARD, controls("W", "A", "S", "D"))


def create() -> Game:
    arrows = controls("Up", "Left", "Down", "Right")
    return Game(Meadow(), caption="Split screen", seats=4, input_map=arrows)


if __name__ == "__main__":
    create().run()
