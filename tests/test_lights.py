"""Lighting as each renderer draws it."""

import numpy as np
import pytest

from tussock.draw import Band, Blend, Console, Image, RenderTarget, Shader
from tussock.draw.backend import LayerShaders
from tussock.fx import Lighting, Occluder, PointLight, Unlit
from tussock.game import Game
from tussock.grids import SolidGrid
from tussock.scenegraph import CameraFollow, Node2D, Sprite, WorldView, view_of
from tussock.testing import Harness
from tussock.tiles import MapNode, TileWorld, load_map
from tussock.values import Color, Rect, Transform

WALL = [(120, 90), (130, 90), (130, 110), (120, 110)]
WHITE, BLACK, RED, DUSK = (255, 255, 255), (0, 0, 0), (255, 0, 0), (40, 40, 80)
BOX = Image.solid(20, 20)


def game_of(root, **options):
    game = Game(root, width=240, height=200, **options)
    game.background = Color.WHITE
    return game


def lit(*nodes, root=None, **options):
    root = root or WorldView()
    root.add_component(Lighting(**options))
    for node in nodes:
        root.add_node(node)
    return root


def lamp(**options):
    return PointLight(**{"x": 100, "y": 100, "radius": 80, "shadows": True} | options)


def colors(h, *points):
    picture = h.screenshot().convert("RGB")
    return [picture.getpixel(point) for point in points]


def busy_world(root=None):
    solid = SolidGrid(15, 13)
    solid.fill(3, 2, 2, 3)
    solid.fill(9, 9, 4, 1)
    stripes = Image.from_array(np.array([[RED, BLACK], [WHITE, DUSK]], np.uint8), filter="linear")
    world = lit(
        lamp(color=(255, 170, 80)),
        lamp(x=150, y=130, color=(80, 160, 255), intensity=1.5, scale=(-1, 0.8)),
        lamp(x=20, y=20, radius=200, cone=50, angle=35, color=(0, 255, 0), opacity=0.6),
        lamp(x=190, y=50, radius=25, image=stripes, angle=20),
        lamp(x=40, y=170, radius=40, shadows=False),
        Occluder(WALL),
        Occluder([(200, 30), (200, 70)]),
        root=root,
        ambient=DUSK,
    )
    world.add_component(TileWorld(solid, 16, 16))
    return world


class Turned(Node2D):
    """Draws its children turned and zoomed, through a render target."""

    TRANSFORM = Transform.of(60, -50, 25, (1.2, 1.2))

    def on_draw_children(self, canvas, view, draw):
        target = RenderTarget(240, 200)
        with canvas.target(target, Color.WHITE), canvas.transformed(self.TRANSFORM):
            draw(canvas, view)
        canvas.image(target, 120, 100)


@pytest.mark.parametrize(
    "kind", ["world", "root", "inner", "scaled", "pixel_art", "turned", "camera"]
)
def test_the_picture_agrees_with_light_at(play, kind):
    world = root = busy_world(
        {"root": Node2D, "inner": Node2D, "turned": Turned}.get(kind, WorldView)()
    )
    if kind == "inner":
        root = WorldView()
        root.add_node(world).position = 10, -5
    scale, left = (3, 40) if kind in ("scaled", "pixel_art") else (1, 0)
    window = 240 * scale + 2 * left, 200 * scale
    h = play(game_of(root, window_size=window, pixel_art=kind == "pixel_art"))
    if kind == "camera":
        h.game.players[0].camera.angle, h.game.players[0].camera.zoom = 30, 1.3
        h.step(2)
    picture = np.asarray(h.screenshot().convert("RGB")).astype(int)
    to_world = (Turned.TRANSFORM if kind == "turned" else view_of(world).transform).inverse()
    errors = []
    for x, y in np.random.default_rng(1).integers((240, 200), size=(150, 2)).tolist():
        wanted = world.component(Lighting).light_at(*to_world.apply(x + 0.5, y + 0.5))
        at = y * scale + scale // 2, left + x * scale + scale // 2
        errors.append(abs(picture[at] - wanted[:3]).max())
    assert np.median(errors) <= 2
    assert np.percentile(errors, 93) <= 12
    assert not h.render().shaders


