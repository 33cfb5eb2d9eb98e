import struct
from importlib.resources import files
from types import SimpleNamespace

import numpy as np
import pytest
import uharfbuzz as hb

from tussock.draw import Canvas
from tussock.text import FontStack, Typeface


@pytest.fixture(scope="session")
def font():
    return FontStack()


@pytest.fixture(scope="session")
def bundled():
    return files("tussock.text") / "fonts"


@pytest.fixture(scope="session")
def arabic():
    return SimpleNamespace(locale="ar", direction="rtl")


@pytest.fixture(scope="session")
def kerned_digits(bundled):
    """DejaVu Sans, changed so that a 7 after a 1 is kerned and no other pair is."""
    data = bytearray((bundled / "DejaVuSans.ttf").read_bytes().replace(b"GPOS", b"GPOX", 1))
    (offset,) = struct.unpack_from(">I", data, data.index(b"kern") + 8)
    glyph = hb.Font(hb.Face(bytes(data))).get_nominal_glyph
    pair = glyph(ord("1")), glyph(ord("7")), -400
    struct.pack_into(">11Hh", data, offset, 0, 1, 0, 20, 1, 1, 6, 0, 0, *pair)
    return lambda: Typeface(bytes(data))


@pytest.fixture(scope="session")
def drawn():
    """Each quad that one frame of text calls gives, with its patch of alpha."""

    def drawn(font, *texts, scale=1, language=None, at=(0, 0), **style):
        canvas = Canvas(2000, 2000, font=font, language=language)
        with canvas.scaled(scale):
            for text in texts:
                canvas.text(text, *at, **style)
        quads = []
        for draw in canvas.finish().passes[0].draws:
            for quad in draw.batch.array[draw.start : draw.stop]:
                x, y, width, height = quad["source"].astype(int)
                page = draw.batch.textures[quad["texture"]]
                assert 0 <= x < x + width <= page.width
                assert 0 <= y < y + height <= page.height
                quads.append(
                    SimpleNamespace(
                        origin=complex(quad["origin"]),
                        size=complex(quad["u"] + quad["v"]),
                        color=tuple(quad["color"].tolist()),
                        shape=(height, width),
                        alpha=page.pixels[y : y + height, x : x + width, 3].tobytes(),
                    )
                )
        return quads

    return drawn


@pytest.fixture(scope="session")
def ink(drawn):
    """Paints text, checking that each texel is on a pixel. Alpha, indexed [y + 50, x + 50]."""

    def ink(font, text, **options):
        picture = np.zeros((400, 900), np.uint8)
        for quad in drawn(font, text, **options):
            left, top = round(quad.origin.real), round(quad.origin.imag)
            height, width = quad.shape
            assert quad.origin == pytest.approx(complex(left, top), abs=0.01)
            assert quad.size == pytest.approx(complex(width, height), abs=0.01)
            place = picture[top + 50 : top + 50 + height, left + 50 : left + 50 + width]
            np.maximum(place, np.frombuffer(quad.alpha, np.uint8).reshape(quad.shape), out=place)
        return picture

    return ink
