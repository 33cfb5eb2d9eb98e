"""Loading a large TMX map. Neither loader reads the tileset's pixels."""

import base64
import os
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
import PIL.Image
from scene import Case

SIDE, LAYERS, OBJECTS = 500, 4, 1000


def write_map(folder: Path, encoding: str) -> Path:
    """A full layer of random tiles under sparser ones, and objects that each have a property."""
    PIL.Image.new("RGBA", (256, 256)).save(folder / "sheet.png")
    random = np.random.default_rng(1)
    size = f'width="{SIDE}" height="{SIDE}"'
    lines = [
        f'<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">',
        '<tileset firstgid="1" name="a" tilewidth="16" tileheight="16" tilecount="256"',
        'columns="16"><image source="sheet.png" width="256" height="256"/></tileset>',
    ]
    for number in range(1, LAYERS + 1):
        gids = random.integers(1, 257, (SIDE, SIDE)) * (random.random((SIDE, SIDE)) < number**-2)
        if encoding == "csv":
            rows = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
            data = f'<data encoding="csv">\n{rows}\n</data>'
        else:
            text = base64.b64encode(zlib.compress(gids.astype("<u4").tobytes())).decode()
            data = f'<data encoding="base64" compression="zlib">\n{text}\n</data>'
        lines.append(f'<layer id="{number}" name="layer {number}" {size}>{data}</layer>')
    lines.append(f'<objectgroup id="{LAYERS + 1}" name="things">')
    for number, (x, y) in enumerate(random.integers(0, SIDE * 16, (OBJECTS, 2)).tolist(), 1):
        lines.append(
            f'<object id="{number}" type="Coin" x="{x}" y="{y}" width="16" height="16">'
            '<properties><property name="worth" type="int" value="5"/></properties></object>'
        )
    path = folder / "map.tmx"
    path.write_text("\n".join([*lines, "</objectgroup></map>"]), encoding="utf-8")
    return path


def _case(load: Callable[[str], object], encoding: str) -> Case:
    # A case's process is killed and cannot tidy up, so each run writes over the last one's files.
    folder = Path(tempfile.gettempdir(), "tussock-bench", f"{load.__name__}-{encoding}")
    folder.mkdir(parents=True, exist_ok=True)
    path = str(write_map(folder, encoding))
    return Case(lambda: load(path))


def tussock(encoding: str) -> Case:
    from tussock.tiles import load_map

    return _case(load_map, encoding)


def pytmx(encoding: str) -> Case:
    """With its default image loader, which opens no image."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from pytmx import TiledMap

    return _case(TiledMap, encoding)
