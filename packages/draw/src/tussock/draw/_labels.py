"""Turns a frame's text calls into glyph quads, and on request into DrawnTexts."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color, Direction, Transform

from ._arrays import axes_of, join_quads
from ._font import TextRun
from ._frame import DrawnText
from ._quads import QUAD, QuadArray, multiply_colors
from ._recorder import CALL, FAR, OPACITY, SPACE, TEXT, Recorder
from ._spans import Marked
from ._texture import Texture

_IDENTITY = Transform()
_UNIT_SIDES = np.array([[1], [1j]])


class _LabelLanguage(NamedTuple):
    locale: str
    direction: Direction


class _Glyphs(NamedTuple):
    """The quads of some labels, how many each has, and the textures and ids that they use."""

    quads: QuadArray
    counts: NDArray[np.intp]
    textures: list[Texture]
    ids: list[int]


class LabelCache:
    """Places a frame's labels, or reuses the last frame's glyphs if no label has changed."""

    __slots__ = ("_glyphs", "_inputs")

    def __init__(self) -> None:
        self._inputs: object = None
        self._glyphs: _Glyphs

    def place(
        self, recorder: Recorder, calls: QuadArray, spaces: NDArray[Any]
    ) -> tuple[QuadArray, NDArray[np.intp]]:
        """Returns the glyph quads of text calls that have been placed, and how many each has."""
        outers = [recorder.spaces[space].transform for space in spaces.tolist()]
        inputs = calls.tobytes(), recorder.labels, outers, list(recorder.fonts)
        if (
            inputs != self._inputs
            or recorder.texture_ids(self._glyphs.textures) != self._glyphs.ids
        ):
            is_plain = not recorder.baking and outers.count(_IDENTITY) == len(outers)
            self._glyphs = _place(recorder, calls, None if is_plain else spaces)
            self._inputs = inputs
        return self._glyphs.quads, self._glyphs.counts


def _place(recorder: Recorder, calls: QuadArray, spaces: NDArray[Any] | None) -> _Glyphs:
    """`spaces` is None if the calls are in the target's pixels already."""
    origins, sides, scales = _label_axes(recorder, calls, spaces)
    numbers, sizes, _, _ = calls["source"].T
    pixel_sizes = sizes * scales
    shown = (pixel_sizes > 0) & (pixel_sizes < FAR) & np.isfinite(origins)
    numbers, fonts = numbers.astype(np.intp), calls["texture"]
    records = [b""] * len(calls)
    first_ids: list[int] = []
    textures: list[Texture] = []
    for font, which in recorder.fonts.items():
        rows = (shown if len(recorder.fonts) == 1 else shown & (fonts == which)).nonzero()[0]
        labels = [recorder.labels[number] for number in numbers.take(rows).tolist()]
        found, pages = font.glyphs(labels, scales.take(rows).tolist())
        if len(found) == len(records):
            records = found
        else:
            for row, each in zip(rows.tolist(), found, strict=True):
                records[row] = each
        first_ids.append(len(textures))
        textures += pages

    counts = np.array([len(each) // QUAD.itemsize for each in records], np.intp)
    glyphs, ids = join_quads(records), recorder.texture_ids(textures)
    if len(ids) == 1:
        glyphs["texture"] = ids[0]
    elif ids:
        firsts = np.array(first_ids).take(fonts).repeat(counts)
        glyphs["texture"] = np.array(ids).take(firsts + glyphs["texture"])
    axes = axes_of(glyphs)
    if sides is not None:
        us, vs = sides.astype(np.complex64).repeat(counts, axis=1)
        axes[...] = us * axes.real + vs * axes.imag
    axes[0] += origins.astype(np.complex64).repeat(counts)
    _color(glyphs, calls, counts)
    if np.count_nonzero(calls["blend"]):
        glyphs["blend"] = calls["blend"].repeat(counts)
    return _Glyphs(glyphs, counts, textures, ids)


def _label_axes(
    recorder: Recorder, calls: QuadArray, spaces: NDArray[Any] | None
) -> tuple[NDArray[Any], NDArray[Any] | None, NDArray[Any]]:
    """Returns each label's origin, the two sides of one of its pixels, and its pixel scale.

    The sides are None if every label's pixels are the target's.
    """
    own = on_target = axes_of(calls).astype(complex, order="C")
    if spaces is not None:
        outer = np.array([space.transform for space in recorder.spaces], float)
        shift, across, down = (outer * recorder.pixel_scale).view(complex).take(spaces, axis=0).T
        on_target = across * own.real + down * own.imag
        on_target[0] += shift
    at, u, v = on_target[0], on_target[1], on_target[2]
    # Glyphs are only sharp when their texels line up with the screen's pixels.
    pixels = np.floor(at.view(float) + 0.5).view(complex)
    if spaces is None and not np.count_nonzero(own[1:] != _UNIT_SIDES):
        return pixels, None, u.real
    slip = pixels - at
    slip = slip.real / u.real * own[1] + slip.imag / v.imag * own[2]
    upright = (u.imag == 0) & (v.real == 0) & np.isfinite(slip)
    # Rounded, or else a label that turns would have a slightly different scale in every frame.
    fractions, exponents = np.frexp(np.maximum(abs(u), abs(v)))
    scales = np.ldexp(np.rint(fractions * (1 << 18)), exponents - 18)
    sides = own[1:] / scales
    origins = np.where(upright, own[0] + slip, own[0])
    return origins, sides if np.count_nonzero(sides != _UNIT_SIDES) else None, scales


def _color(glyphs: QuadArray, calls: QuadArray, counts: NDArray[np.intp]) -> None:
    """Gives a glyph its label's colour, or only that colour's alpha if it has one of its own."""
    colors = glyphs["color"].view(np.uint32)[:, 0]
    wanted = calls["color"].view(np.uint32)[:, 0].repeat(counts)
    if np.count_nonzero(colors):
        own = colors != 0
        if np.count_nonzero(calls["color"][:, 3] != 255):
            alphas = glyphs["color"][:, 3]
            alphas[...] = multiply_colors(alphas, wanted.view(np.uint8)[3::4])
        wanted = np.where(own, colors, wanted)
    colors[...] = wanted


def drawn_texts(recorder: Recorder) -> Iterator[DrawnText]:
    """Yields the texts that were drawn or replayed, in the order of the calls."""
    calls, fonts = np.frombuffer(recorder.calls, CALL), list(recorder.fonts)
    calls = calls[calls["quad"]["kind"] == TEXT]
    for number, (call, fields) in enumerate(zip(calls, recorder.labels, strict=True)):
        yield from _replayed_texts(recorder, number)
        label, quad, values = TextRun._make(fields), call["quad"], recorder.state(call["state"])
        outer, clip, _ = recorder.spaces[int(values[SPACE])]
        origin, color = complex(quad["origin"]), Color(*quad["color"].tolist())
        transform = outer @ Transform(*values[:6]) @ Transform(origin.real, origin.imag)
        _, _, ux, uy, vx, vy = transform
        pixel_size = label.size * max(math.hypot(ux, uy), math.hypot(vx, vy))
        placed = math.isfinite(sum(transform)) and 0 < pixel_size * recorder.pixel_scale < FAR
        marked = recorder.marked.get(number, Marked(label.text))
        if not (marked and label.text and placed and values[OPACITY] and color.a):
            continue
        layout = fonts[quad["texture"]].layout(
            label.text,
            size=label.size,
            align=label.align,
            valign=label.valign,
            width=label.width,
            max_lines=label.max_lines,
            line_spacing=label.line_spacing,
            spans=marked.layout_spans,
            language=label.direction and _LabelLanguage(label.locale or "", label.direction),
        )
        x, y, width, height = layout.bounds
        transform @= Transform(x, y)
        yield DrawnText(
            marked.plain(), transform, width, height, color, clip, layout.truncated, label.size
        )
    yield from _replayed_texts(recorder, len(calls))


def _replayed_texts(recorder: Recorder, before: int) -> Iterator[DrawnText]:
    for texts, transform, clip in recorder.replayed.get(before, ()):
        for text in texts:
            yield text._replace(transform=transform @ text.transform, clip=clip)
