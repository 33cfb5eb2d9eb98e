"""Small maps, and what a frame shows of them, with no renderer."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import PIL.Image
import pytest

from tussock.draw import Canvas, Image
from tussock.scenegraph import Stage, WorldView
from tussock.tiles import load_map

TILESET = """
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="1"><objectgroup><object id="1" width="4" height="4"/></objectgroup></tile>
 <tile id="2"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
 <tile id="4">
  <animation><frame tileid="4" duration="100"/><frame tileid="5" duration="200"/></animation>
 </tile>
 <tile id="6"><properties><property name="y_sort_offset" type="int" value="16"/></properties></tile>
</tileset>
<tileset firstgid="9" name="tall" tilewidth="128" tileheight="400" tilecount="1" columns="1">
 <image source="tall.png" width="128" height="400"/>
</tileset>
"""


def _properties(flags):
    listed = "".join(
        f'<property name="{name}" type="bool" value="{str(value).lower()}"/>'
        for name, value in flags.items()
    )
    return f"<properties>{listed}</properties>"


@pytest.fixture
def maps(tmp_path):
    """Gids: 1 plain, 2 with a shape, 3 solid, 4 one-way, 5 animated with 6, 7 a crown, 9 tall.

    The red of each tile's pixels is its gid.
    """
    pixels = np.full((16, 128, 4), 255, np.uint8)
    pixels[..., 0] = np.arange(128) // 16 + 1
    PIL.Image.fromarray(pixels).save(tmp_path / "tiles.png")
    PIL.Image.new("RGBA", (128, 400), (9, 0, 0, 255)).save(tmp_path / "tall.png")

    def tiles(name, rows, extra="", **flags):
        gids = np.array(rows)
        text = ",".join(map(str, gids.flat))
        return (
            f'<layer name="{name}" width="{gids.shape[1]}" height="{gids.shape[0]}" {extra}>'
            f'{_properties(flags)}<data encoding="csv">{text}</data></layer>'
        )

    def load(*layers, size=(2, 2), extra='orientation="orthogonal"', cell=(16, 16)):
        (tmp_path / "level.tmx").write_text(
            f'<map {extra} width="{size[0]}" height="{size[1]}" tilewidth="{cell[0]}" '
            f'tileheight="{cell[1]}">{TILESET}{"".join(layers)}</map>'
        )
        return load_map(tmp_path / "level.tmx")

    return SimpleNamespace(tiles=tiles, load=load, properties=lambda **flags: _properties(flags))


class Media:
    def __init__(self, root):
        self.root, self.images = root, {}

    def map(self, path):
        return load_map(self.root / path)

    def current(self, asset):
        return asset

    def image(self, path):
        return self.images.setdefault(Path(path).name, Image.load(path))


@pytest.fixture
def stage(tmp_path):
    """Starts a stage with these nodes in its world."""

    def stage(*nodes, **options):
        world = WorldView()
        for node in nodes:
            world.add_node(node)
        media = Media(tmp_path)
        started = Stage(world, 160, 120, systems=[media], **options)
        started.media = media
        started.start()
        return started

    return stage


@pytest.fixture
def draws():
    def draws(stage):
        canvas = Canvas(160, 120)
        stage.draw(canvas)
        return canvas.finish().passes[-1].draws

    return draws


@pytest.fixture
def shown(draws):
    """Each picture that is on screen, in order: the red of its first pixel, then its x and y."""

    def shown(stage):
        found = []
        for draw in draws(stage):
            for quad in draw.batch.array[draw.start : draw.stop]:
                x, y = draw.transform.apply(quad["origin"].real, quad["origin"].imag)
                left, top, width, height = quad["source"].astype(int)
                if width and -width < x < 160 and -height < y < 120:
                    red = draw.batch.textures[quad["texture"]].pixels[top, left, 0]
                    found.append((int(red), float(x), float(y)))
        return found

    return shown
