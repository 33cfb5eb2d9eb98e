"""Shaders on nodes, as frames hold them and as the GPU draws them."""

import gc
import weakref
from pathlib import Path

import pytest

from tussock.draw import Canvas, Effect, Image, RenderTarget, Shader
from tussock.game import Game
from tussock.scenegraph import Node2D, Screen, Sprite, Swarm, WorldView, animate
from tussock.testing import Harness
from tussock.tiles import LayerNode, MapNode
from tussock.ui import Hud, Label, Widget
from tussock.values import Color, Rect, Tween, UnknownNameError

WGSL = "fn shade(pixel: Pixel) -> vec4f { return vec4f(pixel.color.rgb * u.gain, pixel.color.a); }"
DOT = Image.solid(4, 4)


def dim(gain=0.5, margin=0):
    shader = Shader(WGSL, gain=gain)
    shader.margin = margin
    return shader


def draws(h):
    return h.loop.compose().passes[-1].draws


def gains(h):
    """The gain that each quad is drawn with, in order."""
    return [d.shader and d.shader["gain"] for d in draws(h) for _ in range(d.start, d.stop)]


class Box(Node2D):
    def on_draw(self, canvas, view):
        canvas.rect(0, 0, 4, 4)


class Clipping(Node2D):
    def on_draw_children(self, canvas, view, draw):
        with canvas.clipped(0, 0, 99, 99):
            draw(canvas, view)


@pytest.mark.parametrize("count", [1, 3000])
@pytest.mark.parametrize("kind", [Node2D, Clipping, WorldView])
def test_a_subtree_opts_out_of_an_inherited_shader(kind, count):
    root = Box(shader=dim(0.5))
    group = root.add_node(kind(shader=Shader.NONE))
    for _ in range(count):
        group.add_node(Sprite(DOT))
    group.add_node(Box()).add_node(Box(shader=dim(0.25)))
    with Harness(Game(root)) as h:
        assert gains(h) == [0.5, *[None] * (count + 1), 0.25]


def test_a_widget_opts_out_of_its_menus_shader():
    with Harness(Game(Hud(Label("a"), Label("b", shader=Shader.NONE), shader=dim(0.5)))) as h:
        assert [gains(h) for _ in range(3)] == [[0.5, None]] * 3


def test_a_recording_keeps_its_unshaded_calls_under_an_outer_shader():
    canvas = Canvas(8, 8)
    with canvas.record() as inner:
        canvas.rect(0, 0, 1, 1)
        with canvas.shaded(None):
            canvas.rect(0, 0, 2, 2)
    with canvas.record() as outer:
        canvas.recording(inner)
    with canvas.shaded(dim(0.5)):
        canvas.recording(outer)
    shaded, plain = canvas.finish().passes[-1].draws
    assert (shaded.shader["gain"], plain.shader) == (0.5, None)


@pytest.mark.parametrize("kind", [Node2D, Clipping, WorldView])
def test_the_nearest_shader_wins(kind):
    root = Node2D()
    group = root.add_node(kind(shader=dim(0.5)))
    first = group.add_node(Sprite(DOT))
    group.add_node(Box(shader=dim(0.25))).add_node(Sprite(DOT))
    group.add_node(Box())
    root.add_node(Sprite(DOT))
    with Harness(Game(root)) as h:
        assert gains(h) == [0.5, 0.25, 0.25, 0.5, None]
        first.shader = dim(0.75)
        group.shader["gain"] = 0.125
        assert gains(h) == [0.75, 0.25, 0.25, 0.125, None]
        first.shader = group.shader = None
        assert gains(h) == [None, 0.25, 0.25, None, None]


def test_a_world_s_own_shader_has_world_coordinates():
    world = WorldView(shader=dim())
    world.add_node(Sprite(DOT))
    with Harness(Game(world)) as h:
        h.game.players[0].camera.position = 30, 40
        h.step()
        assert draws(h)[0].shader.transform == h.game.viewports.views[0].transform


def test_shaded_sprites_keep_their_y_order():
    root = Node2D(y_sort=True)
    for y, gain in (3, 0.75), (1, 0.25), (2, None), (4, 0.25):
        root.add_node(Sprite(DOT, y=y, shader=gain and dim(gain)))
    with Harness(Game(root)) as h:
        assert gains(h) == [0.25, None, 0.75, 0.25]


@pytest.mark.parametrize("count", [20, 2000])
@pytest.mark.parametrize("inherited", [False, True])
def test_sprites_that_share_a_shader_are_one_draw(count, inherited):
    shader = dim()
    root = Node2D(shader=shader if inherited else None)
    for at in range(count):
        root.add_node(Sprite(DOT, x=at % 300, shader=None if inherited else shader))
    with Harness(Game(root)) as h:
        assert len(draws(h)) == 1
        assert gains(h) == [0.5] * count
        root.children[5].shader = dim(0.25)
        assert gains(h) == [0.5] * 5 + [0.25] + [0.5] * (count - 6)


def test_a_swarm_takes_its_shader():
    swarm = Swarm(DOT, shader=dim())
    swarm.spawn(2, positions=[(5, 5), (9, 9)])
    with Harness(Game(swarm)) as h:
        assert gains(h) == [0.5, 0.5]


