"""Menus, dialogue and screens in use. None has a peer, as none has an equal in pygame-ce."""

from itertools import cycle

import numpy as np

from ordinary.comparison import Comparison, Frame
from ordinary.ours import WINDOW, Drifter, filled, play, start
from ordinary.text import PROSE
from tussock.game import Game
from tussock.scenegraph import InputMap, Node2D, SceneStack, Screen, ScreenActions, Skins
from tussock.testing import Harness
from tussock.tiles import Glyph, GlyphSkin, GridUnit, GridView
from tussock.ui import (
    Button,
    DialogueBox,
    Grid,
    Label,
    Menu,
    Panel,
    RadialMenu,
    Rebinder,
    TextEntry,
)


def _tapping(harness: Harness, *keys: str) -> Frame:
    """Returns a frame that presses the next key, or releases the last one."""
    steps = cycle([(act, key) for key in keys for act in (harness.press, harness.release)])

    def frame() -> None:
        act, key = next(steps)
        act(key)
        harness.frame()

    return frame


def _holding(node: Node2D) -> Node2D:
    root = Node2D()
    root.add_node(node)
    return root


def _menu(count: int) -> Menu:
    return Menu(Grid(*[Button(f"Item {i}") for i in range(count)], columns=min(count, 10)))


def menu_focus(count: int) -> Frame:
    return _tapping(start(_holding(_menu(count))), "Right", "Left")


def menu_opening(count: int) -> Frame:
    """A new menu is built, laid out and drawn in each frame."""
    root = Node2D()
    draw = play(root)

    def frame() -> None:
        menu = root.add_node(_menu(count))
        draw()
        menu.queue_free()

    return frame


def radial_menu(count: int) -> Frame:
    menu = RadialMenu(*[Button(f"Item {i}") for i in range(count)], trigger="fire")
    harness = start(_holding(menu))
    harness.press("Space")
    return _tapping(harness, "Right", "Down", "Left", "Up")


def text_entry(length: int) -> Frame:
    """A letter is typed or deleted in each frame, after so many. Typing takes a tick more."""
    harness = start(_holding(Menu(Panel(TextEntry("a" * length, max_length=length + 1)))))
    typing = cycle((True, False))

    def frame() -> None:
        if next(typing):
            harness.type_text("b")
        else:
            harness.press("Backspace")
            harness.release("Backspace")
        harness.frame()

    return frame


def dialogue(length: int) -> Frame:
    """A line of so many letters is revealed, and starts again when it is complete."""
    box, line = DialogueBox(), (PROSE % (1, 2))[:length].strip()
    draw = play(_holding(box))
    box.say(line)

    def frame() -> None:
        if not box.is_typing:
            box.close()
            box.say(line)
        draw()

    return frame


def rebinding(count: int) -> Frame:
    """A screen lists so many actions, of which one gets another key in each frame."""
    rows = {f"action{i}": f"Action {i}" for i in range(count)}
    defaults, keys = InputMap(dict.fromkeys(rows, ("F", "Pad.X"))), cycle("JKL")
    root = _holding(Menu(Panel(Rebinder(rows, defaults))))
    game = Game(root, input_map=defaults, window_size=WINDOW)
    draw, player = play(game), game.players.primary

    def frame() -> None:
        player.input_map = player.input_map.rebind("action0", next(keys))
        draw()

    return frame


def pausing(count: int) -> Frame:
    """A scene is pushed over a level of moving sprites in one frame, and popped in the next."""
    stack, pause = SceneStack(filled(Node2D(), Drifter, count)), _holding(Menu(Label("Paused")))
    draw, pushing = play(stack), cycle((True, False))

    def frame() -> None:
        if next(pushing):
            stack.push(pause)
        else:
            stack.pop()
        draw()

    return frame


def grid_screen(side: int) -> Frame:
    """A hero steps back and forth, in a view of so many cells a side that is drawn as glyphs."""
    tiles = np.zeros((100, 100), np.uint8)
    tiles[::3, ::3] = 1

    class Wood(Screen):
        skins = Skins(
            glyphs=GlyphSkin({"grass": Glyph("."), "tree": Glyph("T")}, {"hero": Glyph("@")})
        )
        hero = 50, 50

        def on_input(self, actions: ScreenActions) -> None:
            if actions.step:
                self.hero = self.hero[0] + actions.step[0], self.hero[1] + actions.step[1]

        def view(self) -> GridView:
            kinds, hero = ("grass", "tree"), GridUnit("hero", *self.hero, id="hero")
            return GridView.cut(tiles, kinds, size=(side, side), focus=self.hero, units=[hero])

    game = Game(Wood(), console=(2 * side + 8, side + 8), window_size=WINDOW)
    return _tapping(start(game), "Right", "Left")


MORE = [
    Comparison("menu_focus", (5, 100), menu_focus, {}),
    Comparison("menu_opening", (5, 100), menu_opening, {}),
    Comparison("radial_menu", (4, 12), radial_menu, {}),
    Comparison("text_entry", (10, 200), text_entry, {}),
    Comparison("dialogue", (40, 240), dialogue, {}),
    Comparison("rebinding", (5, 50), rebinding, {}),
    Comparison("pausing", (200, 2000), pausing, {}),
    Comparison("grid_screen", (11, 51), grid_screen, {}),
]
