"""Small maps, written to a temporary folder."""

import json

import PIL.Image
import pytest

from tussock.tiles import MapError, load_map


class MapFiles:
    """`sheet.png` has eight 16 px tiles, four across. Each map is 2 x 2 unless it says not."""

    SHEET = (
        '<tileset firstgid="1" name="land" tilewidth="16" tileheight="16">'
        '<image source="sheet.png"/></tileset>'
    )

    def __init__(self, folder):
        self.folder = folder
        self.image("sheet.png", 64, 32)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = json.dumps(content, indent=1)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def image(self, name, width, height):
        path = self.write(name, b"")
        PIL.Image.new("1", (width, height)).save(path)
        return path

    def tmx(self, body="", tilesets=SHEET, name="map.tmx", **attributes):
        """The tilesets are on line 2, and the body starts on line 3."""
        fields = {"width": 2, "height": 2, "tilewidth": 16, "tileheight": 16} | attributes
        stated = " ".join(f'{key}="{value}"' for key, value in fields.items())
        return self.write(name, f"<map {stated}>\n{tilesets}\n{body}\n</map>\n")

    def json(self, *layers, name="map.tmj", **fields):
        size = {"tilewidth": 16, "tileheight": 16}
        sheet = {"firstgid": 1, "name": "land", "image": "sheet.png", **size}
        whole = {"width": 2, "height": 2, **size, "tilesets": [sheet], "layers": layers}
        return self.write(name, whole | fields)

    @staticmethod
    def layer(cells="1,2,3,4", attributes=""):
        return f'<layer name="ground" {attributes}><data encoding="csv">{cells}</data></layer>'

    @staticmethod
    def refusal(path):
        with pytest.raises(MapError) as caught:
            load_map(path)
        return str(caught.value)


@pytest.fixture
def map_files(tmp_path):
    return MapFiles(tmp_path)
