import numpy as np
import pytest

from tussock.text import Typeface


@pytest.fixture(scope="session")
def font():
    return Typeface.default()


@pytest.fixture(scope="session")
def ink():
    """Paints unscaled glyphs at their places. The result is alpha, indexed [y + 50, x + 50]."""

    def ink(line):
        picture = np.zeros((200, 600), np.uint8)
        for quad in line.array:
            x, y, width, height = quad["source"].astype(int)
            left, top = int(quad["origin"].real) + 50, int(quad["origin"].imag) + 50
            place = picture[top : top + height, left : left + width]
            alpha = line.textures[quad["texture"]].pixels[y : y + height, x : x + width, 3]
            np.maximum(place, alpha, out=place)
        return picture

    return ink
