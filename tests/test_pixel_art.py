"""The pixel-art mode, judged by the window's pixels over many frames."""

import itertools

import numpy as np
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Band, Blend, Image, Shader
from tussock.fx import Emitter, Lighting, Occluder, PointLight, Unlit
from tussock.game import App, Game
from tussock.scenegraph import (
    BoxCollider,
    CameraFollow,
    CollisionWorld,
    Node2D,
    PlatformerBody,
    Sprite,
    Swarm,
    WorldView,
)
from tussock.testing import Harness
from tussock.tiles import MapNode
from tussock.values import Color, TussockError

RED, GREEN, BLUE = Color(255, 0, 0), Color(0, 255, 0), Color(0, 0, 255)
WIDTH, HEIGHT = 64, 40


class Hero(Sprite):
    def __init__(self, vx=0.0, vy=0.0, color=RED, **options):
        super().__init__(Image.solid(5, 4, color), **options)
        self.vx, self.vy = vx, vy

    def on_update(self, dt):
        self.x += self.vx * dt
        self.y += self.vy * dt


class Painter(Node2D):
    def __init__(self, paint, **options):
        super().__init__(**options)
        self.paint = paint

    def on_draw(self, canvas, view):
        self.paint(canvas)


def world_of(*nodes):
    world = WorldView()
    for node in nodes:
        world.add_node(node)
    return world


def game_of(root, scale=4, pixel_art=True, **options):
    options.setdefault("window_size", (round(WIDTH * scale), round(HEIGHT * scale)))
    options.setdefault("background", Color.BLACK)
    return Game(root, width=WIDTH, height=HEIGHT, pixel_art=pixel_art, **options)


def shot(h):
    return np.asarray(h.screenshot())[..., :3].astype(int)


def frames(h, count, fps=144):
    for each in itertools.islice(itertools.cycle(np.atleast_1d(fps)), count):
        h.frame(1 / each)
        yield np.asarray(h.app.screenshot())[..., :3].astype(int)


def cut_out(picture, channel):
    """The corner of what has this channel, and its pixels."""
    ys, xs = picture[..., channel].nonzero()
    return (xs.min(), ys.min()), picture[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1, channel]


def corners(pictures, channel):
    return np.array([cut_out(each, channel)[0] for each in pictures])


def is_monotonic(values):
    steps = np.diff(values, axis=0)
    return ((steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)).all()


def is_blocky(picture, size):
    """Whether colours change only on the lines of one grid."""
    columns = (picture[:, 1:] != picture[:, :-1]).any(axis=(0, 2)).nonzero()[0]
    rows = (picture[1:] != picture[:-1]).any(axis=(1, 2)).nonzero()[0]
    return len(set(columns % size)) == len(set(rows % size)) == 1


def mixed_bag():
    swarm = Swarm(Image.solid(2, 2, GREEN))
    swarm.spawn(2, positions=[(5.3, 6.6), (50.5, 30.2)])

    def shapes(canvas):
        canvas.circle(40.3, 20.6, 6.2, color=BLUE)
        canvas.line(3, 30, 25.5, 37.2, color=Color.WHITE)
        canvas.text("Hi", 30.2, 1.7, size=9)

    return Sprite(Image.solid(12, 7, RED), x=20.4, y=18.3, angle=31), Painter(shapes), swarm


@pytest.mark.parametrize("zoom", [1, 2, 0.5])
def test_turned_sprites_shapes_text_and_particles_land_on_one_grid(play, zoom):
    for pixel_art in (True, False):
        with play(game_of(world_of(*mixed_bag()), pixel_art=pixel_art)) as h:
            camera = h.game.players[0].camera
            camera.zoom = zoom
            camera.teleport(30.3, 20.6)
            assert is_blocky(shot(h), int(4 * zoom)) == pixel_art


def test_a_game_with_no_world_view_is_its_true_resolution_enlarged(play):
    pictures = []
    for scale, pixel_art in ((1, False), (1, True), (3, True)):
        root = Node2D()
        for node in mixed_bag():
            root.add_node(node)
        with play(game_of(root, scale, pixel_art)) as h:
            pictures.append(shot(h))
    small, same, large = pictures
    assert abs(same - small).max() <= 1
    assert abs(large - small.repeat(3, 0).repeat(3, 1)).max() <= 1


