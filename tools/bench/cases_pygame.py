"""pygame-ce's cases: plain objects and `fblits`, which beat sprite groups. Nothing is shown."""

import os

from scene import DT, HEIGHT, WIDTH, Case, drift, picture, starts

os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}

import pygame


class Bee:
    __slots__ = ("vx", "vy", "x", "y")

    def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
        self.x, self.y, self.vx, self.vy = x, y, vx, vy

    def update(self, dt: float) -> None:
        self.x = (self.x + self.vx * dt) % WIDTH
        self.y = (self.y + self.vy * dt) % HEIGHT


def open_screen() -> tuple[pygame.Surface, pygame.Surface]:
    screen, source = pygame.display.set_mode((WIDTH, HEIGHT)), picture()
    return screen, pygame.image.frombytes(source.tobytes(), source.size, "RGBA").convert_alpha()


def sprites(count: int) -> Case:
    screen, image = open_screen()
    bees = [Bee(*start) for start in starts(count).tolist()]

    def frame() -> None:
        for bee in bees:
            bee.update(DT)
        screen.fill((26, 26, 38))
        screen.fblits((image, (bee.x, bee.y)) for bee in bees)
        pygame.display.flip()

    return Case(frame)


def swarm(count: int) -> Case:
    screen, image = open_screen()
    positions, move = starts(count)[:, :2].copy(), drift(count)
    images = [image] * count

    def frame() -> None:
        move(positions)
        screen.fill((26, 26, 38))
        # Two flat lists zipped lazily make no garbage for the collector, unlike a list of pairs.
        xs, ys = positions.astype(int).T.tolist()
        screen.fblits(zip(images, zip(xs, ys, strict=True), strict=True))
        pygame.display.flip()

    return Case(frame)
