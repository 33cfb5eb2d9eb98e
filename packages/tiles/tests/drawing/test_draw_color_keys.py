"""A tileset's PNG keeps its own colour key, by whichever way it is decoded."""

import base64
import struct
import zlib

import pytest

from tussock.tiles import MapNode, load_map


def keyed_png(width):
    """Two bits of grey, in one row: the key and black by turns."""

    def chunk(name, data):
        return len(data).to_bytes(4) + name + data + zlib.crc32(name + data).to_bytes(4)

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, 1, 2, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(b"\0" + b"\x88" * (width // 4)))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"tRNS", b"\0\2") + pixels + chunk(b"IEND", b"")


@pytest.mark.parametrize(("width", "embedded"), [(4, False), (4, True), (8196, False)])
def test_a_key_of_two_bits_is_transparent(tmp_path, stage, draws, width, embedded):
    (tmp_path / "a.png").write_bytes(png := keyed_png(width))
    data = f'<image><data encoding="base64">{base64.b64encode(png).decode()}</data></image>'
    image, size = data if embedded else '<image source="a.png"/>', 'tilewidth="4" tileheight="1"'
    (tmp_path / "a.tmx").write_text(
        f'<map width="1" height="1" {size}><tileset {size}>{image}</tileset>'
        '<layer><data encoding="csv">1</data></layer></map>'
    )
    (draw,) = draws(stage(MapNode(load_map(tmp_path / "a.tmx"))))
    assert draw.batch.textures[0].pixels[0, :4, 3].tolist() == [0, 255, 0, 255]
