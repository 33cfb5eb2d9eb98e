"""Content scales of 1, 1.25 and 2, in windows of odd sizes."""

import numpy as np
import pytest

from tussock.draw import Canvas
from tussock.game import Game
from tussock.render_soft import SoftRenderer
from tussock.scenegraph import Node2D, WorldView
from tussock.testing import Harness, VirtualPlatform
from tussock.values import Color, MouseButton, MousePressed, MouseReleased

pytestmark = pytest.mark.parametrize("scale", [1, 1.25, 2])

MODES = ("disabled", "letterbox", "integer", "stretch")
WINDOWS = ((301, 203), (333, 151), (257, 255))
SEATS = (Color.RED, Color.LIME, Color.BLUE, Color.YELLOW)


class Flood(Node2D):
    """Half transparent, so that a pixel which two views both cover gets a colour of its own."""

    def on_draw(self, canvas, view):
        canvas.rect(-999, -999, 2000, 2000, color=SEATS[view.player.index].with_alpha(128))


def create(root, **options):
    return Game(root, width=101, height=75, **options)


@pytest.mark.parametrize("seats", [2, 4])
def test_views_cover_each_pixel_once_and_the_capture_is_whole(play, scale, seats):
    world = WorldView()
    world.add_node(Flood())
    game = create(world, seats=seats, background=Color.WHITE)
    h = play(game, platform=VirtualPlatform(content_scale=scale))
    for _ in range(seats - 1):
        h.join()
    assert h.screenshot().size == (round(101 * scale), round(75 * scale))
    for mode in MODES:
        game.scale_mode = mode
        for window in WINDOWS:
            h.resize(*window)
            picture = h.screenshot()
            assert picture.size == window
            x, y, width, height = game.screen_fit.area
            if mode in ("disabled", "stretch"):
                assert (width, height) == window
            inside = picture.crop((x, y, x + width, y + height)).getcolors()
            expected = sorted(Color.WHITE.lerp(each, 0.5) for each in SEATS[:seats])
            assert len(inside) == seats
            assert np.abs(np.subtract(sorted(color for _, color in inside), expected)).max() <= 2
            assert np.asarray(picture)[..., :3].any(axis=2).sum() == width * height


@pytest.mark.parametrize("mode", MODES)
def test_a_click_lands_on_a_button_exactly_where_its_pixels_are(scale, mode):
    class Button(Node2D):
        def on_draw(self, canvas, view):
            canvas.rect(0, 0, self.width, self.height, color=Color.RED)

    button = Button(x=60.3, y=40.3, width=9, height=7)
    game = create(button, scale_mode=mode)
    with Harness(game, platform=VirtualPlatform(content_scale=scale)) as h:
        h.resize(333, 151)
        rows, columns = np.nonzero(np.asarray(h.screenshot())[..., 0] == 255)
        for y in (rows.min() - 1, rows.min(), rows.max(), rows.max() + 1):
            for x in (columns.min() - 1, columns.min(), columns.max(), columns.max() + 1):
                h.send(MousePressed(MouseButton.LEFT, x + 0.5, y + 0.5))
                h.send(MouseReleased(MouseButton.LEFT, x + 0.5, y + 0.5))
                h.step(2)
                at = game.players.primary.actions.mouse.position
                assert button.world_bounds.contains(*at) == (x in columns and y in rows)


def test_text_is_as_sharp_as_text_made_for_those_pixels(play, scale):
    class Label(Node2D):
        def on_draw(self, canvas, view):
            canvas.text("Sharp 12", 0, 0, size=16)

    game = create(Label(x=7.3, y=9.1), scale_mode="disabled", background=Color.BLACK)
    h = play(game, platform=VirtualPlatform(content_scale=scale))
    h.resize(201, 77)
    canvas, reference = Canvas(201, 77, font=game.font), SoftRenderer()
    canvas.text("Sharp 12", round(7.3 * scale), round(9.1 * scale), size=16 * scale)
    reference.render(canvas.finish())
    expected = reference.read_pixels().astype(int)
    assert (expected[..., 0] > 200).sum() > 50
    assert np.abs(np.asarray(h.screenshot()) - expected).max() <= 2
