"""Localization: text that is declared once, and drawn in each player's language.

Left and Right switch the game's language, and Up and Down change the count. Tab seats a second
player on WASD, whose language is their own. The catalogs in `translations` are model-translated.
"""

from datetime import date, timedelta

from tussock.draw import Align, Canvas
from tussock.game import Game
from tussock.i18n import _, locale_name, ngettext, pgettext
from tussock.scenegraph import Actions, Input, InputMap, Node2D, Player, PlayerLayer, View
from tussock.text import FontStack
from tussock.values import Color, Device, Key

PAPER, INK, FAINT, ROSE = map(Color.parse, ("#fff6dd", "#33263b", "#82543f", "#c2366b"))
JAPANESE = "fonts/NotoSansCJKjp-Subset.otf"
TODAY = date(2030, 5, 1)
WASD = {"ui_up": "W", "ui_left": "A", "ui_down": "S", "ui_right": "D"}

TITLE = _("Flower stall")
# Translators: What is between the tags is drawn in colour.
BASKET = ngettext("You have <b>{n} flower</b>.", "You have <b>{n} flowers</b>.")
PRICE = _("Price in coins: <b>{price:,.2f}</b>")
# Translators: Keep ":long", which writes the month as a word.
FRESH = _("Fresh until <b>{day:long}</b>")
# Translators: {colors} is a list, joined with your word for "and".
STOCK = _("Colours: {colors}")
COLORS = [pgettext("colour", "red"), pgettext("colour", "white"), pgettext("colour", "orange")]


class Stall(Node2D):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player, self.flowers = player, 1

    def on_control(self, actions: Actions) -> None:
        more = actions.pressed("ui_up") - actions.pressed("ui_down")
        self.flowers = min(max(self.flowers + more, 0), 24)
        if step := actions.pressed("ui_right") - actions.pressed("ui_left"):
            game = self.system(Game)
            locales = game.translator.catalogs.locales
            now = game.translator.for_player(self.player).catalog_locale
            locale = locales[(locales.index(now) + step) % len(locales)]
            if self.player is game.players.primary:
                game.locale = locale
            else:
                self.player.locale = locale

    def on_draw(self, canvas: Canvas, view: View) -> None:
        # A PlayerLayer draws in its player's language. With a width, lines keep to their start.
        language, width = self.system(Game).translator.for_player(self.player), view.width - 80
        with canvas.translated(40, view.height / 2 - 112):
            canvas.rect(-24, 0, width + 48, 224, color=PAPER, radius=14)
            name = locale_name(language.catalog_locale)
            canvas.text(TITLE, 0, 14, size=32, color=INK, width=width)
            side: Align = "left" if language.direction == "rtl" else "right"
            canvas.text(name, 0, 22, size=18, color=FAINT, width=width, align=side)
            lines = (
                BASKET.format(n=self.flowers),
                PRICE.format(price=1250.5 * self.flowers),
                FRESH.format(day=TODAY + timedelta(days=self.flowers)),
                STOCK.format(colors=COLORS),
            )
            for row, line in enumerate(lines):
                y = 60 + 29 * row
                canvas.text(line, 0, y, size=22, color=INK, width=width, spans={"b": ROSE})
            for n in range(self.flowers):
                x = width - 10 - 23 * n if language.direction == "rtl" else 10 + 23 * n
                canvas.image("flower.png", x, 198, scale=2, color=ROSE)


class Market(Node2D):
    def on_add(self) -> None:
        self.players = self.system(Game).players
        self.players.joined.connect(self.open_stall)
        self.open_stall(self.players.primary)

    def on_control(self, actions: Actions) -> None:
        if self.system(Input).pressed(Key.TAB):
            self.players.seat(Device.KEYBOARD, InputMap.default().merge(WASD))

    def open_stall(self, player: Player) -> None:
        if all(stall.player is not player for stall in self.find_nodes(Stall)):
            player.locale = "ar" if player.index else None
            self.add_node(PlayerLayer(player)).add_node(Stall(player))


def create() -> Game:
    arrows = {"ui_up": "Up", "ui_left": "Left", "ui_down": "Down", "ui_right": "Right"}
    return Game(
        Market(),
        caption=TITLE,
        background=Color.parse("#2b6a48"),
        catalogs="translations",
        font=FontStack(locales={"ja": JAPANESE}),
        seats=2,
        input_map=InputMap.default().merge({a: [b, f"Pad.{b}"] for a, b in arrows.items()}),
    )


if __name__ == "__main__":
    create().run()
