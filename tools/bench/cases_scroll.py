"""Scrolling a map of 4 layers of 16 px tiles. Every engine reads the same TMX file."""

import base64
import math
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import numpy as np
import PIL.Image
from scene import HEIGHT, WIDTH, Case

TILE = 16
FILLED = (1.0, 0.3, 0.1, 0.05)
"""The share of each layer's cells that have a tile: ground, then thinner and thinner detail."""
SPEED = 4
"""The camera's speed, in pixels a frame."""


@contextmanager
def map_file(side: int) -> Iterator[Path]:
    """Tiles 1 to 128 are opaque ground, and the other 128 have holes."""
    rng = np.random.default_rng(1)
    pixels = rng.integers(0, 256, (16 * TILE, 16 * TILE, 4), np.uint8)
    pixels[..., 3] = np.where(pixels[..., 3] < 128, 0, 255)
    pixels[: 8 * TILE, :, 3] = 255
    layers = ""
    for number, share in enumerate(FILLED):
        gids = rng.integers(1, 129, side * side) + (128 if number else 0)
        gids *= rng.random(side * side) < share
        data = base64.b64encode(zlib.compress(gids.astype("<u4").tobytes(), 1)).decode()
        layers += (
            f'<layer id="{number + 1}" name="{number}" width="{side}" height="{side}">'
            f'<data encoding="base64" compression="zlib">{data}</data></layer>'
        )
    with tempfile.TemporaryDirectory() as folder:
        PIL.Image.fromarray(pixels).save(Path(folder, "tiles.png"))
        path = Path(folder, "map.tmx")
        path.write_text(
            f'<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" infinite="0" '
            f'renderorder="right-down" width="{side}" height="{side}" tilewidth="{TILE}" '
            f'tileheight="{TILE}" nextlayerid="5" nextobjectid="1"><tileset firstgid="1" '
            f'name="tiles" tilewidth="{TILE}" tileheight="{TILE}" tilecount="256" columns="16">'
            f'<image source="tiles.png" width="256" height="256"/></tileset>{layers}</map>'
        )
        yield path


def route(side: int) -> Iterator[tuple[float, float]]:
    """The camera's centre, which bounces diagonally from edge to edge of the map."""
    across, down = side * TILE - WIDTH, side * TILE - HEIGHT
    for frame in count():
        gone = frame * SPEED / math.sqrt(2)
        yield (
            WIDTH / 2 + abs(gone % (2 * across) - across),
            HEIGHT / 2 + abs((gone + down / 2) % (2 * down) - down),
        )


def tussock(side: int) -> Case:
    from cases_tussock import on_gpu, played

    from tussock.scenegraph import WorldView
    from tussock.tiles import MapNode, load_map

    class Scroller(WorldView):
        def on_update(self, dt: float) -> None:
            camera.center_on(*next(centers))

    centers, world = route(side), Scroller()
    with map_file(side) as path:
        world.add_node(MapNode(load_map(path)))
        harness = on_gpu(world)
        camera = harness.game.players[0].camera
        return played(harness)


def pyscroll(side: int) -> Case:
    from cases_pygame import open_screen, pygame  # type: ignore[attr-defined]  # isort: skip
    import pyscroll
    import pytmx

    screen, centers = open_screen()[0], route(side)
    with map_file(side) as path:
        data = pyscroll.TiledMapData(pytmx.load_pygame(str(path)))
    renderer = pyscroll.BufferedRenderer(data, (WIDTH, HEIGHT))

    def frame() -> None:
        renderer.center(next(centers))
        renderer.draw(screen, screen.get_rect())
        pygame.display.flip()

    return Case(frame)


def arcade(side: int) -> Case:
    """Its drawing is timed on any device, as scrolling has nothing else to time.

    An emulated GPU therefore overstates its cost.
    """
    from cases_gl import pyglet  # type: ignore[attr-defined]  # isort: skip
    import arcade

    window = arcade.Window(WIDTH, HEIGHT, antialiasing=False, visible=False)
    with map_file(side) as path:
        level = arcade.load_tilemap(path, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
    scene, camera, centers = arcade.Scene.from_tilemap(level), arcade.Camera2D(), route(side)

    def frame() -> None:
        camera.position = next(centers)
        window.clear()
        camera.use()
        scene.draw(pixelated=True)
        window.flip()

    return Case(frame, pyglet.gl.glFinish, str(pyglet.gl.gl_info.get_renderer()))