@pytest.mark.parametrize("radius", [400, 5000, 1e6])
def test_a_huge_light_has_sharp_shadows_and_its_own_falloff(play, radius):
    world = lit(lamp(radius=radius), Occluder([(0, 130), (240, 130)]), Occluder(WALL))
    spots = (100, 100), (100, 126), (100, 133), (133, 100), (0, 0), (239, 0)
    for spot, found in zip(spots, colors(play(game_of(world)), *spots), strict=True):
        assert found == pytest.approx(world.component(Lighting).light_at(*spot)[:3], abs=6)


def test_the_hud_stays_unlit_and_effects_come_after_the_light(play):
    root = Node2D()
    world = root.add_node(lit(Sprite(BOX, x=20, y=20, band=Band.HUD), ambient=DUSK))
    root.add_node(Sprite(BOX, x=60, y=20))
    h = play(game_of(root))
    assert colors(h, (20, 20), (60, 20), (100, 20)) == [WHITE, WHITE, DUSK]
    world.effects = [Shader("fn shade(pixel: Pixel) -> vec4f { return pixel.color; }")]
    draws = h.render().passes[-1].draws
    assert [bool(d.effects) for d in draws if d.effects or d.blend == Blend.MULTIPLY] == [0, 1]


def test_each_player_sees_the_lights_of_their_own_view(play):
    world = lit(lamp(falloff=0), Occluder(WALL), lamp(x=1100, color=RED, falloff=0))
    world.add_node(Occluder(WALL, x=950))
    world.add_node(Sprite(BOX, x=1000, y=100)).shader = Unlit()
    h = play(game_of(world, seats=2))
    h.keys("Space")
    h.join()
    h.game.players[0].camera.center_on(120, 100)
    h.game.players[1].camera.center_on(1120, 100)
    h.step()
    spots = [(x, y) for y in (50, 150) for x in (5, 50, 160)]
    assert colors(h, *spots) == [BLACK, WHITE, BLACK, WHITE, BLACK, RED]


def test_a_world_that_is_drawn_again_in_one_frame_keeps_its_first_shadows(play):
    class Inset(Node2D):
        def on_draw(self, canvas, view):
            with canvas.clipped(0, 160, 240, 40), canvas.translated(-300, 80):
                world.draw(canvas)

    root = Node2D()
    world = root.add_node(lit(lamp(falloff=0), lamp(x=400, falloff=0), root=Node2D()))
    world.add_node(Occluder(WALL))
    world.add_node(Occluder(WALL, x=250))
    root.add_node(Inset())
    assert colors(play(game_of(root)), (50, 100), (150, 100)) == [WHITE, BLACK]


def test_shadows_follow_a_map_that_comes_late_changes_and_leaves(play):
    world = lit(lamp(falloff=0))
    h, lighting = play(game_of(world)), world.component(Lighting)

    def is_lit():
        assert colors(h, (170, 100)) == [lighting.light_at(170, 100)[:3]]
        return lighting.brightness_at(170, 100) == 1

    level, solid = world.add_node(Node2D(x=8)), SolidGrid(15, 13)
    level.add_component(TileWorld(solid, 16, 16))
    assert is_lit()
    solid.fill(8, 5, 1, 3)
    assert not is_lit()
    assert colors(h, (138, 100))[0][0] > 200
    for lighting.tile_shadows in (False, SolidGrid(15, 13)):
        assert is_lit()
    lighting.tile_shadows = True
    world.remove_node(level)
    assert is_lit()


@pytest.mark.parametrize("place", [{"x": 100}, {"x": 100, "y": 200, "scale": (1, -1)}])
def test_a_maps_slope_casts_the_shadow_that_an_occluder_of_its_shape_does(play, tmp_path, place):
    (tmp_path / "ramp.tmx").write_text(
        '<map orientation="orthogonal" width="8" height="13" tilewidth="16" tileheight="16">'
        '<objectgroup><properties><property name="solid" type="bool" value="true"/></properties>'
        '<object><polygon points="20,110 50,80 50,110"/></object></objectgroup></map>'
    )
    ramp = Occluder([(20, 110), (50, 80), (50, 110)], **place)
    pictures = [
        np.array(play(game_of(lit(lamp(falloff=0), each))).screenshot(), int)
        for each in (MapNode(load_map(tmp_path / "ramp.tmx"), **place), ramp)
    ]
    assert abs(pictures[0] - pictures[1]).max() <= 1
    assert pictures[0][100, 170, 0] < 50 < pictures[0][100, 30, 0]


