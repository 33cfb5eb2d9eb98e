"""Turns a frame into one that has only black and white, and whose text can still be read."""

from __future__ import annotations

from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color, Palette, Rect, Transform

from ._console.cells import Cells
from ._dither import Dither, luma
from ._frame import Draw, Frame, Pass
from ._quads import QUAD, Blend, Clip, QuadArray, QuadKind, Quads
from ._texture import Texture

_SOLID_COVERAGE = 104
"""The coverage that makes a glyph's pixel solid. At a half, thin strokes break up."""
_SOLID_CELL_COVERAGE = 80
"""The same in a console, whose one-pixel strokes are fainter still when it is shrunk."""
MIN_TEXT_ALPHA = 64
"""Text with less alpha than this is not drawn. All other text is opaque."""
_NEIGHBOURS = (-1 - 1j, -1j, 1 - 1j, -1, 1, -1 + 1j, 1j, 1 + 1j)
MAX_BOXED_HEIGHT = 16
"""An outline cannot keep a pattern out of a glyph this small, so its whole box is cleared."""
_ROWS_AT_ONCE = 256
_BLOCK = 0.45
"""A glyph that covers this much of its cell is an area of colour, and is dithered as one."""


class OneBit:
    """A converter of frames to black and white. Keep one, as it holds what renderers upload."""

    def __init__(self, width: int, height: int) -> None:
        self._screen = Texture(width, height, None)
        self._thresholded_pages: WeakKeyDictionary[Texture, tuple[Texture, int]] = (
            WeakKeyDictionary()
        )
        self._colors: object = None

    def convert(
        self, frame: Frame, palette: Palette, window: tuple[int, int], at: Transform
    ) -> Frame:
        """Returns a frame of the `window`'s size that shows `frame` in one bit, placed by `at`.

        Text becomes solid black or white, with solid edges, on a box or outline of the other.
        """
        if (colors := (dict(palette), dict(palette.patterns))) != self._colors:
            self._colors, self._dither = colors, Dither.of(palette)
            self._background = palette["background"]
            # Only text that is about as dark as a dark background is black, and the reverse.
            self._min_white_luma = 64 if palette["background"].luma <= palette["text"].luma else 192
        *passes, screen = (
            each._replace(draws=tuple(map(self._with_solid_text, each.draws)))
            for each in frame.passes
        )
        width, height = self._screen.width, self._screen.height
        whole = (0, width, height * 1j, (0, 0, width, height), Color.WHITE, 0, QuadKind.NEAREST, 0)
        shown = Draw(Quads(np.array([whole], QUAD), (self._screen,)), 0, 1, at, (0, 0, *window))
        passes.append(screen._replace(target=self._screen, dither=self._dither))
        passes.append(Pass(None, Color.BLACK, (shown,) if min(window) > 0 else ()))

        def clip(inner: Clip) -> Clip:
            x, y, across, down = map(round, at.bounds(Rect(*inner)))
            return x, y, across, down

        return replace(
            frame,
            width=window[0],
            height=window[1],
            passes=tuple(passes),
            read_texts=lambda: tuple(
                text._replace(transform=at @ text.transform, clip=clip(text.clip))
                for text in frame.texts
            ),
            consoles=tuple(
                replace(each, transform=at @ each.transform, clip=clip(each.clip), draw_index=None)
                for each in frame.consoles
            ),
        )

    def _with_solid_text(self, draw: Draw) -> Draw:
        batch, margin, least = draw.batch, 1, _SOLID_COVERAGE
        pages = [n for n, texture in enumerate(batch.textures) if texture.holds_glyphs]
        if isinstance(batch, Cells):
            batch, pages, margin, least = self._cell_quads(batch), [1], 0, _SOLID_CELL_COVERAGE
            draw = draw._replace(start=0, stop=len(batch))
        if not (pages and isinstance(batch, Quads) and draw.transform.determinant):
            return draw
        draw = draw._replace(batch=batch)
        array = batch.array[draw.start : draw.stop].copy()
        is_glyph = (array["kind"] >= QuadKind.NEAREST) & np.isin(array["texture"], pages)
        if not is_glyph.any():
            return draw
        # The tint goes into the quads, as it would make the text grey again.
        tint = np.array(draw.tint, np.uint16)
        array["color"] = (array["color"] * tint + 127) // 255
        _, _, ux, uy, vx, vy = draw.transform.inverse()
        steps = [complex(ux, uy) * step.real + complex(vx, vy) * step.imag for step in _NEIGHBOURS]
        runs = np.split(array, np.flatnonzero(np.diff(is_glyph)) + 1)
        for at in range(0 if is_glyph[0] else 1, len(runs), 2):
            runs[at] = self._outlined(runs[at], steps, margin)
        array = np.frombuffer(b"".join([run.tobytes() for run in runs]), QUAD)
        textures = tuple(
            self._thresholded(each, least) if n in pages else each
            for n, each in enumerate(batch.textures)
        )
        return draw._replace(
            batch=Quads(array, textures), start=0, stop=len(array), tint=Color.WHITE
        )

    def _cell_quads(self, cells: Cells) -> Quads:
        """Returns a console's quads. Its letters, on texture 1, contrast with their cells."""
        backs, glyphs = _backgrounds_and_glyphs(cells)
        (width, height), page = cells.tile, cells.texture.pixels
        assert page is not None
        cover = page[..., 3].reshape(-1, height, page.shape[1] // width, width).mean(axis=(1, 3))
        tiles = cells.tiles.ravel()
        behind = np.where(
            backs["color"][:, 3:] >= 128, backs["color"], np.array(self._background, np.uint8)
        )
        covered = cover.take(tiles) > 0
        shown = covered & (glyphs["color"][:, :3] != behind[:, :3]).any(axis=1)
        letters = shown & (cover.take(tiles) < 255 * _BLOCK)
        lit = np.unpackbits(self._dither.tiles(behind)[:, None].view(np.uint8), axis=1).sum(axis=1)
        glyphs["color"][letters, :3] = np.where(lit[letters, None] > 32, 0, 255)
        glyphs["texture"] = letters
        parts = backs[backs["color"][:, 3] > 0], glyphs[covered & ~letters], glyphs[letters]
        return Quads(
            np.frombuffer(b"".join([p.tobytes() for p in parts]), QUAD), cells.textures * 2
        )

    def _outlined(self, glyphs: QuadArray, steps: list[complex], margin: int) -> QuadArray:
        """Returns glyphs after all their outlines, so that no outline covers a neighbour."""
        glyphs = glyphs[glyphs["color"][:, 3] >= MIN_TEXT_ALPHA]
        white = luma(glyphs["color"]) >= self._min_white_luma
        glyphs["color"] = np.where(white[:, None], Color.WHITE, Color.BLACK)
        glyphs["kind"], glyphs["blend"] = QuadKind.NEAREST, Blend.ALPHA
        outlines = glyphs[~_underlays(glyphs, white)]
        outlines["color"][:, :3] ^= 255
        small = outlines["source"][:, 3] <= MAX_BOXED_HEIGHT
        boxes, outlines = outlines[small], outlines[~small].repeat(len(steps))
        across, down = (boxes[side] / boxes["source"][:, n] for side, n in (("u", 2), ("v", 3)))
        boxes["kind"] = QuadKind.SOLID
        boxes["origin"] -= margin * (across + down)
        boxes["u"] += 2 * margin * across
        boxes["v"] += 2 * margin * down
        outlines["origin"] += np.tile(np.array(steps, np.complex64), len(outlines) // len(steps))
        return np.frombuffer(boxes.tobytes() + outlines.tobytes() + glyphs.tobytes(), QUAD)

    def _thresholded(self, page: Texture, least: int) -> Texture:
        """Returns an up-to-date copy of a page of glyphs, with no soft edges."""
        assert page.pixels is not None
        if page in self._thresholded_pages:
            solid, revision = self._thresholded_pages[page]
            x, y, width, height = page.changed_since(revision)
        else:
            solid = Texture(page.width, page.height, np.zeros_like(page.pixels))
            x, y, width, height = 0, 0, page.width, page.height
        if width:
            covered = page.pixels[y : y + height, x : x + width, 3:] >= least
            solid.write(x, y, covered.repeat(4, axis=2) * np.uint8(255))
        self._thresholded_pages[page] = solid, page.revision
        return solid


def _underlays(glyphs: QuadArray, white: NDArray[Any]) -> NDArray[np.bool_]:
    """Marks the glyphs that lie under one of the other colour, as outlines and shadows do."""
    under = np.zeros(len(glyphs), bool)
    lights, darks = np.flatnonzero(white), np.flatnonzero(~white)
    centres, reach = glyphs["origin"] + (glyphs["u"] + glyphs["v"]) / 2, abs(glyphs["v"]) / 3
    for first in range(0, len(darks) if len(lights) else 0, _ROWS_AT_ONCE):
        some = darks[first : first + _ROWS_AT_ONCE]
        dark, light = np.nonzero(abs(centres[some, None] - centres[lights]) < reach[some, None])
        under[np.minimum(some[dark], lights[light])] = True
    return under


def _backgrounds_and_glyphs(cells: Cells) -> QuadArray:
    """Returns two rows of quads: each cell's background, and each cell's glyph."""
    (across, down), (width, height) = cells.cell, cells.tile
    ys, xs = np.indices(cells.tiles.shape)
    array = np.zeros((2, *cells.tiles.shape), QUAD)
    array["origin"], array["u"], array["v"] = xs * across + ys * down * 1j, across, down * 1j
    array["color"], array["kind"][1] = (cells.bg, cells.fg), QuadKind.NEAREST
    rows, columns = np.divmod(cells.tiles, cells.texture.width // width)
    source = array["source"][1]
    source[..., 0], source[..., 1], source[..., 2:] = columns * width, rows * height, cells.tile
    return array.reshape(2, -1)
