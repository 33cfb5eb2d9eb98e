"""Split menus: each player has a shop and a focus of their own, while the others play on.

One player flies with WASD, shops with C and buys with Space. Enter seats a second, who has the
arrows, M and Enter. A pad joins by pressing A, and shops with X.
"""

from functools import partial

from tussock.draw import Canvas
from tussock.game import Game
from tussock.i18n import _
from tussock.scenegraph import (
    Actions,
    Input,
    InputMap,
    Node2D,
    Player,
    PlayerLayer,
    Players,
    Sprite,
    View,
    WorldView,
)
from tussock.ui import Hud, Label, Menu, Panel, Picture, Prompt, Row, ScrollList, TextEntry
from tussock.values import AnyText, Color, Key, Rect, Vec2

FIELD = Rect(0, 0, 640, 480)
LEFT = InputMap.default().half("left").merge({"shop": ["C", "Pad.X"]})
RIGHT = InputMap.default().half("right").merge({"shop": ["M", "Pad.X"]})
GOODS: list[tuple[AnyText, str, int]] = [
    (_("Berries"), "berries", 2),
    (_("Bush"), "bush", 3),
    (_("Hay"), "hay", 1),
    (_("Boulder"), "boulder", 4),
    (_("Fence"), "fence_across", 2),
    (_("Pine"), "pine", 6),
    (_("Maple"), "maple", 7),
    (_("Cherry tree"), "cherry", 9),
]


class Bee(Sprite):
    def __init__(self, player: Player) -> None:
        super().__init__("bee.png", x=200 + 80 * player.index, y=240, z=1, input_owner=player)
        self.player, self.heading, self.coins, self.scale = player, Vec2(), 20, 2
        player.camera.bounds = FIELD
        player.camera.follow(self)

    def on_control(self, actions: Actions) -> None:
        self.heading = actions.vector().limited(1)

    def on_update(self, dt: float) -> None:
        self.visible = self.player.active
        self.position = FIELD.clamp(*self.position + self.heading * 200 * dt)


class Border(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(0, 0, view.width, view.height, color=Color(20, 40, 30), outline=2)


class Seat(PlayerLayer):
    """A Menu under a PlayerLayer fills that player's view, and takes only their input."""

    def __init__(self, bee: Bee, world: WorldView) -> None:
        super().__init__(bee.player)
        self.bee, self.world = bee, world
        self.add_node(Border())
        self.title, self.purse = Label(_("Bee"), role="heading"), Label()
        status = Row(
            self.title, self.purse, Prompt("shop", _("Shop")), role="panel", padding=(10, 4), gap=16
        )
        self.add_node(Hud(status, align="top-start"))
        self.goods = ScrollList(
            GOODS,
            self.buy,
            text=lambda good: good[0],
            build=self.shelf,
            allow=lambda good: good[2] <= bee.coins,
            rows=3,
        )
        name = TextEntry(caption=_("Name"), max_length=10)
        name.changed.connect(partial(setattr, self.title, "text"))
        self.shop = self.add_node(
            Menu(Panel(self.goods, name, padding=8, anchor="bottom"), toggle="shop")
        )
        self.pay(0)

    def shelf(self, good: tuple[AnyText, str, int]) -> Row:
        text, image, price = good
        picture = Picture(f"tiles/props/{image}.png", width=24, height=24)
        return Row(picture, Label(text, grow=1), Label(str(price), role="badge"))

    def buy(self, good: tuple[AnyText, str, int]) -> None:
        self.world.add_node(
            Sprite(f"tiles/props/{good[1]}.png", x=self.bee.x, y=self.bee.y, scale=2)
        )
        self.pay(good[2])
        self.shop.close()

    def pay(self, price: int) -> None:
        self.bee.coins -= price
        self.purse.text = _("Coins: {coins}").format(coins=self.bee.coins)
        self.goods.refresh()


class Market(Node2D):
    def on_add(self) -> None:
        world = self.add_node(WorldView())
        world.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
        for player in self.system(Players):
            self.add_node(Seat(world.add_node(Bee(player)), world))

    def on_control(self, actions: Actions) -> None:
        if self.system(Input).pressed(Key.ENTER):
            self.system(Players).split_keyboard(LEFT, RIGHT)


def create() -> Game:
    return Game(
        Market(), caption=_("Split menus"), catalogs="ui_translations", seats=4, input_map=LEFT
    )


if __name__ == "__main__":
    create().run()