@pytest.mark.parametrize(
    ("velocity", "fps", "scale", "options"),
    [
        ((7.3, 0), 144, 4, {}),
        ((31, 31), 60, 3, {}),
        ((-53.7, 19.1), (75, 31, 240), 1, {}),
        ((23, -41), 144, 2.7, {}),
        ((23, -41), 90, 3, {"zoom": 1.5}),
        ((23, 11), 90, 3, {"angle": 90}),
        ((30, 0), 60, 3, {"angle": 33}),
        ((37, 13.3), 144, 4, {"smoothing": 0.1}),
        ((37, 13.3), (50, 165), 1, {"smoothing": (0.2, 0.05)}),
        ((30, -17), 100, 5, {"smoothing": 0.1, "dead_zone": 6, "look_ahead": 0.2}),
    ],
)
def test_a_followed_hero_is_still_on_the_screen(play, velocity, fps, scale, options):
    hero = Hero(*velocity, x=3000, y=-700)
    hero.add_component(CameraFollow(**options))
    with play(game_of(world_of(hero), scale)) as h:
        h.wait(8)
        h.frame()
        first, *rest = frames(h, 30, fps)
        assert first.any()
        assert all(np.array_equal(each, first) for each in rest)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.tuples(st.floats(-400, 400), st.floats(-400, 400)),
    st.floats(-50_000, 50_000),
    st.lists(st.floats(20, 300), min_size=1, max_size=3),
    st.floats(1, 5),
    st.sampled_from([0, 0.01, 0.03]),
)
def test_a_followed_hero_is_still_at_any_speed_and_distance(velocity, at, fps, scale, smoothing):
    hero = Hero(*velocity, x=at, y=-at)
    hero.add_component(CameraFollow(smoothing=smoothing))
    with Harness(game_of(world_of(hero), scale)) as h:
        h.wait(1)
        h.frame()
        first, *rest = frames(h, 15, fps)
    assert first.any()
    assert all(np.array_equal(each, first) for each in rest)


@pytest.mark.parametrize("scale", [1, 4])
def test_a_hero_draws_away_from_a_smoothed_camera_without_stepping_back(scale):
    hero = Hero(33, 21)
    hero.add_component(CameraFollow(smoothing=0.3))
    with Harness(game_of(world_of(hero), scale)) as h:
        seen = corners(frames(h, 120), 0)
    assert is_monotonic(seen)
    assert (seen[-1] - seen[0] > 4 * scale).all()


def test_a_hero_is_still_when_the_camera_follows_a_marker_of_his():
    hero = Hero(13, 7)
    hero.add_node(Node2D(x=3.3)).add_component(CameraFollow())
    with Harness(game_of(world_of(hero))) as h:
        h.frame()
        assert len(np.unique(corners(frames(h, 30), 0), axis=0)) == 1


@pytest.mark.parametrize("options", [{}, {"smoothing": 0.2, "dead_zone": 2}])
def test_still_things_glide_by_one_window_pixel_and_keep_their_look(play, options):
    hero = Hero(14, 9, x=20, y=20)
    hero.add_component(CameraFollow(**options))
    rock = Sprite(Image.solid(7, 5, GREEN), x=42.3, y=31.6, angle=31)
    pond = Painter(lambda canvas: canvas.circle(12.3, 30.7, 3.4, color=BLUE))
    with play(game_of(world_of(rock, hero, pond))) as h:
        pictures = list(frames(h, 80))
    for channel in (1, 2):
        seen = corners(pictures, channel)
        assert is_monotonic(seen)
        assert abs(np.diff(seen, axis=0)).max() == 1
        looks = [cut_out(each, channel)[1] for each in pictures]
        assert all(np.array_equal(each, looks[0]) for each in looks)
    # They are on either side of the hero in the drawing order, and still keep their distance.
    assert len(np.unique(corners(pictures, 1) - corners(pictures, 2), axis=0)) == 1


