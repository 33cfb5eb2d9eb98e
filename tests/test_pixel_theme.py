"""Every stock screen fits 320x180 in the pixel theme, and is drawn in whole pixels."""

import numpy as np
import pytest

from tussock.draw import Image
from tussock.game import Game
from tussock.scenegraph import InputMap, Node2D
from tussock.testing import Harness
from tussock.ui import (
    Button,
    Column,
    Dialog,
    DialogueBox,
    DialogueChoice,
    DialogueLine,
    FullscreenToggle,
    Hud,
    IconButton,
    Label,
    Menu,
    OnScreenKeyboard,
    OptionPicker,
    Panel,
    Paragraph,
    ProgressBar,
    Prompt,
    RadialItem,
    RadialMenu,
    Rebinder,
    Row,
    ScrollList,
    Slider,
    Tabs,
    TextEntry,
    Toggle,
    VolumeSlider,
)
from tussock.values import Key, PadButton

ACTIONS = "jump", "dash", "attack", "use", "map", "bag", "rest", "look"
CONTROLS = InputMap.default().merge({name: [name[0].upper(), "Tab", "Pad.X"] for name in ACTIONS})


def icon(side=12):
    pixels = np.full((side, side, 4), (122, 208, 122, 255), np.uint8)
    pixels[2:-2, 2:-2, :3] = 40, 120, 70
    return Image.from_array(pixels)


def pause():
    buttons = map(Button, ("Resume", "Settings", "Controls", "Save", "Quit to title"))
    return Menu(Panel(Label("Paused", role="title"), *buttons, Prompt("ui_cancel", "Back")))


def settings():
    tabs = Tabs()
    rows = (
        VolumeSlider("music"),
        Slider("Shake", value=0.5, value_text=lambda part: f"{part:.0%}"),
        FullscreenToggle(),
        Toggle("Subtitles", value=True),
        OptionPicker("Difficulty", ["Easy", "Normal", "Hard"]),
        TextEntry(caption="Name", placeholder="Your name"),
    )
    tabs.add_page("Game", Column(*rows))
    tabs.add_page("Video", Label("Nothing yet"))
    return Menu(Panel(Label("Settings", role="heading"), tabs, Button("Back")))


def rebinding():
    rows = {name: name.title() for name in ACTIONS}
    rebinder = Rebinder(rows, CONTROLS)
    return Menu(Panel(Label("Controls", role="heading"), rebinder))


def saves():
    days = ScrollList(range(1, 99), text=lambda day: f"Day {day}: Zażółć gęślą jaźń")
    return Menu(Panel(Label("Загрузить игру", role="heading"), days, Button("Zurück")))


def tabs():
    pages = Tabs()
    for name in ("Inventory", "Equipment", "Quests", "Bestiary", "World map", "Options", "Help"):
        about = Paragraph("Où est passé le cœur de la forêt ? São três irmãos. ¿Qué año es?")
        pages.add_page(name, Column(about, Label("ゲームを続ける 한국어 Ελληνικά", role="hint")))
    return Menu(Panel(pages))


def hud():
    keys = Row(Prompt("ui_confirm", "Jump"), *map(Prompt, (Key.LEFT, Key.UP, Key.E)))
    pad = PadButton.A, PadButton.B, PadButton.UP, PadButton.LEFT_SHOULDER, PadButton.START
    skills = Row(IconButton(icon(), "Dig", count=3), IconButton(icon(), "Hop", cooldown=0.4))
    bars = ProgressBar(value=0.6), ProgressBar(value=0.4, text="Honey: 4 of 10")
    return Hud(Panel(*bars, keys, Row(*map(Prompt, pad)), skills, Button("Off", enabled=False)))


class Talk(DialogueBox):
    def on_add(self):
        super().on_add()
        text = "The lambs are out again, and night is near. Will you bring them home for me?"
        self.say(DialogueLine(text, speaker="Shepherd", portrait=icon(32), choices=self.answers))

    answers = ()


class Question(Talk):
    answers = DialogueChoice("Of course"), DialogueChoice("Not tonight")


class Asking(Menu):
    def on_add(self):
        super().on_add()
        message = "Everything since your last save will be lost."
        buttons = {True: "Quit", False: "Stay"}
        self.call_deferred(lambda: Dialog.ask(self, message, buttons, title="Quit the game?"))


def radial():
    names = "Sword", "Bow", "Bomb", "Rope", "Lamp", "Map"
    return RadialMenu(*(RadialItem(icon(), name) for name in names), visible=True)


SCREENS = {
    "pause": pause,
    "settings": settings,
    "rebinding": rebinding,
    "saves": saves,
    "tabs": tabs,
    "hud": hud,
    "talk": lambda: Talk(speed=None),
    "question": lambda: Question(speed=None),
    "dialog": Asking,
    "radial": radial,
    "keyboard": lambda: OnScreenKeyboard("Mira"),
}


def game(screen, **options):
    root = Node2D()
    root.add_node(SCREENS[screen]())
    return Game(root, width=320, height=180, input_map=CONTROLS, **{"theme": "pixel", **options})


@pytest.mark.parametrize("screen", SCREENS)
def test_every_screen_fits_unscaled_in_every_language(screen):
    with Harness(game(screen)) as h:
        h.step(30)
        assert h.texts() or screen == "radial"
        for locale in ("en", "de", "fr", "es", "pt", "ru", "ja", "ar", "pseudo"):
            assert h.overflows(locale) == []
        assert h.game.root.children[0].scale == (1, 1)


@pytest.mark.parametrize("screen", SCREENS)
def test_nothing_is_smoothed(screen):
    """A smoothed edge would have other colours in a window that is three times as large."""
    colors = []
    for zoom in (1, 3):
        with Harness(game(screen, window_size=(320 * zoom, 180 * zoom))) as h:
            h.step(30)
            picture = h.screenshot()
        assert picture.width == 320 * zoom
        colors.append({color for _, color in picture.getcolors(1 << 16)})
    assert len(colors[0] ^ colors[1]) <= 2
    assert len(colors[0]) < 24


def test_only_a_small_game_with_a_bitmap_font_has_it_by_default():
    assert game("pause", theme=None).theme is None
    assert game("pause", theme=None, font="pixel").theme == "pixel"
    assert Game(Node2D(), font="pixel").theme is None
