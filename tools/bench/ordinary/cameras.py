"""Worlds that are larger than the screen, and the cameras that look at them."""

import random
from functools import partial

from scene import DT, HEIGHT, WIDTH

from ordinary.comparison import MANY, Comparison, Frame
from ordinary.inputs import points, starts
from ordinary.ours import IMAGE, WINDOW, Drifter, filled, play, start
from ordinary.peers import BACKGROUND, open_pygame, pygame_move, pygame_things, surface
from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import CameraFollow, Node2D, Players, Sprite, View, WorldView
from tussock.values import Rect

WORLD = 20_000
SMALL_WORLD = 3000


def offscreen(count: int) -> Frame:
    """Still props, which are declared static, and one hero who moves and shoots."""
    world = WorldView()
    props = world.add_node(Node2D())
    for x, y in points(count, WORLD, WORLD):
        props.add_node(Sprite(IMAGE, x=x, y=y))
    props.is_static = True

    class Hero(Sprite):
        shot: Sprite | None = None

        def on_update(self, dt: float) -> None:
            self.x += 60 * dt
            if self.shot:
                self.shot.queue_free()
            self.shot = world.add_node(Sprite(IMAGE, x=self.x))

    world.add_node(Hero(IMAGE))
    return play(world)


def offscreen_quiet(count: int) -> Frame:
    """The same with no shots, and nothing declared."""
    world = WorldView()
    for x, y in points(count, WORLD, WORLD):
        world.add_node(Sprite(IMAGE, x=x, y=y))
    world.add_node(Drifter(0, 0, 60, 0))
    return play(world)


class Painted(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.image(IMAGE, 0, 0)


def offscreen_on_draw(count: int) -> Frame:
    """The peer culls by rectangles that never move, so these nodes declare the same."""
    world = WorldView()
    props = world.add_node(Node2D())
    for x, y in points(count, WORLD, WORLD):
        props.add_node(Painted(x=x, y=y)).draw_bounds = Rect(-8, -8, 16, 16)
    props.is_static = True
    return play(world)


def pygame_offscreen(count: int) -> Frame:
    pygame, screen = open_pygame()
    image, rects = surface(), [pygame.Rect(x, y, 16, 16) for x, y in points(count, WORLD, WORLD)]

    def frame() -> None:
        screen.fill(BACKGROUND)
        screen.fblits([(image, rects[i]) for i in screen.get_rect().collidelistall(rects)])

    return frame


def followed(count: int, shake: bool = False) -> Frame:
    """The camera follows a hero through static props, a tenth of which are in sight."""

    class Hero(Drifter):
        def on_update(self, dt: float) -> None:
            super().on_update(dt)
            if shake:
                self.system(Players).primary.camera.shake(6)

    world = WorldView()
    props = world.add_node(Node2D())
    for x, y in points(count, SMALL_WORLD, SMALL_WORLD):
        props.add_node(Sprite(IMAGE, x=x, y=y))
    props.is_static = True
    world.add_node(Hero(WIDTH, HEIGHT, 120, 120)).add_component(CameraFollow())
    return play(world)


def pygame_followed(count: int, shake: bool = False) -> Frame:
    pygame, screen = open_pygame()
    image, rng, hero = surface(), random.Random(1), pygame.Vector2(WIDTH, HEIGHT)
    rects = [pygame.Rect(x, y, 16, 16) for x, y in points(count, SMALL_WORLD, SMALL_WORLD)]

    def frame() -> None:
        hero.xy += (120 * DT, 120 * DT)
        view = screen.get_rect(center=hero)
        if shake:
            view.move_ip(rng.randint(-6, 6), rng.randint(-6, 6))
        x, y = -view.x, -view.y
        screen.fill(BACKGROUND)
        screen.fblits([(image, rects[i].move(x, y)) for i in view.collidelistall(rects)])
        screen.blit(image, (hero.x + x, hero.y + y))

    return frame


def split_screen(count: int) -> Frame:
    """Four players each see a different quarter of one screenful of moving sprites."""
    world = filled(WorldView(), Drifter, count)
    harness = start(Game(world, width=WIDTH, height=HEIGHT, window_size=WINDOW, seats=4))
    for _ in range(3):
        harness.join()
    for seat, player in enumerate(harness.game.players):
        player.camera.center_on((seat % 2 + 0.5) * WIDTH / 2, (seat // 2 + 0.5) * HEIGHT / 2)
    return harness.frame


def pygame_split_screen(count: int) -> Frame:
    pygame, screen = open_pygame()
    things = pygame_things(pygame_move, starts(count))
    views = [
        pygame.Rect(x, y, WIDTH / 2, HEIGHT / 2) for y in (0, HEIGHT / 2) for x in (0, WIDTH / 2)
    ]

    def frame() -> None:
        for thing in things:
            thing.step(DT)
        screen.fill(BACKGROUND)
        for view in views:
            corner, sees = pygame.Vector2(view.topleft), view.inflate(32, 32).collidepoint
            seen = [(each.image, each.pos - corner) for each in things if sees(each.pos)]
            screen.subsurface(view).fblits(seen)

    return frame


_CULLING = {"pygame-ce": pygame_offscreen}
CORE = [
    Comparison("offscreen", (5000, 50_000), offscreen, _CULLING, 2),
    Comparison("offscreen_quiet", (50_000,), offscreen_quiet, _CULLING),
    Comparison("offscreen_on_draw", (5000, 50_000), offscreen_on_draw, _CULLING, 2),
]
MORE = [
    Comparison("camera_follow", MANY, followed, {"pygame-ce": pygame_followed}),
    Comparison(
        "camera_shake",
        MANY,
        partial(followed, shake=True),
        {"pygame-ce": partial(pygame_followed, shake=True)},
    ),
    Comparison("split_screen", MANY, split_screen, {"pygame-ce": pygame_split_screen}),
]