@pytest.mark.parametrize("speed", [0, 3.1])
@pytest.mark.parametrize("is_child", [False, True])
def test_a_lift_does_not_jitter_under_a_followed_hero(speed, is_child):
    lift, hero = Hero(7.3, -11.7, GREEN, y=4, scale=(6, 1)), Hero()
    world = world_of(lift)
    if is_child:
        lift.add_node(hero)
        hero.y, hero.scale, hero.vx = -4, (1 / 6, 1), speed / 6
    else:
        world.add_component(CollisionWorld())
        lift.add_component(BoxCollider(layer="lift"))
        world.add_node(hero).add_component(BoxCollider())
        hero.add_component(PlatformerBody(speed, blocked_by="lift")).intent = 1, 0
    hero.add_component(CameraFollow())
    with Harness(game_of(world)) as h:
        h.wait(0.3)
        h.frame()
        pictures = list(frames(h, 60))
    heroes, lifts = corners(pictures, 0), corners(pictures, 1)
    assert len(np.unique(heroes, axis=0)) == 1
    assert is_monotonic(lifts)
    assert lifts[0, 0] - lifts[-1, 0] == pytest.approx(speed * 4 * 59 / 144, abs=1)
    assert (lifts[:, 1] == heroes[:, 1] + 16).all()


@pytest.mark.parametrize("has_parent", [False, True])
def test_a_centred_hero_of_an_odd_size_stands_on_the_floor(has_parent):
    pictures = []
    for pixel_art in (True, False):
        hero = image = Sprite(Image.solid(5, 7, RED))
        if has_parent:
            (hero := Node2D()).add_node(image)
        hero.position = 30.5, 16.5
        hero.add_component(CameraFollow())
        floor = Sprite(Image.solid(40, 4, GREEN), x=30, y=22)
        with Harness(game_of(world_of(floor, hero), pixel_art=pixel_art)) as h:
            pictures.append(shot(h))
    assert np.array_equal(*pictures)


def test_a_hero_is_still_when_another_camera_follows_a_marker_in_his_level():
    level = Sprite(Image.solid(2, 2, GREEN))
    hero, marker = level.add_node(Hero(13, 7)), level.add_node(Node2D(x=900))
    with Harness(game_of(world_of(level), seats=2)) as h:
        h.join()
        h.game.players[0].camera.follow(hero)
        h.game.players[1].camera.follow(marker)
        h.frame()
        assert len(np.unique(corners(frames(h, 30), 0), axis=0)) == 1


def test_particles_that_a_hero_leaves_behind_are_as_still_as_the_world():
    hero = Hero(14, 9, x=20, y=20)
    hero.add_component(CameraFollow())
    dust = Image.solid(2, 2, BLUE)
    hero.add_node(Emitter(x=-9, image=dust, burst=1, speed=0, lifetime=9, alpha_curve=[1, 1]))
    rock = Sprite(Image.solid(2, 2, GREEN), x=40, y=30)
    with Harness(game_of(world_of(rock, hero))) as h:
        h.step(2)
        pictures = list(frames(h, 40))
    assert len(np.unique(corners(pictures, 1) - corners(pictures, 2), axis=0)) == 1


def test_lights_and_shadows_are_on_the_grid_and_do_not_shimmer(play):
    world = world_of(
        Painter(lambda canvas: canvas.rect(-99, -99, 300, 300, color=GREEN)),
        PointLight(x=30.3, y=20.6, radius=12, shadows=True),
        Occluder([(33, 19), (35, 19), (35, 22), (33, 22)]),
    )
    world.add_component(Lighting(ambient=Color.BLACK))
    h = play(game_of(world, 4, window_size=(1280, 160)))
    looks = []
    for step in range(8):
        h.game.players[0].camera.teleport(30 + 0.37 * step, 20 - 0.21 * step)
        looks.append(cut_out(shot(h), 1)[1])
        assert is_blocky(looks[-1][..., None], 4)
    assert len(np.unique(looks[0])) > 20
    assert all(abs(each - looks[0]).max() <= 1 for each in looks)


