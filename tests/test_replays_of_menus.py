"""Looking at a game's UI lays it out, which must not make a test differ from its own replay."""

import pytest

from tussock.game import Game
from tussock.i18n import _
from tussock.scenegraph import Node2D
from tussock.testing import Harness
from tussock.ui import Button, Hud, Label, Menu, Row


def create():
    root = Node2D()
    root.add_node(Hud(Row(Label(_("Score")), Label(_("Lives")))))
    menu = root.add_node(Menu(Row(Button(_("Resume")), Button(_("Leave")))))
    game = Game(root)
    game.on.start(menu.open)
    game.on.key_pressed(lambda key: setattr(game, "locale", "pseudo"))
    return game


@pytest.mark.parametrize(
    "look",
    [Harness.focused, Harness.ui_tree, lambda h: h.widget("Leave"), lambda h: h.focus("Leave")],
)
@pytest.mark.parametrize(
    "change", [lambda h: setattr(h.game, "locale", "pseudo"), lambda h: h.keys("X")]
)
def test_a_look_just_after_a_change_of_language_replays(change, look):
    with Harness(create(), record=True) as h:
        h.step(2)
        change(h)
        look(h)
        h.step(2)
        replay = h.recording()
    with Harness.replay(create, replay) as h:
        assert h.game.locale == "pseudo"