def test_a_light_moves_between_ticks_with_its_parent(play):
    class Runner(Node2D):
        def on_update(self, dt):
            self.x += 40

    runner = Runner(y=100)
    runner.add_node(Sprite(Image.solid(4, 4), color=RED))
    runner.add_node(PointLight(radius=6, falloff=0))
    h = play(game_of(lit(runner)))
    h.frame(2.5 / 60)
    row = h.game.renderer.read_pixels()[100, :, :3]
    assert np.flatnonzero(row[:, 0] > 127).mean() == pytest.approx(59.5, abs=1)
    assert tuple(row[60]) == RED


def test_unlit_things_glow_until_something_covers_them(play):
    glowing = Sprite(BOX, x=50, y=50, width=80, color=(200, 100, 0))
    glowing.shader = Unlit()
    front = Sprite(BOX, x=20, y=50)
    veil = Sprite(BOX, x=40, y=50, color=Color(0, 0, 0, 128))
    tint = Sprite(BOX, x=60, y=50, color=(255, 0, 0), blend=Blend.MULTIPLY)
    h = play(game_of(lit(Sprite(BOX, x=80, y=50), glowing, front, veil, tint, ambient=DUSK)))
    found = colors(h, *[(x, 50) for x in (20, 40, 60, 80, 100)])
    assert found == [DUSK, (100, 50, 0), (200, 0, 0), (200, 100, 0), DUSK]
    assert not h.render().shaders


def test_shaders_glow_and_cover_with_their_own_colours_and_alpha(play):
    wgsl = "fn shade(pixel: Pixel) -> vec4f { return vec4f(1.0, 0.0, 0.0, step(0.5, pixel.uv.x)); }"
    behind, glowing, front = (Sprite(BOX, x=x, y=50) for x in (50, 100, 50))
    behind.shader, glowing.shader, front.shader = Unlit(), Shader(wgsl), Shader(wgsl)
    glowing.shader.unlit = True
    h = play(game_of(lit(behind, glowing, front, ambient=DUSK)))
    if h.game.renderer.description.startswith("CPU (NumPy"):
        assert {each.shader for each in h.render().shaders} == {glowing.shader, front.shader}
        return
    found = colors(h, *[(x, 50) for x in (45, 55, 95, 105)])
    assert found == [WHITE, (DUSK[0], 0, 0), DUSK, RED]


def test_many_glowing_sprites_among_lit_ones_add_no_draws():
    sprites = [Sprite(BOX, x=n) for n in range(100)]
    for sprite in sprites[::2]:
        sprite.shader = Unlit()
    with Harness(game_of(lit(*sprites))) as h:
        assert [len(each.draws) for each in h.render().passes] == [0, 1, 3]


def test_a_hidden_glowing_thing_takes_no_work_in_a_view(monkeypatch):
    glowing = Sprite(BOX, visible=False)
    glowing.shader = Unlit()
    monkeypatch.delattr(LayerShaders, "in_use")
    with Harness(game_of(lit(glowing, Sprite(BOX)))) as h:
        assert not any(draw.unlit for draw in h.render().passes[-1].draws)


def test_an_area_limits_the_darkness_and_not_the_drawing(play):
    class Sign(Node2D):
        def on_draw(self, canvas, view):
            with canvas.record() as recording, canvas.shaded(Unlit()):
                canvas.rect(0, 0, 240, 20, color=RED)
            canvas.recording(recording)
            canvas.console(Console(1, 1), 60, 100)

    h = play(game_of(lit(Sign(), area=Rect(50, 10, 100, 150))))
    assert colors(h, (10, 15), (100, 15), (100, 5), (100, 30), (10, 30)) == [
        *[RED] * 3,
        BLACK,
        WHITE,
    ]
    assert len(h.render().consoles) == 1


