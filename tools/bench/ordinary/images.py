"""Images, nine-slices, recordings and render targets, drawn by a one-file App or by `on_draw`.

In the lambdas, `c` is the canvas and `t` is the tick.
"""

# mypy: disable-error-code="func-returns-value"

from functools import partial
from itertools import count
from typing import Any

from ordinary.calls import Points, Pygame, calls, pygame_calls
from ordinary.cameras import Painted
from ordinary.comparison import FEW, MANY, Comparison, Frame
from ordinary.inputs import GOLD, points
from ordinary.ours import IMAGE, crowd, one_file
from ordinary.peers import pygame_crowd, pygame_move, stand_still
from tussock.draw import Canvas, NineSlice, Recording, RenderTarget
from tussock.scenegraph import Node2D, View

PANEL = NineSlice(IMAGE, 4, stretch=True)


def pygame_images(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> object:
    image = pygame.image
    return [screen.blit(image, (x, y)) for x, y in points]


def pygame_turned(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    for x, y in points:
        turned = pygame.module.transform.rotate(pygame.image, x + tick)
        screen.blit(turned, turned.get_rect(center=(x, y)))


def pygame_tinted(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    for x, y in points:
        tinted = pygame.image.copy()
        tinted.fill(GOLD, special_flags=pygame.module.BLEND_RGBA_MULT)
        screen.blit(tinted, (x, y))


def faded(canvas: Canvas, points: Points, tick: int) -> None:
    for x, y in points:
        with canvas.faded(0.5):
            canvas.image(IMAGE, x, y)


def pygame_faded(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    for x, y in points:
        pygame.image.set_alpha(128)
        screen.blit(pygame.image, (x, y))


def clipped(canvas: Canvas, points: Points, tick: int) -> None:
    for x, y in points:
        with canvas.clipped(x - 4, y - 4, 8, 8):
            canvas.image(IMAGE, x, y)


def pygame_clipped(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    for x, y in points:
        screen.set_clip((x + 4, y + 4, 8, 8))
        screen.blit(pygame.image, (x, y))
    screen.set_clip(None)


def pygame_panels(
    draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int, resized: bool = False
) -> None:
    cuts, scale = ((0, 4), (4, 8), (12, 4)), pygame.module.transform.scale
    parts = [pygame.image.subsurface(x, y, w, h) for y, h in cuts for x, w in cuts]
    for x, y in points:
        width = 60 + resized * (tick + x) % 90
        across, down = ((0, 4), (4, width - 8), (width - 4, 4)), ((0, 4), (4, 22), (26, 4))
        boxes = [(x + a, y + b, w, h) for b, h in down for a, w in across]
        pairs = zip(parts, boxes, strict=True)
        screen.fblits([(scale(part, box[2:]), box[:2]) for part, box in pairs])


def recordings(size: int) -> Frame:
    """A fence of twelve posts is recorded once, and drawn at each place."""
    places, ticks = points(size), count()
    fence: Recording | None = None

    def draw(canvas: Canvas) -> None:
        nonlocal fence
        if fence is None:
            with canvas.record() as fence:
                for post in range(12):
                    canvas.rect(post * 8, 0, 3, 20, color=GOLD)
        shift = next(ticks) % 8
        for x, y in places:
            canvas.recording(fence, x + shift, y)

    return one_file(draw)


def pygame_fences(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    if not pygame.kept:
        pygame.kept.append(pygame.module.Surface((96, 20), pygame.module.SRCALPHA))
        for post in range(12):
            draw.rect(pygame.kept[0], GOLD, (post * 8, 0, 3, 20))
    fence, shift = pygame.kept[0], tick % 8
    screen.fblits([(fence, (x + shift, y)) for x, y in points])


def render_targets(size: int) -> Frame:
    """Each target is a small map, which is cleared, given twenty dots and shown."""
    targets = [(RenderTarget(64, 64), x, y) for x, y in points(size)]
    dots, ticks = points(20, 56, 64), count()

    def draw(canvas: Canvas) -> None:
        shift = next(ticks) % 8
        for target, x, y in targets:
            with canvas.target(target, clear=(0, 0, 80)):
                for a, b in dots:
                    canvas.circle(a + shift, b, 2, color=GOLD)
            canvas.image(target, x, y)

    return one_file(draw)


def pygame_targets(draw: Any, screen: Any, pygame: Pygame, places: Points, tick: int) -> None:
    if not pygame.kept:
        pygame.kept.extend([pygame.module.Surface((64, 64)), points(20, 56, 64)])
    (target, dots), shift = pygame.kept, tick % 8
    for at in places:
        target.fill((0, 0, 80))
        for a, b in dots:
            draw.circle(target, GOLD, (a + shift, b), 2)
        screen.blit(target, at)


class MovingBox(Node2D):
    def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
        super().__init__(x=x, y=y)
        self.vx, self.vy = vx, vy

    def on_update(self, dt: float) -> None:
        self.x += self.vx * dt
        self.y += self.vy * dt

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(0, 0, 16, 16, color=GOLD)


CORE = [
    calls(
        "app_image", lambda c, ps, t: [c.image(IMAGE, x, y) for x, y in ps], pygame_images, goal=1
    ),
    Comparison(
        "on_draw_image",
        MANY,
        crowd(lambda x, y, vx, vy: Painted(x=x, y=y)),
        {"pygame-ce": pygame_crowd(stand_still)},
        2,
    ),
]
MORE = [
    calls(
        "app_turned_image",
        lambda c, ps, t: [c.image(IMAGE, x, y, angle=x + t) for x, y in ps],
        pygame_turned,
    ),
    calls(
        "app_tinted_image",
        lambda c, ps, t: [c.image(IMAGE, x, y, color=GOLD) for x, y in ps],
        pygame_tinted,
    ),
    calls("app_faded", faded, pygame_faded, FEW),
    calls("app_clipped", clipped, pygame_clipped, (20, 200)),
    calls(
        "app_nine_slice",
        lambda c, ps, t: [c.nine_slice(PANEL, x, y, 60, 30) for x, y in ps],
        pygame_panels,
        (20, 200),
    ),
    calls(
        "app_nine_resized",
        lambda c, ps, t: [c.nine_slice(PANEL, x, y, 60 + (t + x) % 90, 30) for x, y in ps],
        partial(pygame_panels, resized=True),
        (20, 200),
    ),
    Comparison("app_recordings", (20, 200), recordings, {"pygame-ce": pygame_calls(pygame_fences)}),
    Comparison(
        "app_render_targets", (1, 20), render_targets, {"pygame-ce": pygame_calls(pygame_targets)}
    ),
    Comparison("on_draw_moving", MANY, crowd(MovingBox), {"pygame-ce": pygame_crowd(pygame_move)}),
]
