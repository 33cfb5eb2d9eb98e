"""Tussock's cases. A frame is the one that a window runs: a tick, then an interpolated draw."""

from collections import deque
from itertools import cycle

from scene import DT, HEIGHT, WIDTH, Case, drift, picture, starts

from tussock.draw import Image
from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, PlayerLayer, Sprite, Swarm, WorldView
from tussock.testing import Harness

TICKS_IN_A_MINUTE = 3600


class Bee(Sprite):
    def __init__(self, image: Image, x: float, y: float, vx: float, vy: float) -> None:
        super().__init__(image, x=x, y=y)
        self.vx, self.vy = vx, vy

    def on_update(self, dt: float) -> None:
        self.x = (self.x + self.vx * dt) % WIDTH
        self.y = (self.y + self.vy * dt) % HEIGHT


class Hive(WorldView):
    """Each tick, frees the oldest `turnover` of its bees and builds as many new ones."""

    def __init__(self, count: int, turnover: int = 0) -> None:
        super().__init__()
        self.image, self.turnover = Image.from_pil(picture()), turnover
        self.starts = cycle(starts(count).tolist())
        self.bees = deque(self.spawn() for _ in range(count))

    def spawn(self) -> Bee:
        return self.add_node(Bee(self.image, *next(self.starts)))

    def on_update(self, dt: float) -> None:
        for _ in range(self.turnover):
            self.bees.popleft().queue_free()
            self.bees.append(self.spawn())


class Cloud(Swarm):
    def __init__(self, count: int) -> None:
        super().__init__(Image.from_pil(picture()), count)
        self.positions = starts(count)[:, :2]
        self.move = drift(count)

    def on_update(self, dt: float) -> None:
        self.move(self.positions)


class Hero(Node2D):
    def on_control(self, actions: Actions) -> None:
        self.vx, self.vy = actions.axis("move_x") * 200, actions.axis("move_y") * 200

    def on_update(self, dt: float) -> None:
        self.x += self.vx * dt
        self.y += self.vy * dt


def on_gpu(root: Node2D, seats: int = 1) -> Harness:
    return Harness(Game(root, width=WIDTH, height=HEIGHT, seats=seats), renderer="wgpu")


def played(harness: Harness) -> Case:
    # Half a tick out of step, so that every frame has one tick and has to interpolate.
    harness.frame(DT / 2)
    renderer = harness.app.renderer
    return Case(harness.frame, renderer.read_pixels, renderer.description)


def sprites(count: int, turnover: int = 0) -> Case:
    return played(on_gpu(Hive(count, turnover)))


def four_views(count: int) -> Case:
    """The worst case: each camera is zoomed out so that it sees every sprite."""
    harness = on_gpu(Hive(count), seats=4)
    for _ in range(3):
        harness.join()
    for player in harness.game.players:
        player.camera.zoom = 0.5
    return played(harness)


def swarm(count: int) -> Case:
    return played(on_gpu(Cloud(count)))


def small_game() -> tuple[Harness, Hero, list[Bee]]:
    """Twenty nodes: a root, a world, a HUD, a hero whom the camera follows, and sixteen bees."""
    root, image = Node2D(), Image.from_pil(picture())
    game = Game(root, width=WIDTH, height=HEIGHT)
    world = root.add_node(WorldView())
    root.add_node(PlayerLayer(game.players.primary))
    hero = world.add_node(Hero())
    bees = [world.add_node(Bee(image, *start)) for start in starts(16).tolist()]
    game.players.primary.camera.follow(hero)
    harness = Harness(game)
    harness.press("Right")
    harness.step()
    return harness, hero, bees


def minute_in_harness() -> Case:
    harness, _, _ = small_game()
    return Case(lambda: harness.step(TICKS_IN_A_MINUTE))


def minute_of_hooks() -> Case:
    """The same hooks, called from a bare loop."""
    harness, hero, bees = small_game()
    actions, control = harness.game.players.primary.actions, hero.on_control
    updates = [node.on_update for node in (hero, *bees)]

    def minute() -> None:
        dt = DT
        for _ in range(TICKS_IN_A_MINUTE):
            control(actions)
            for update in updates:
                update(dt)

    return Case(minute)
