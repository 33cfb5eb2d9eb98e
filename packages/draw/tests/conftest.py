"""Reads frames as a renderer would, without making pixels."""

from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

from tussock.draw import QUAD, Blend, Canvas, Image, Particles, QuadKind, TextRun
from tussock.values import Color, Rect, Transform


@dataclass
class Shown:
    """One quad in its target's pixels, with its draw's transform, tint and blend applied."""

    transform: Transform
    source: tuple
    color: Color
    texture: object
    kind: QuadKind
    blend: Blend
    clip: tuple

    @property
    def box(self):
        """The x, y, width and height of a quad that is upright. Mirrored sides are negative."""
        x, y, ux, uy, vx, vy = self.transform
        assert uy == vx == 0
        return x, y, ux, vy

    @property
    def area(self):
        return abs(self.transform.determinant) / (2 if self.kind is QuadKind.TRIANGLE else 1)

    def covers(self, x, y):
        if not self.area:
            return False
        s, t = self.transform.inverse().apply(x, y)
        return s >= 0 and t >= 0 and (s + t if self.kind is QuadKind.TRIANGLE else max(s, t)) < 1


def shown_by(draw):
    batch = draw.batch.to_quads() if isinstance(draw.batch, Particles) else draw.batch
    for quad in batch.array[draw.start : draw.stop]:
        axes = np.array([quad["origin"], quad["u"], quad["v"]]).view(np.float32).tolist()
        transform, kind = draw.transform @ Transform(*axes), QuadKind(quad["kind"])
        if np.isfinite(transform).all():
            yield Shown(
                transform,
                tuple(quad["source"].tolist()),
                Color(*np.rint(quad["color"] / 255 * draw.tint).astype(int)),
                batch.textures[quad["texture"]] if kind >= QuadKind.NEAREST else None,
                kind,
                Blend(quad["blend"] or draw.blend),
                draw.clip,
            )


class BlockFont:
    """Each character is a block half as wide as the line is high."""

    def __init__(self):
        self.texture = Image.solid(1, 1).texture

    def layout(self, text, *, size, align, **others):
        width = len(text) * size / 2
        bounds = Rect(-width * {"center": 0.5, "right": 1}.get(align, 0), 0, width, size)
        return SimpleNamespace(bounds=bounds, width=width, truncated=False)

    def glyphs(self, labels, scales):
        return list(map(self._records, map(TextRun._make, labels), scales)), (self.texture,)

    def _records(self, label, scale):
        size = label.size * scale
        left = self.layout(label.text, size=size, align=label.align).bounds.x
        array = np.zeros(len(label.text), QUAD)
        array["origin"] = left + np.arange(len(array)) * size / 2
        array["u"], array["v"] = size / 2, size * 1j
        array["source"], array["kind"] = (0, 0, size / 2, size), QuadKind.LINEAR
        return array.tobytes()


@pytest.fixture
def canvas():
    return Canvas(200, 100, font=BlockFont())


@pytest.fixture(scope="session")
def shown():
    """The quads of a pass, or of a canvas's screen once it is finished, from bottom to top."""

    def shown(source):
        draws = (source.finish().passes[-1] if isinstance(source, Canvas) else source).draws
        return [quad for draw in draws for quad in shown_by(draw)]

    return shown
