import subprocess
import sys
from types import MappingProxyType

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image as Picture

from tussock.cli import main
from tussock.draw import Band, Image
from tussock.game import Game
from tussock.scenegraph import Node2D, Screen, WorldView
from tussock.testing import Harness
from tussock.tiles import GridUnit, GridView, MapNode, SolidGrid, SpriteSkin, TileWorld, load_map
from tussock.ui import Button, Menu, Panel
from tussock.values import Color, Key, KeyPressed, UnknownNameError

SOLID = (255, 70, 70, 255)


class Crate(Node2D):
    asked = presses = 0
    held = False

    def on_control(self, actions):
        self.presses += actions.pressed("ui_confirm") + actions.pressed("ui_cancel")
        self.held = actions.axis("move_x") > 0

    def on_debug_draw(self, gizmos):
        self.asked += 1
        gizmos.rect("crates", "solid", 0, 0, 10, 10)
        gizmos.cross("marks", "note", 5, 5)


class Lid(Node2D):
    def on_draw(self, canvas, view):
        canvas.rect(0, 0, 640, 480, color=Color.BLACK)


def boxed(h):
    """The bounds of all that is drawn in the solid role's colour."""
    ys, xs = (np.asarray(h.screenshot()) == SOLID).all(axis=2).nonzero()
    return (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None


def test_gizmos_are_drawn_in_the_nodes_coordinates_over_everything_and_unfaded():
    root = Node2D()
    root.add_node(Node2D(x=100, scale=2, opacity=0.1)).add_node(Crate(x=5, y=20, visible=False))
    root.add_node(Lid(band=Band.OVERLAY))
    with Harness(Game(root)) as h:
        h.game.debug.show("crates")
        assert boxed(h) == (110, 40, 130, 60)
        h.game.debug.hide("crates")
        assert boxed(h) is None


def test_gizmos_show_in_every_view_of_a_split_screen():
    root = Node2D()
    crate = root.add_node(WorldView()).add_node(Crate(x=20, y=30))
    with Harness(Game(root, seats=2)) as h:
        h.join()
        for player in h.game.players:
            player.camera.position = crate.position
        h.step()
        h.game.debug.show("all")
        picture, views = h.screenshot(), h.game.viewports.views
        corners = {tuple(map(round, view.to_screen(20, 30))) for view in views}
        assert [picture.getpixel(corner) for corner in corners] == [SOLID, SOLID]


def test_no_hook_is_asked_with_no_channel_on_or_under_a_hidden_node():
    root = Node2D()
    crate, hidden = root.add_node(Crate()), root.add_node(Node2D(visible=False)).add_node(Crate())
    with Harness(Game(root)) as h:
        h.frame()
        assert crate.asked == 0
        h.game.debug.show("crates")
        h.frame()
        assert len(h.gizmos("all").drawn) == 2
        assert (crate.asked, hidden.asked) == (2, 0)
        with pytest.raises(UnknownNameError, match="Did you mean 'crates'"):
            h.gizmos("crate")


@pytest.mark.parametrize("pacing", ["fixed", "turns"])
def test_the_menu_takes_the_input_and_leaves_no_key_stuck(pacing):
    with Harness(Game(crate := Crate(), pacing=pacing)) as h:
        h.send(KeyPressed(Key.RIGHT))
        h.frame()
        h.keys("F3")
        assert h.texts() == ["Debug view", "crates", "marks"]
        h.release("Right")
        h.keys("Down Enter Escape")
        assert (h.game.debug.on, h.game.debug.menu_open) == ({"marks"}, False)
        assert (crate.presses, crate.held) == (0, False)
        h.keys("Enter")
        assert crate.presses == 1


def test_the_mouse_works_the_menu_in_a_scaled_game():
    with Harness(Game(Crate(), width=160, height=120, window_size=(640, 480))) as h:
        h.keys("F3")
        (label,) = (text for text in h.render().texts if text.text == "marks")
        h.click(*(each / 4 for each in label.shown.center))
        assert h.game.debug.on == {"marks"}


def test_the_menus_choice_is_remembered_apart_from_the_settings(tmp_path, caplog):
    def launch():
        return Harness(Game(Crate(), name="Crates"), home=tmp_path)

    with launch() as h:
        h.game.debug.show("marks")
        h.keys("F3 Enter F3")
        file = h.game.storage.settings / "debug.json"
    assert not file.with_name("settings.json").exists()
    with launch() as h:
        assert h.game.debug.on == {"crates"}
    file.write_text("{")
    file.with_name("debug.json.bak").unlink()
    with launch() as h:
        assert not h.game.debug.on
    assert "debug.json" in caplog.text


@pytest.mark.parametrize(("setup", "option"), [("sys.frozen = True", ""), ("", "debug=False")])
def test_a_release_build_runs_with_the_debug_modules_missing(setup, option):
    script = f"""
import sys
sys.modules["tussock.game._debug"] = None
{setup}
from tussock.game import *
from tussock.scenegraph import Node2D
from tussock.testing import Harness

class Spy(Node2D):
    def on_debug_draw(self, gizmos):
        raise AssertionError

with Harness(Game(Spy(), {option})) as h:
    h.keys("F1 F3")
    h.frame()
    print(h.game.debug, h.game.show_stats, h.texts())
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout == "None False []\n"


def test_shot_draws_the_channels_named_and_offers_the_near_match(tmp_path):
    script, out = tmp_path / "boxed_game.py", tmp_path / "out.png"
    script.write_text(
        "from tussock.game import Game\n"
        "from tussock.scenegraph import BoxCollider, Node2D\n"
        "def create():\n"
        "    root = Node2D(x=7, y=9)\n"
        "    root.add_component(BoxCollider(5, 5))\n"
        "    return Game(root, width=32, height=32)\n"
    )
    command = ["shot", str(script), str(out), "--debug"]
    assert "Did you mean 'colliders'" in CliRunner().invoke(main, [*command, "colider"]).output
    assert not out.exists()
    assert CliRunner().invoke(main, [*command, "colliders"]).exit_code == 0
    with Picture.open(out) as picture:
        assert picture.convert("RGBA").getpixel((7, 9)) == SOLID


def test_solid_ground_is_outlined_and_platforms_show_their_tops():
    root, platforms = Node2D(), SolidGrid.from_array([[1, 1, 0], [0, 0, 0]])
    root.add_component(
        TileWorld(SolidGrid.from_array([[0, 0, 0], [0, 1, 1]]), 8, 4, x=100, one_way=platforms)
    )
    with Harness(Game(root)) as h:
        assert [(g.role, g.numbers) for g in h.gizmos("colliders").drawn] == [
            ("solid", (108, 4, 124, 4)),
            ("solid", (108, 8, 124, 8)),
            ("solid", (108, 4, 108, 8)),
            ("solid", (124, 4, 124, 8)),
            ("trigger", (100, 0, 116, 0)),
        ]


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "staggered", "hexagonal"])
def test_a_maps_grid_lines_run_between_its_cells(tmp_path, orientation, axis):
    (tmp_path / "m.tmx").write_text(
        f'<map version="1.10" orientation="{orientation}" width="3" height="3" tilewidth="32" '
        f'tileheight="24" hexsidelength="8" staggeraxis="{axis}" staggerindex="odd"/>'
    )
    level = load_map(tmp_path / "m.tmx")
    with Harness(Game(MapNode(level))) as h:
        lines = [g.numbers for g in h.gizmos("grid").drawn if g.shape == "line"]
    assert len(lines) >= 8
    for x1, y1, x2, y2 in lines:
        along = complex(x2 - x1, y2 - y1)
        middle, aside = complex(x1, y1) + along / 2, along / abs(along) * 0.5j
        one, other = (
            level.geometry.cell_at(p.real, p.imag) for p in (middle + aside, middle - aside)
        )
        assert one != other


def test_the_ui_channel_boxes_open_menus_and_marks_the_focus():
    menu = Menu(Panel(first := Button("One"), Button("Two")))
    with Harness(Game(menu)) as h:
        drawn = h.gizmos("ui").drawn
        assert [g.role for g in drawn] == ["bounds", "trigger", "bounds"]
        assert drawn[1].numbers == menu.to_screen(first)
        menu.close()
        assert not h.gizmos("ui").drawn


def test_a_screen_paints_a_grid_with_sprites():
    red, blue, green = Color(200, 0, 0), Color(0, 0, 200), Color(0, 200, 0)
    skin = SpriteSkin(
        {"a": Image.solid(2, 2, red), "b": [Image.solid(1, 1, blue), Image.solid(1, 1, green)]},
        {"post": Image.solid(1, 2, green)},
        at=(10, 10),
        cell=(10, 10),
        remembered=Color(128, 128, 128),
    )

    class Board(Screen):
        skins = MappingProxyType({"sprites": skin})

        def view(self):
            known = {"lit": [[1, 1, 0, 0]], "seen": [[0, 0, 1, 0]]}
            return GridView.cut([[0, 1, 0, 0]], "ab", units=[GridUnit("post", 0, 0)], **known)

    with Harness(Game(Board())) as h:
        paper, picture = h.game.palette["background"], h.screenshot()
        row = [picture.getpixel((x, 15)) for x in (15, 25, 35, 45)]
        assert row == [green, blue, Color(100, 0, 0), paper]
        assert picture.getpixel((15, 5)) == paper
        h.step(16)
        assert h.screenshot().getpixel((25, 15)) == green


def test_the_types_of_debug_and_on_can_be_named():
    from tussock.game import DebugView, Decorator, Decorators

    game = Game(Node2D())
    assert type(game.debug) is DebugView
    assert (type(game.on), type(game.on.update)) == (Decorators, Decorator)
