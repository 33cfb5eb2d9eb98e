"""Editing and scrolling a map of 4 layers of 16 px tiles."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
import PIL.Image
from scene import HEIGHT, WIDTH

from ordinary.comparison import Comparison, Frame
from ordinary.inputs import new_folder
from ordinary.ours import play
from ordinary.peers import open_pygame, surface
from tussock.scenegraph import Players, WorldView
from tussock.tiles import MapNode, load_map

FILLED = 1.0, 0.3, 0.1, 0.05
"""The share of each layer's cells that have a tile: ground, then thinner and thinner detail."""
SOLID = '<properties><property name="solid" type="bool" value="true"/></properties>'


def map_file(side: int, walls: bool = False) -> Path:
    """Writes a map. Tiles 1 to 128 are opaque ground, and the other 128 have holes.

    With `walls`, the layer named "1" is solid.
    """
    folder, rng = new_folder(), np.random.default_rng(1)
    pixels = rng.integers(0, 256, (256, 256, 4), np.uint8)
    pixels[..., 3] = np.where(pixels[..., 3] < 128, 0, 255)
    pixels[:128, :, 3] = 255
    PIL.Image.fromarray(pixels).save(folder / "tiles.png")
    size, layers = f'width="{side}" height="{side}"', ""
    for number, share in enumerate(FILLED):
        gids = rng.integers(1, 129, side * side) + (128 if number else 0)
        gids *= rng.random(side * side) < share
        layers += (
            f'<layer name="{number}" {size}>{SOLID if walls and number == 1 else ""}'
            f'<data encoding="csv">{",".join(map(str, gids.tolist()))}</data></layer>'
        )
    path = folder / "map.tmx"
    path.write_text(
        f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16">'
        f'<image source="tiles.png" width="256" height="256"/></tileset>{layers}</map>',
        encoding="utf-8",
    )
    return path


def edits(name: str, walls: bool) -> Comparison:
    """Cells in sight are set each frame. pygame patches a flattened picture, and an array."""

    def changes(rng: np.random.Generator, size: int) -> list[list[int]]:
        if walls:
            cells = rng.integers((0, 0, 0), (40, 22, 2), (size, 3)) * (1, 1, 130)
        else:
            cells = rng.integers((0, 0, 129), (40, 22, 250), (size, 3))
        rows: list[list[int]] = cells.tolist()
        return rows

    def ours(size: int) -> Frame:
        class World(WorldView):
            def on_update(self, dt: float) -> None:
                layer = level.tile_layer("1")
                for x, y, gid in changes(rng, size):
                    layer.set_cell(x, y, gid)

        rng, world = np.random.default_rng(1), World()
        level = world.add_node(MapNode(load_map(map_file(200, walls))))
        frame = play(world)
        frame()
        return frame

    def peer(size: int) -> Frame:
        (pygame, screen), rng = open_pygame(), np.random.default_rng(1)
        flat, tile, solid = pygame.Surface((WIDTH, HEIGHT)), surface(), np.zeros((200, 200), bool)

        def frame() -> None:
            for x, y, gid in changes(rng, size):
                flat.fblits([(tile, (x * 16, y * 16))] * 4)
                if walls:
                    solid[y, x] = gid
            screen.blit(flat, (0, 0))

        return frame

    return Comparison(name, (1, 100), ours, {"pygame-ce": peer})


def _centers(side: int) -> Iterator[tuple[float, float]]:
    """Yields the view's centre, which moves diagonally by 4 px a frame."""
    for tick in count():
        gone = tick * 2.8
        yield WIDTH / 2 + gone % (side * 16 - WIDTH), HEIGHT / 2 + gone % (side * 16 - HEIGHT)


def scroll(side: int) -> Frame:
    class World(WorldView):
        def on_update(self, dt: float) -> None:
            self.system(Players).primary.camera.center_on(*next(centers))

    centers, world = _centers(side), World()
    world.add_node(MapNode(load_map(map_file(side))))
    return play(world)


def pyscroll_scroll(side: int) -> Frame:
    screen, centers = open_pygame()[1], _centers(side)
    import pyscroll
    import pytmx

    data = pyscroll.TiledMapData(pytmx.load_pygame(str(map_file(side))))
    renderer = pyscroll.BufferedRenderer(data, (WIDTH, HEIGHT))

    def frame() -> None:
        renderer.center(next(centers))
        renderer.draw(screen, screen.get_rect())

    return frame


CORE = [edits("map_edits", walls=False)]
MORE = [
    edits("wall_edits", walls=True),
    Comparison("map_scroll", (100, 1000), scroll, {"pyscroll": pyscroll_scroll}),
]
