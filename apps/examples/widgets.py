"""The widgets, in the default theme and in a wooden one made from a UI atlas.

The arrows move and adjust, Enter confirms and Escape closes a dialog. A pad and the mouse work too.
"""

from tussock.game import Game
from tussock.i18n import _
from tussock.scenegraph import Node2D, Sprite
from tussock.ui import (
    Button,
    Column,
    Dialog,
    IconButton,
    Label,
    Menu,
    OptionPicker,
    Panel,
    Paragraph,
    Picture,
    ProgressBar,
    Row,
    ScrollList,
    Slider,
    Spacer,
    Tabs,
    TextEntry,
    Theme,
    Toggle,
    Widget,
    default_theme,
)
from tussock.values import AnyText

WOOD = "ui/wood.toml"
FULL = 10


class Gallery(Menu):
    def __init__(self) -> None:
        super().__init__()
        self.status = Label(_("Try the arrows, a pad or the mouse."), role="hint", grow=1)
        self.honey = ProgressBar(maximum=FULL)
        self.bee = IconButton("bee.png", _("Gather"), self.gather, zoom=2)
        self.set_honey(4)
        tabs = Tabs()
        tabs.add_page(_("Settings"), self.settings())
        tabs.add_page(_("Hive"), self.hive())
        tabs.add_page(_("Days"), self.days())
        footer = Row(self.status, Button(_("Reset"), self.ask))
        title = Label(_("Widgets"), role="title")
        self.add_node(Panel(title, tabs, footer, max_width=500))

    def settings(self) -> Widget:
        themes: dict[Theme | str, AnyText] = {default_theme(): _("Default"), WOOD: _("Wooden")}
        percent = _("{part:.0%}")
        return Column(
            OptionPicker(_("Theme"), themes, self.wear),
            Slider(_("Music"), value=0.7, value_text=lambda part: percent.format(part=part)),
            Toggle(_("Subtitles"), value=True),
            Toggle(_("Online play"), enabled=False),
            TextEntry(caption=_("Name"), placeholder=_("Your name"), max_length=16),
            gap=4,
        )

    def hive(self) -> Widget:
        about = Paragraph(
            _("The bees nest in the old apple tree. Send them out for honey."), grow=1
        )
        skills = Row(
            self.bee,
            IconButton("flower.png", _("Plant"), zoom=3, cooldown=0.4),
            IconButton("bunny.png", _("Hop"), zoom=2, enabled=False),
            align="fill",
            even=True,
            justify="center",
        )
        return Column(Row(Picture("tree.png", zoom=2), about, gap=16), self.honey, Spacer(), skills)

    def days(self) -> Widget:
        day = _("Day {number}")
        return ScrollList(range(1, 1001), self.load, text=lambda n: day.format(number=n), rows=5)

    def wear(self, theme: Theme | str) -> None:
        self.theme = theme

    def load(self, day: int) -> None:
        self.status.text = _("Loaded day {number}.").format(number=day)

    def gather(self) -> None:
        self.set_honey(min(self.honey.value + 1, FULL))

    def set_honey(self, jars: float) -> None:
        self.honey.value, self.bee.count = jars, int(FULL - jars) or None
        self.honey.text = _("Honey: {jars} of {full}").format(jars=jars, full=FULL)

    def ask(self) -> None:
        buttons = {True: _("Empty it"), False: _("Keep it")}
        message = _("All the honey in the hive will be lost.")
        Dialog.ask(self, message, buttons, self.reset, title=_("Start again?"), default=False)

    def reset(self, sure: bool | None) -> None:
        if sure:
            self.set_honey(0)


def create() -> Game:
    root = Node2D()
    root.add_node(Sprite("meadow.png", x=320, y=240, scale=2))
    root.add_node(Gallery())
    return Game(root, caption=_("Widgets"), catalogs="ui_translations")


if __name__ == "__main__":
    create().run()
