"""The effects of a game and of a WorldView, as its frames hold them."""

import pytest

from tussock.draw import Band, Image, Shader
from tussock.game import App, Game
from tussock.scenegraph import Node2D, Sprite, WorldView
from tussock.testing import Harness
from tussock.values import Color

WGSL = "fn shade(pixel: Pixel) -> vec4f { return pixel.color * u.gain; }"


def order(frame):
    """The colour of each quad in the frame, with each effect's gain where it runs."""
    found = []
    for draw in frame.passes[-1].draws:
        quads = draw.batch.array[draw.start : draw.stop]
        found += [e[0]["gain"] for e in draw.effects] or [
            Color(*c) for c in quads["color"].tolist()
        ]
    return found


def test_a_world_s_effects_run_under_the_hud_and_a_game_s_under_the_debug_band():
    root = Node2D()
    world = root.add_node(WorldView(effects=[Shader(WGSL, gain=0.5)]))
    bands = {
        Band.DEBUG: Color(4, 0, 0),
        Band.OVERLAY: Color(3, 0, 0),
        Band.HUD: Color(2, 0, 0),
        None: Color(1, 0, 0),
    }
    for band, color in bands.items():
        world.add_node(Sprite(Image.solid(4, 4), color=color, band=band))
    game = Game(root)
    game.effects.append(Shader(WGSL, gain=0.25))
    with Harness(game) as h:
        debug, overlay, hud, ground = map(Color.of, bands.values())
        assert order(h.render()) == [ground, 0.5, hud, overlay, 0.25, debug]


def test_each_player_s_view_has_the_effect_in_its_own_world_coordinates():
    world = WorldView()
    world.effects = [Shader(WGSL, gain=0.5)]
    game = Game(world, seats=2, width=200, height=100)
    with Harness(game) as h:
        h.join()
        game.players[1].camera.position = 500, 0
        h.step()
        draws = [each for each in h.render().passes[-1].draws if each.effects]
        assert [each.clip for each in draws] == [(0, 0, 200, 50), (0, 50, 200, 50)]
        views = game.viewports.views
        assert [each.effects[0][0].transform for each in draws] == [v.transform for v in views]


def test_an_app_s_effects_stay_inside_the_letterbox_and_have_its_time():
    app = App(width=100, height=100, window_size=(400, 200), scale_mode="letterbox")
    app.effects = [Shader(WGSL, gain=0.5)]
    with Harness(app) as h:
        h.step(30)
        frame = h.render()
        assert [d.clip for d in frame.passes[-1].draws if d.effects] == [(100, 0, 200, 200)]
        assert frame.time == pytest.approx(0.5)


@pytest.mark.parametrize("own", [["spark"], {"poison": 3}, None, Node2D()])
def test_a_game_may_keep_something_else_under_the_name(own):
    world = WorldView()
    game = Game(world)
    game.effects = world.effects = own
    with Harness(game) as h:
        assert not h.render().shaders
    assert game.effects is world.effects is own


def test_a_class_in_place_of_an_effect_is_an_error():
    app = App()
    app.effects = [Shader]
    with Harness(app) as h, pytest.raises(TypeError, match="a Shader or an Effect"):
        h.render()