@pytest.mark.parametrize("area", [None, (0, 0, 42, 99)])
def test_unlit_things_glow_on_any_grid_in_split_screen(play, area):
    pictures = []
    for pixel_art in (True, False):
        hero = Sprite(Image.solid(6, 4, RED), x=30.5, y=20.25)
        lamp = Sprite(Image.solid(8, 6, GREEN), x=42, y=20)
        hero.shader = lamp.shader = Unlit()
        ground = Painter(lambda canvas: canvas.rect(-99, -99, 300, 300, color=BLUE))
        pole = Sprite(Image.solid(2, 30), x=30, y=20)
        world = world_of(ground, lamp, hero, pole)
        world.add_component(Lighting(ambient=Color(60, 60, 60), area=area))
        h = play(game_of(world, pixel_art=pixel_art, seats=2))
        h.join()
        h.game.players[0].camera.teleport(36, 22)
        h.game.players[1].camera.follow(hero)
        pictures.append(shot(h))
    assert all((pictures[0][80:] == each[:3]).all(axis=2).any() for each in (RED, GREEN))
    assert abs(pictures[0] - pictures[1]).max() <= 1


@pytest.mark.parametrize("play", ["wgpu"], indirect=True)
def test_a_normal_map_finds_its_light_from_a_hero_s_grid(play):
    normals = Image.from_array(np.array([[(40, 128, 220), (215, 128, 220)]], "u1"))
    ridge = Sprite(Image.solid(2, 1, Color(120, 120, 120)), x=40.5, y=20.25, scale=6)
    ridge.add_component(CameraFollow())
    ground = Painter(lambda canvas: canvas.rect(-99, -99, 300, 300, color=BLUE))
    world = world_of(ground, ridge, PointLight(x=25, y=20, radius=30, falloff=0))
    ridge.shader = world.add_component(Lighting(ambient=Color.BLACK)).normal_map(normals)
    near, far = shot(play(game_of(world)))[80, [116, 140], 0]
    assert near > 150
    assert far < 60


@pytest.mark.parametrize("factor", [0, 0.3, 1.5])
def test_a_map_s_parallax_layer_glides(play, tmp_path, factor):

    PIL.Image.new("RGB", (6, 6), (0, 0, 255)).save(tmp_path / "hill.png")
    (tmp_path / "level.tmx").write_text(
        '<map version="1.10" orientation="orthogonal" width="40" height="40" tilewidth="8" '
        'tileheight="8" parallaxoriginx="100" parallaxoriginy="100">'
        f'<imagelayer id="1" name="hill" offsetx="110" offsety="105" parallaxx="{factor}" '
        f'parallaxy="{factor}"><image source="hill.png" width="6" height="6"/></imagelayer></map>'
    )
    hero = Hero(17, 7, x=100, y=100)
    hero.add_component(CameraFollow())
    game = game_of(world_of(MapNode("level.tmx"), Painter(lambda c: 0), hero), media_root=tmp_path)
    hero.visible = False
    with play(game) as h:
        h.frame()
        seen = corners(frames(h, 72), 2)
    assert is_monotonic(seen)
    assert abs(np.diff(seen, axis=0)).max() <= 1
    assert seen[0, 0] - seen[-1, 0] == pytest.approx(17 * 0.5 * 4 * factor, abs=1.5)


def test_both_heroes_are_still_in_both_halves_of_a_split_screen(play):
    heroes = Hero(19, 7), Hero(19, 7, GREEN, x=11.4, y=2.7)
    with play(game_of(world_of(*heroes), seats=2)) as h:
        h.join()
        for player, hero in zip(h.game.players, heroes, strict=True):
            player.camera.follow(hero)
        h.frame()
        first, *rest = frames(h, 30)
    assert all(half[..., channel].any() for half in np.split(first, 2) for channel in (0, 1))
    assert all(np.array_equal(each, first) for each in rest)


