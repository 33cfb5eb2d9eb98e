"""What Tussock's sides share. A frame is a tick, an interpolated draw, and its submission."""

from collections.abc import Callable

from scene import DT, HEIGHT, WIDTH, picture

from ordinary.comparison import Frame, Side
from ordinary.inputs import OPENED, starts
from tussock.draw import Animation, Canvas, Image, SpriteSheet
from tussock.game import App, Game
from tussock.scenegraph import Component, Node2D, SceneStack, Sprite
from tussock.testing import Harness
from tussock.values import Vec2

WINDOW = 160, 90
"""The window is tiny, because the pixels of an emulated GPU are not what is being measured."""

IMAGE = Image.from_pil(picture())
SHEET = SpriteSheet(Image.from_pil(picture(64)), 16, 16, {"walk": Animation(range(4), fps=8)})

gpu_renderer = "wgpu"
"""The check of the cases replaces this, so that it needs no GPU."""

Maker = Callable[[float, float, float, float], Node2D]
"""Makes a node from x, y, vx and vy."""


class Thing(Sprite):
    """A sprite with a velocity, and a time of its own in `t`."""

    def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
        super().__init__(IMAGE, x=x, y=y)
        self.vx, self.vy, self.velocity, self.t = vx, vy, Vec2(vx, vy), x / 100


class Drifter(Thing):
    def on_update(self, dt: float) -> None:
        self.x += self.vx * dt
        self.y += self.vy * dt


def new_app() -> App:
    return App(width=WIDTH, height=HEIGHT, window_size=WINDOW, scale_mode="letterbox")


def start(game: App | Node2D | SceneStack, *, soft: bool = False, record: bool = False) -> Harness:
    """Starts an App, or a Game with this root, until the case ends."""
    if not isinstance(game, App):
        game = Game(game, width=WIDTH, height=HEIGHT, window_size=WINDOW)
    renderer = "soft" if soft else gpu_renderer
    harness = OPENED.enter_context(Harness(game, renderer=renderer, record=record))
    # Half a tick out of step, so that every frame has one tick and has to interpolate.
    harness.frame(DT / 2)
    return harness


def play(game: App | Node2D | SceneStack) -> Frame:
    return start(game).frame


def one_file(draw: Callable[[Canvas], None]) -> Frame:
    """Plays an App that has only a draw function."""
    app = new_app()
    app.on.draw(draw)
    return play(app)


def filled(root: Node2D, make: Maker, count: int) -> Node2D:
    """Adds nodes all over the screen to a root, and returns the root."""
    for row in starts(count):
        root.add_node(make(*row))
    return root


def crowd(make: Maker, root: Callable[[], Node2D] = Node2D) -> Side:
    return lambda count: play(filled(root(), make, count))


def sprite_with(x: float, y: float, *components: Component) -> Sprite:
    sprite = Sprite(IMAGE, x=x, y=y)
    for component in components:
        sprite.add_component(component)
    return sprite
