"""Menus in whole games: whose input they take, where clicks land, what they leave behind."""

import gc
import weakref
from collections import Counter

import numpy as np
import pytest

from tussock.draw import Image
from tussock.game import Game
from tussock.scenegraph import InputMap, Node2D, PlayerLayer
from tussock.testing import Harness, VirtualPlatform
from tussock.ui import (
    Button,
    Column,
    Dialog,
    Hud,
    IconButton,
    Label,
    Menu,
    OptionPicker,
    Panel,
    Paragraph,
    ProgressBar,
    Row,
    Scroll,
    ScrollList,
    Slider,
    Stack,
    Tabs,
    TextEntry,
    Toggle,
)
from tussock.values import (
    Color,
    Device,
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MousePressed,
    MouseReleased,
    TextEntered,
)

GOODS = [f"Item {n}" for n in range(50)]


class Hero(Node2D):
    shots = 0
    firing = False

    def on_control(self, actions):
        self.position += actions.vector()
        self.shots += actions.pressed("fire")
        self.firing |= actions.down("fire")


class Seat(PlayerLayer):
    """A hero, a shop that closes on a purchase, and a name form that closes on submitting."""

    def __init__(self, player):
        super().__init__(player)
        self.hero, self.bought = self.add_node(Hero()), []
        self.goods, self.entry = ScrollList(GOODS, self.buy, rows=4), TextEntry(name="name")
        self.shop = self.add_node(Menu(self.goods, visible=False, closable=True))
        self.form = self.add_node(Menu(self.entry, visible=False, closable=True))
        self.entry.submitted.connect(lambda _name: self.form.close())

    def buy(self, item):
        self.bought.append(item)
        self.shop.close()

    @property
    def story(self):
        return self.goods.index, self.entry.value, tuple(self.hero.position), self.hero.shots


def seated(harness, count):
    game = Game(Node2D(), seats=count)
    seats = [game.root.add_node(Seat(player)) for player in game.players]
    return harness(game), seats


def write(h, text):
    """As a real keyboard does: each letter is a key press, and then its text."""
    for letter in text:
        key = Key.SPACE if letter == " " else Key[letter.upper()]
        h.send(KeyPressed(key))
        h.send(TextEntered(letter))
        h.step()
        h.send(KeyReleased(key))
        h.step()


def test_one_shops_one_types_and_one_walks_and_nothing_crosses_over(harness):
    h, (typist, shopper, walker) = seated(harness, 3)
    shopping, walking = h.join(), h.join()
    typist.form.open()
    shopper.shop.open()
    shopper.hero.firing = False
    h.step()
    walking.stick(1, 0)
    for letter in "Wade S":
        shopping.press("Down")
        write(h, letter)
        shopping.release("Down")
        h.step()
    walking.stick(0, 0)
    walking.tap("A")
    assert typist.story == (0, "Wade S", (0, 0), 0)
    assert shopper.story == (6, "", (0, 0), 0)
    assert walker.story == (0, "", (18, 0), 1)
    assert [h.focused(player) for player in h.game.players] == [typist.entry, shopper.goods, None]
    assert "Item 6" in h.texts(shopper.player)
    assert h.texts(walker.player) == []

    h.keys("Enter")
    assert (typist.form.is_open, shopper.shop.is_open, shopper.bought) == (False, True, [])
    shopping.tap("A")
    assert (shopper.bought, shopper.hero.firing) == (["Item 6"], False)
    shopping.tap("A")
    assert [seat.hero.shots for seat in (typist, shopper, walker)] == [0, 1, 1]


@pytest.mark.parametrize("ticks", [0, 1, 40])
@pytest.mark.parametrize("when", ["press", "release"])
@pytest.mark.parametrize("button", ["Space", "Pad.A", "Escape", "Pad.B", "Mouse.Left"])
def test_the_press_that_closes_a_menu_does_not_also_fire(harness, button, when, ticks):
    root, menu = Node2D(), Menu(closable=True, visible=False)
    hero, resume = root.add_node(Hero()), Button("Resume", menu.close, activate_on=when)
    root.add_node(menu).add_node(resume)
    h = harness(Game(root, input_map=InputMap.default().merge({"fire": button})))
    if button.startswith("Pad."):
        h.join()
    hero.shots, hero.firing = 0, False
    menu.open()
    h.move_mouse(*menu.to_screen(resume).center)
    h.step()
    h.hold(button, ticks)
    h.step(3)
    assert (menu.is_open, hero.shots, hero.firing) == (False, 0, False)
    h.keys(button)
    assert hero.shots == 1


def test_two_on_one_keyboard_keep_to_their_own_keys_and_typing_stops_only_the_keyboard(harness):
    h, (left, right, walker) = seated(harness, 3)
    controls = InputMap.default()
    h.game.players.split_keyboard(controls.half("left"), controls.half("right"))
    pad = h.join()
    right.shop.open()
    h.keys("Down+D Down+S Down+Space")
    assert (left.story, right.story) == ((0, "", (1, 1), 1), (3, "", (0, 0), 0))

    left.form.open()
    h.activate("name", left.player)
    pad.stick(0, 1)
    write(h, "Sad w")
    h.keys("Left Backspace Enter")
    pad.stick(0, 0)
    assert (left.story, right.story) == ((0, "Sadw", (1, 1), 1), (3, "", (0, 0), 0))
    assert (left.form.is_open, right.bought, walker.hero.position) == (False, [], (0, 16))

    h.keys("Enter")
    assert (right.bought, right.hero.firing) == (["Item 3"], False)
    h.keys("Enter")
    assert (left.hero.shots, right.hero.shots) == (1, 1)