def test_an_area_turns_with_the_camera(play):
    world = lit(ambient=DUSK, area=Rect(70, 50, 100, 100))
    h = play(game_of(world))
    h.game.players[0].camera.angle = 45
    h.step(2)
    spots = [(75, 55), (165, 145), (120, 40), (120, 160), (60, 100), (180, 100)]
    found = colors(h, *[tuple(map(int, view_of(world).to_screen(*at))) for at in spots])
    assert found == [DUSK] * 2 + [WHITE] * 4


@pytest.mark.parametrize("window", [(720, 600), (600, 500)])
@pytest.mark.parametrize("area", [None, Rect(0, 0, 135, 400)])
def test_pixel_art_is_lit_and_glows_on_each_of_its_grids(play, window, area):
    hero, sign = Sprite(BOX, x=120.4, y=140.3, color=RED), Sprite(BOX, x=130, y=140, color=RED)
    hero.add_component(CameraFollow())
    hero.shader = sign.shader = Unlit()
    cover = Sprite(BOX, x=105, y=140)
    world = lit(lamp(radius=30, falloff=0), sign, hero, cover, ambient=DUSK, area=area)
    h = play(game_of(world, window_size=window, pixel_art=True))
    h.step(2)
    view, scale = view_of(hero), window[0] / 240
    spots = [(100, 100), (40, 100), (112, 140), (118, 140), (133, 140), (138, 140), (170, 100)]
    found = colors(h, *[tuple(int(n * scale) for n in view.to_screen(*at)) for at in spots])
    assert found == [WHITE, DUSK, DUSK, RED, RED, RED, WHITE if area else DUSK]


@pytest.mark.parametrize("pixel_art", [False, True])
def test_a_normal_map_is_bright_where_it_faces_the_light(play, pixel_art):
    normals = Image.from_array(np.array([[(40, 128, 220), (128, 128, 255), (215, 128, 220)]], "u1"))
    ridge = Sprite(Image.solid(3, 1, Color(120, 120, 120)), x=150, y=100, scale=10)
    world = lit(lamp(falloff=0), ridge)
    ridge.shader = world.component(Lighting).normal_map(normals)
    h = play(game_of(world, window_size=(480, 400), pixel_art=pixel_art))
    if h.game.renderer.description.startswith("CPU (NumPy"):
        assert h.render().shaders[0]["normals"] is normals
        return
    for ridge.flip_x in (False, True):
        near, flat, far = (each[0] for each in colors(h, (280, 200), (300, 200), (320, 200)))
        assert (near > 170, abs(flat - 120) < 5, far < 40) == (True, True, True)


def test_a_crowd_of_lights_takes_few_draws_and_still_ones_upload_nothing():
    world = busy_world()
    for x, y in np.random.default_rng(1).uniform(0, 200, (600, 2)).tolist():
        world.add_node(lamp(x=x, y=y, radius=30 + x / 20))
    with Harness(game_of(world)) as h:
        first = h.screenshot()
        assert [len(each.draws) for each in h.render().passes] == [1, 1, 1]
        assert h.screenshot() == first
        assert h.game.renderer.stats.uploaded_bytes == 0


def test_static_nodes_are_still_culled_and_static_occluders_still_block():
    props = Node2D()
    for n in range(200):
        props.add_node(Sprite(BOX, x=1000 + 30 * n))
    props.add_node(Occluder(WALL))
    props.add_node(lamp(falloff=0))
    props.is_static = True
    with Harness(game_of(lit(props, root=Node2D()))) as h:
        h.frame(1.5 / 60)
        assert colors(h, (100, 150), (150, 100)) == [WHITE, BLACK]


def test_the_debug_view_outlines_occluders():
    with Harness(game_of(lit(Occluder(WALL)))) as h:
        assert {each.numbers[2:4] for each in h.gizmos("occluders").drawn} == set(WALL)


def test_a_one_bit_screen_shows_light_and_glow():
    glowing = Sprite(BOX, x=200, y=170)
    glowing.shader = Unlit()
    with Harness(game_of(lit(lamp(falloff=0), Occluder(WALL), glowing)), target="one-bit") as h:
        # The game is 1.2 times its size, and 56 pixels in from the left.
        assert colors(h, (176, 120), (236, 120), (296, 204)) == [WHITE, BLACK, WHITE]
