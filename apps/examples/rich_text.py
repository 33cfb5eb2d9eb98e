"""Rich text: colours, bold, pictures, prompts, wave, shake and pauses that survive translation.

Enter talks and buys. L switches the language, and a pad's A takes over, which changes the prompts.
The player's name is full of tags, and stays text. The catalogs in `rich_translations` are
model-translated.
"""

from pathlib import Path

from tussock.draw import Canvas, Span
from tussock.game import Game
from tussock.i18n import LazyText, _
from tussock.scenegraph import Actions, InputMap, Node2D, Sprite, View
from tussock.text import FontStack
from tussock.ui import DialogueBox, DialogueChoice, DialogueLine, Hud, Label, Panel, prompt_span
from tussock.values import Color

GOLD, PINK, RED, INK = map(Color.parse, ("#ffd23e", "#ff9ec0", "#ff7a6b", "#2b2233"))
BOLD = FontStack(*sorted((Path(__file__).parent / "media/fonts").glob("*-Bold-Subset.ttf")))
SPANS = {
    "b": Span(GOLD, font=BOLD),
    "wave": Span(PINK, wave=3),
    "shake": Span(RED, font=BOLD, shake=1),
    "slow": Span(speed=0.25),
    "wait": Span(pause=0.5),
    "coin": Span(image="gold_coin.png", text=_("coins")),
    "flower": Span(image="flower.png", text=_("flowers")),
    "bee": Span(image="bee.png", text=_("bees")),
    "confirm": prompt_span("ui_confirm"),
    "language": prompt_span("language"),
}
NAME, PRICE = "<b>Ann<bee/>", 5

TITLE = _("<b>Clover's</b> <wave>flower stall</wave>")
PURSE = _("{name}: <b>{coins}</b> <coin/>  <b>{flowers}</b> <flower/>")
HINT = _("Press <confirm/> to talk, or <language/> for another language")
# Translators: <wait/> is a pause, and <slow> slows the typing. Move them as the sentence needs.
OFFER = _(
    "Smell that?<wait/> <wave>The sweetest</wave> <flower/> in the meadow, and only "
    "<b>{price}</b> <coin/> each.<wait/> <slow>But...</slow> <shake>mind the</shake> <bee/>!"
)
BUY = _("Buy <flower/> for <b>{price}</b> <coin/>")
THANKS = _("<wave>Thank you</wave>, {name}! Press <confirm/> when you want more.")


class Stall(Node2D):
    def __init__(self) -> None:
        super().__init__()
        self.coins, self.flowers = 12, 0
        self.box = DialogueBox(spans=SPANS, passes=["language"])
        self.box.finished.connect(self.greet)

    def on_add(self) -> None:
        self.add_node(Sprite("bunny.png", x=320, y=216, scale=4))
        for x in (216, 248, 280, 360, 392, 424):
            self.add_node(Sprite("flower.png", x=x, y=236, scale=3))
        purse = Panel(Label(self.purse, spans=SPANS), anchor="top-start", padding=8, margin=8)
        hint = Panel(Label(HINT, spans=SPANS), anchor="top", padding=8, margin=(0, 124, 0, 0))
        self.add_node(Hud(purse, hint))
        self.add_node(self.box)
        self.greet()

    def purse(self) -> LazyText:
        return PURSE.format(name=NAME, coins=self.coins, flowers=self.flowers)

    def greet(self) -> None:
        thanks = DialogueLine(THANKS.format(name=NAME), speaker=_("Clover"), portrait="bunny.png")
        buy = BUY.format(price=PRICE)
        choices = [
            DialogueChoice(buy, self.buy, then=thanks, enabled=self.coins >= PRICE),
            DialogueChoice(_("Not today")),
        ]
        offer = OFFER.format(price=PRICE)
        self.box.say(
            DialogueLine(offer, speaker=_("Clover"), portrait="bunny.png", choices=choices)
        )

    def buy(self) -> None:
        self.coins, self.flowers = self.coins - PRICE, self.flowers + 1

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("language"):
            game = self.system(Game)
            game.locale = game.translator.next_locale()

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.text(
            TITLE, 320, 64, size=44, align="center", outline=3, outline_color=INK, spans=SPANS
        )


def create() -> Game:
    root = Node2D()
    root.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
    root.add_node(Stall())
    return Game(
        root,
        caption=_("Rich text"),
        catalogs="rich_translations",
        input_map=InputMap.default().merge({"language": ["L", "Pad.Y"]}),
        join_policy="takeover",
    )


if __name__ == "__main__":
    create().run()