@pytest.mark.parametrize("is_static", [False, True])
@pytest.mark.parametrize("kind", [Box, Sprite])
def test_a_margin_that_reaches_into_view_is_drawn(is_static, kind):
    root = Node2D()
    root.is_static = is_static
    for at in range(200):
        root.add_node(Sprite(DOT, x=9000 + at))
    node = root.add_node(Box(x=-400, scale=8) if kind is Box else Sprite(DOT, x=-400, scale=8))
    node.draw_bounds = Rect(0, 0, 4, 4)
    with Harness(Game(root)) as h:
        assert 0.5 not in gains(h)
        node.shader = dim()
        assert 0.5 not in gains(h)
        node.shader.margin = 60
        assert 0.5 in gains(h)


def test_a_widget_in_an_idle_hud_follows_its_shader():
    hud = Hud(plain := Label("a"), label := Label("b", shader=dim()))
    with Harness(Game(hud)) as h:
        assert set(gains(h)) == {None, 0.5}
        label.shader["gain"] = 0.25
        assert set(gains(h)) == {None, 0.25}
        plain.shader = dim(0.75)
        assert {0.75, 0.25} <= set(gains(h))
        label.shader, hud.shader = None, dim(1.0)
        assert set(gains(h)) == {0.75, 1.0}


def test_kept_paintings_follow_the_shaders_that_they_used():
    shader = dim()

    def paint(canvas):
        with canvas.shaded(shader):
            canvas.rect(0, 0, 4, 4)

    class Patch(Widget):
        def on_paint(self, canvas):
            paint(canvas)

    class Board(Screen):
        skins = {"plain": lambda view, easel: paint(easel.canvas)}  # noqa: RUF012

        def view(self):
            return 1

    root = Node2D()
    root.add_node(Board())
    root.add_node(Hud(Patch(width=4, height=4)))
    with Harness(Game(root, pacing="turns")) as h:
        assert gains(h).count(0.5) == 2
        shader["gain"] = 0.25
        assert gains(h).count(0.25) == 2


@pytest.mark.parametrize("count", [1, 100])
def test_uniforms_are_tweened(count):
    root, shaders = Node2D(), [dim() for _ in range(count)]
    effect = Effect(dim())
    for each in (*shaders, effect):
        animate(root, "gain", Tween(0, 1, 1.0), of=each)
    with Harness(Game(root)) as h:
        h.step(15)
        assert [each["gain"] for each in (*shaders, effect)] == pytest.approx([0.25] * (count + 1))
        animate(root, "margin", Tween(0, 4, 0.1), of=shaders[0])
        h.step(60)
        assert shaders[0].margin == 4
        assert not root.components
        with pytest.raises(UnknownNameError, match="gain"):
            animate(root, "gian", Tween(0, 1, 1.0), of=effect)


def test_a_shader_goes_with_its_last_node():
    root = Node2D()
    node = root.add_node(Sprite(DOT, shader=dim()))
    root.add_node(Sprite(DOT, shader=dim(0.25)))
    watched = weakref.ref(node.shader)
    with Harness(Game(root)) as h:
        assert gains(h) == [0.5, 0.25]
        root.remove_node(node)
        del node
        assert gains(h) == [0.25]
        gc.collect()
        assert watched() is None


def test_a_class_may_name_its_shader_or_use_the_name_for_something_else():
    class Ghost(Sprite):
        shader = dim()

    class Early(Sprite):
        def __init__(self):
            self.shader = "flat"
            super().__init__(DOT)

    class Mixin:
        def shader(self):
            return "own"

    class Mixed(Sprite, Mixin):
        pass

    root = Node2D()
    ghost, early, mixed = map(root.add_node, (Ghost(DOT), Early(), Mixed(DOT)))
    with Harness(Game(root)) as h:
        assert gains(h) == [0.5, None, None]
        ghost.shader = None
        assert gains(h) == [None] * 3
    assert (early.shader, mixed.shader()) == ("flat", "own")


@pytest.mark.parametrize("wrong", [Effect(dim()), "dim.wgsl", Shader])
def test_what_is_nearly_a_shader_is_refused(wrong):
    with pytest.raises(TypeError, match="is a Shader"):
        Node2D().shader = wrong


def test_a_shader_reads_a_target_as_it_was_before_a_later_clear():
    target, canvas = RenderTarget(4, 4), Canvas(8, 4)
    shader = Shader("fn shade(pixel: Pixel) -> vec4f { return picture(pixel.uv); }", picture=target)
    for x, color in (0, Color.RED), (4, Color.BLUE):
        with canvas.target(target, color):
            pass
        with canvas.shaded(shader):
            canvas.rect(x, 0, 4, 4)
        canvas.apply_effects([shader])
    frame = canvas.finish()
    copy = frame.passes[1].target
    assert copy is not target.texture
    assert [each["picture"].texture for each in frame.shaders] == [copy] * 2 + [target.texture] * 2


def test_a_map_and_one_of_its_layers_take_shaders():
    level = MapNode("level.tmx", shader=dim())
    with Harness(Game(level, media_root=Path(__file__).parents[1] / "apps/examples/media")) as h:
        assert set(gains(h)) == {0.5}
        level.find_nodes(LayerNode)[0].shader = dim(0.25)
        assert set(gains(h)) == {0.25, 0.5}
