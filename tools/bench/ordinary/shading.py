"""Shaders on nodes, and overlay colours."""

from collections.abc import Callable, Iterator
from functools import partial

from measure import measure_together
from tables import Goal

from ordinary.comparison import FEW, MANY, Comparison, Frame
from ordinary.inputs import OPENED, points
from ordinary.ours import IMAGE, Drifter, filled, one_file, play
from tussock.draw import Canvas, Shader
from tussock.scenegraph import Node2D, animate
from tussock.values import Color, Tween

DIM = "fn shade(pixel: Pixel) -> vec4f { return vec4f(pixel.color.rgb * u.gain, pixel.color.a); }"


def sprites(count: int, change: Callable[[Node2D], object] | None = None) -> Frame:
    root = filled(Node2D(), Drifter, count)
    if change:
        change(root)
    return play(root)


def on_parent(root: Node2D) -> None:
    root.shader = Shader(DIM, gain=0.5)
    animate(root, "gain", Tween(0, 1, 1e4), of=root.shader)


def on_each(root: Node2D) -> None:
    shader = Shader(DIM, gain=0.5)
    for each in root.children:
        each.shader = shader


def own_copies(root: Node2D) -> None:
    """Each sprite has values of its own, and so a draw call."""
    shader = Shader(DIM, gain=0.5)
    for each in root.children:
        each.shader = shader.copy(gain=each.x / 1e4)


def fading(root: Node2D) -> None:
    """A twentieth of the sprites fade from white."""
    for each in root.children[::20]:
        animate(each, "overlay_color", Tween(Color.WHITE, Color.WHITE.with_alpha(0), 1e3))


def images(count: int, overlay: Color | None = None) -> Frame:
    places = points(count)

    def draw(canvas: Canvas) -> None:
        for x, y in places:
            canvas.image(IMAGE, x, y, overlay_color=overlay)

    return one_file(draw)


def shader_costs(turns: int) -> Iterator[Goal]:
    for count in MANY:
        changes = {
            "a shader on their parent": on_parent,
            "one shader on each": on_each,
            "a twentieth fading an overlay": fading,
        }
        with OPENED:
            frames = {what: sprites(count, change) for what, change in changes.items()}
            ms = measure_together({"plain": sprites(count), **frames}, turns)
        for what, change in changes.items():
            most = 1.2 if count == MANY[-1] and change is not fading else None
            yield Goal(
                f"{count:,} sprites with {what} / without", ms[what] / ms["plain"], most=most
            )


MORE = [
    Comparison("shader_copies", (20, 200), partial(sprites, change=own_copies), {}),
    Comparison("shader_shared", MANY, partial(sprites, change=on_each), {}),
    Comparison("overlay_fades", MANY, partial(sprites, change=fading), {}),
    Comparison("overlay_images", FEW, partial(images, overlay=Color.WHITE), {}),
]