class Swatch(Button):
    def __init__(self, color, log):
        super().__init__("", lambda: log.append(color), width=31, height=23)
        self.fill = color

    def on_paint_over(self, canvas):
        canvas.rect(*self.rect, color=self.fill)


@pytest.mark.parametrize("kind", [Menu, Hud])
@pytest.mark.parametrize("window", [(301, 333), (533, 151)])
@pytest.mark.parametrize("scale", [1, 1.25, 2])
def test_a_click_lands_on_the_pixels_that_show_the_widget(harness, scale, window, kind):
    log, colors = [], (Color.RED, Color.LIME, Color.BLUE)
    ui = kind(Row(*(Swatch(color, log) for color in colors), gap=0), design_size=(125, 90))
    game = Game(ui, width=161, height=121, scale_mode="letterbox")
    h = harness(game, platform=VirtualPlatform(content_scale=scale))
    h.resize(*(round(side * scale) for side in window))
    pixels = np.asarray(h.screenshot())

    def click(x, y):
        log.clear()
        for event in (MousePressed, MouseReleased):
            h.send(event(MouseButton.LEFT, x + 0.5, y + 0.5))
            h.step()
        return log

    for color in colors:
        ys, xs = (axis.tolist() for axis in np.nonzero((pixels == color).all(axis=2)))
        assert click(min(xs), min(ys)) == [color]
        assert click(max(xs), max(ys)) == [color]
        assert click(min(xs), min(ys) - 2) == click(max(xs), max(ys) + 2) == []
    assert click(0, 0) == []


def everything():
    first = Column(
        Row(Button("Play"), IconButton(Image.solid(9, 9), "Seed", count=3, cooldown=0.4)),
        Toggle("Music"),
        Slider("Volume", value=0.5),
        OptionPicker("Mode", {1: "Easy", 2: "صعب"}),
        ProgressBar(0.3),
        TextEntry(caption="Name"),
    )
    story = Scroll(Paragraph("Once upon a time. " * 12), height=70)
    second = Column(ScrollList(GOODS, rows=2), ScrollList([*"abcdef"], build=Label, rows=2), story)
    return Panel(Tabs({"One": first, "Two": second}))


def test_menus_that_were_used_and_freed_leave_no_cycle(harness):
    h, made = harness(Game(Node2D())), weakref.WeakSet()

    def use_one():
        menu = h.game.root.add_node(Menu(everything()))
        for name in ("Play", "Music", "Mode", "Name", "Two", "Item 9", "f"):
            h.click(*menu.to_screen(h.focus(name)).center)
            h.type_text("a")
            h.scroll(dy=1)
            h.texts()
            made.update(menu.walk())
        made.update(Dialog.ask(menu, "Sure?", {0: "No", 1: "Yes"}).walk())
        h.activate("Yes")
        menu.queue_free()
        h.step()
        h.texts()

    use_one()
    gc.collect()
    gc.disable()
    try:
        use_one()
        assert Counter(type(each).__name__ for each in made) == {}
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        assert Counter(type(each).__name__ for each in gc.garbage) == {}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()


def test_two_games_share_no_focus_text_or_language(harness):
    one, two = (harness(Game(Menu(everything())), locale=locale) for locale in ("ar", "en"))
    before = two.screenshot()
    one.activate("Music")
    one.focus("Name")
    write(one, "Ann")
    two.step()
    assert one.screenshot() != before
    assert two.screenshot() == before
    two.activate("Two")
    two.activate("Item 4")
    assert (one.focused().value, one.widget(Toggle).value) == ("Ann", True)
    two.close()
    write(one, "a")
    assert "Anna" in one.texts()


class Probe(Label):
    paints = 0

    def on_paint(self, canvas):
        self.paints += 1
        super().on_paint(canvas)


@pytest.mark.parametrize(
    ("window", "tab"), [((400, 340), "One"), ((531, 477), "One"), ((531, 477), "Two")]
)
def test_baked_and_live_painting_give_the_same_pixels(play, window, tab):
    probe = Probe("Live or baked", anchor="top-start")
    menu = Menu(everything(), probe, design_size=(430, 360) if tab == "Two" else None)
    h = play(Game(menu, width=400, height=340, scale_mode="letterbox"))
    h.resize(*window)
    h.focus(tab)
    h.step(10)
    h.screenshot()
    baked = np.asarray(h.screenshot())
    assert probe.paints == 1
    for widget in menu.walk():
        widget.repaint()
    h.screenshot()
    live = np.asarray(h.screenshot())
    assert probe.paints == 3
    # The same transforms are multiplied in another order, so a soft edge may round differently.
    assert np.abs(baked.astype(int) - live).max() <= 1


@pytest.mark.parametrize("change", ["resize", "join"])
def test_a_node_inside_a_hud_is_in_its_new_place_and_size_in_the_very_next_frame(change):
    class Mark(Node2D):
        def on_draw(self, canvas, view):
            canvas.text("mark", 0, 0)

    game = Game(root := Node2D(), seats=2, scale_mode="disabled")
    hud = Hud(Stack(Mark(), width=40, height=20, anchor="bottom-end"), design_size=(640, 480))
    root.add_node(PlayerLayer(game.players.primary)).add_node(hud)
    with Harness(game) as h:
        before = h.render().texts[0].bounds
        h.resize(320, 240) if change == "resize" else game.players.seat(Device.pad(0))
        first, second = (h.render().texts[0].bounds for _ in range(2))
        assert first == second
        assert first.height == before.height / 2