@pytest.mark.parametrize(
    ("mode", "window"),
    [("letterbox", (173, 150)), ("stretch", (221, 101)), ("integer", (173, 150))],
)
def test_pixels_are_even_at_any_window_size(play, mode, window):
    def stripes(canvas):
        for x in range(2, WIDTH - 2, 3):
            canvas.rect(x, 0, 1, HEIGHT, color=RED)

    spreads = []
    for pixel_art in (True, False):
        root = world_of(Painter(stripes))
        game = game_of(root, pixel_art=pixel_art, scale_mode=mode, window_size=window)
        with play(game) as h:
            row = shot(h)[window[1] // 2, :, 0] / 255
            x, _, scale, *_ = game.screen_fit.transform
        edges = [round(x + (left + 1) * scale) for left in range(0, WIDTH - 3, 3)]
        widths = [row[a:b].sum() for a, b in itertools.pairwise(edges)]
        spreads.append(max(abs(np.array(widths) - scale)))
    assert spreads[0] < 0.15
    assert spreads[1] > 0.5 or mode == "integer"


@pytest.mark.parametrize("scale", [3, 2.5])
def test_blends_act_on_the_background_and_on_what_is_under_the_world(play, scale):
    def paint(canvas):
        for x, blend in ((0, Blend.MULTIPLY), (10, Blend.ADD), (20, Blend.ALPHA)) * 2:
            with canvas.blended(blend):
                canvas.rect(x, 0, 20, HEIGHT, color=Color(200, 90, 30, 140))

    pictures = []
    for pixel_art in (True, False):
        hero = Hero(x=32, y=20, scale=8)
        hero.add_component(CameraFollow())
        swarm = Swarm(Image.solid(20, 80, Color(100, 200, 50)), blend=Blend.MULTIPLY)
        swarm.spawn(1, positions=[(50, 20)])
        root = Node2D()
        root.add_node(Painter(lambda canvas: canvas.rect(0, 0, WIDTH, 10, color=Color.WHITE)))
        root.add_node(world_of(hero, Painter(paint), swarm))
        game = game_of(root, scale, pixel_art, background=Color(60, 120, 180))
        with play(game) as h:
            step = int(10 * scale)
            pictures.append(shot(h)[step // 2 :: step, step // 2 :: step])
    assert abs(pictures[0] - pictures[1]).max() <= 2
    assert len(np.unique(pictures[0].reshape(-1, 3), axis=0)) == 8


@pytest.mark.parametrize("pixel_art", [True, "all"])
@pytest.mark.parametrize("in_world", [True, False])
def test_the_hud_band_is_on_top_at_the_resolution_that_was_chosen(pixel_art, in_world):
    root = Node2D()
    world = root.add_node(WorldView())
    parent = world if in_world else root
    parent.add_node(Painter(lambda canvas: canvas.circle(20, 20, 9, color=RED), band=Band.HUD))
    parent.add_node(Sprite(Image.solid(9, 9, GREEN), x=45, y=20, angle=20, band=Band.HUD))
    root.add_node(Painter(lambda canvas: canvas.rect(0, 0, WIDTH, HEIGHT, color=BLUE)))
    with Harness(game_of(root, pixel_art=pixel_art)) as h:
        picture = shot(h)
    assert (picture[80, 80] == (255, 0, 0)).all()
    assert (picture[80, 180] == (0, 255, 0)).all()
    assert [is_blocky(half, 4) for half in np.split(picture, 2, 1)] == [pixel_art == "all"] * 2


def test_texts_and_the_mouse_are_where_the_picture_has_them():
    label = Painter(lambda canvas: canvas.text("Inn", 110, 95, size=8))
    post = Sprite(Image.solid(2, 2, GREEN), x=90, y=104)
    found = []
    for pixel_art in (True, False):
        game = game_of(world_of(label, post), pixel_art=pixel_art, window_size=(400, 160))
        with Harness(game) as h:
            game.players[0].camera.teleport(100.25, 100.5)
            found.append((h.render().texts[0].bounds, h.render().texts[0].clip, h.overflows()))
            green = shot(h)
            (x, y), _ = cut_out(green * (green[..., :1] == 0), 1)
            point = game.screen_fit.transform.inverse().apply(x + 4, y + 4)
            h.click(*point)
            mouse = game.players[0].actions.mouse.position
            assert game.viewports.views[0].to_world(*mouse) == pytest.approx((90, 104))
        for node in (label, post):
            node.parent.remove_node(node)
    assert found[0] == found[1]


@pytest.mark.parametrize("pixel_art", [True, "all"])
def test_the_debug_view_keeps_thin_lines(pixel_art):
    class Marked(Node2D):
        def on_debug_draw(self, gizmos):
            gizmos.rect("marks", "solid", 10, 10, 20, 10)

    pictures = []
    for mode in (pixel_art, False):
        with Harness(game_of(world_of(Marked()), pixel_art=mode)) as h:
            h.game.debug.show("marks")
            h.game.players[0].camera.teleport(30.25, 20.5)
            pictures.append(shot(h))
    assert pictures[0].any()
    assert np.array_equal(*pictures)


@pytest.mark.parametrize("play", ["wgpu"], indirect=True)
def test_effects_cover_the_world_and_its_background_and_shaders_keep_their_place(play):
    invert = "fn shade(pixel: Pixel) -> vec4f { return vec4f(1.0 - pixel.color.rgb, 1.0); }"
    half = Shader("fn shade(pixel: Pixel) -> vec4f { return vec4f(step(20.0, pixel.point.x)); }")

    def paint(canvas):
        with canvas.shaded(half):
            canvas.rect(10, 10, 20, 10)

    pictures = []
    for pixel_art in (True, False):
        world = world_of(Painter(paint), Sprite(Image.solid(4, 4, RED), x=50, y=9, band=Band.HUD))
        world.effects = [Shader(invert)]
        with play(game_of(world, pixel_art=pixel_art)) as h:
            h.game.players[0].camera.teleport(30.25, 20.5)
            pictures.append(shot(h))
    assert len(np.unique(pictures[0].reshape(-1, 3), axis=0)) == 3
    assert np.array_equal(*pictures)


@pytest.mark.parametrize(("zoom", "angle"), [(1, 33), (0.01, 0), (900, 0), (0.3, 45), (1.37, 180)])
def test_the_world_fills_the_view_however_the_camera_is_set(play, zoom, angle):
    ground = Painter(lambda canvas: canvas.rect(*canvas.visible_rect, color=GREEN))
    with play(game_of(world_of(ground), 2.5)) as h:
        camera = h.game.players[0].camera
        camera.zoom, camera.angle = zoom, angle
        for x in (0.1, 0.5, -77.9):
            camera.teleport(x, x)
            assert (shot(h) == (0, 255, 0)).all()


def test_a_zooming_camera_reuses_its_textures():
    with Harness(game_of(world_of(*mixed_bag()))) as h:
        textures = set()
        for step in range(60):
            h.game.players[0].camera.zoom = 1.01 + step / 100
            textures |= {each.target for each in h.render().passes}
    assert len(textures) < 10


def test_the_option_comes_from_the_config_file_and_can_be_switched(tmp_path):
    (config := tmp_path / "config.toml").write_text('[window]\npixel_art = "all"\n')
    app = App(width=20, height=20, window_size=(80, 80), scale_mode="integer", config=config)
    app.on.draw(lambda canvas: canvas.circle(10, 10, 7))
    with Harness(app) as h:
        assert app.pixel_art == "all"
        assert is_blocky(shot(h), 4)
        app.pixel_art = False
        assert not is_blocky(shot(h), 4)
    config.write_text('[window]\npixel_art = "yes"\n')
    with pytest.raises(TussockError, match="pixel_art"):
        App(config=config)
    with pytest.raises(ValueError, match='True, False or "all"'):
        App(pixel_art="world")


def test_the_mode_can_be_set_in_a_game_that_was_not_given_the_option():
    game = game_of(world_of(*mixed_bag()), pixel_art=None)
    with Harness(game) as h:
        assert not is_blocky(shot(h), 4)
        game.pixel_art = True
        assert is_blocky(shot(h), 4)
