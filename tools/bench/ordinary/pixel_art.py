"""One game of 320 by 180, with the pixel-art mode and without it."""

from functools import partial
from typing import Any

from scene import DT

from ordinary.comparison import Comparison, Frame
from ordinary.inputs import points
from ordinary.ours import IMAGE, Drifter, start
from tussock.game import Game
from tussock.scenegraph import Sprite, WorldView


def game(
    count: int, pixel_art: bool, scale: float = 2, players: int = 1, soft: bool = False
) -> Frame:
    """Each camera follows a hero, who is sorted among turned sprites. A tenth are in sight."""
    world = WorldView(y_sort=True)
    for x, y in points(count, 1000, 600):
        world.add_node(Sprite(IMAGE, x=x, y=y, angle=x))
    window = round(320 * scale), round(180 * scale)
    made = Game(
        world, width=320, height=180, window_size=window, seats=players, pixel_art=pixel_art
    )
    harness = start(made, soft=soft)
    for _ in range(players - 1):
        harness.join()
    for player in made.players:
        player.camera.follow(world.add_node(Drifter(300.3 + 30 * player.index, 200.2, 7, 3)))
        player.camera.smoothing, player.camera.dead_zone, player.camera.look_ahead = 0.1, 8, 0.3
    return partial(harness.frame, DT)


def _pair(name: str, **options: Any) -> list[Comparison]:
    return [
        Comparison(name + suffix, (100, 5000), partial(game, pixel_art=on, **options), {})
        for suffix, on in (("", True), ("_off", False))
    ]


MORE = [
    *_pair("pixel_art"),
    *_pair("pixel_art_uneven", scale=2.4),
    *_pair("pixel_art_split", players=4),
    *_pair("pixel_art_soft", scale=4, soft=True),
    *_pair("pixel_art_soft_uneven", scale=4.4, soft=True),
]
