"""Turns a frame's text calls into glyph quads, and on request into DrawnTexts."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color, Direction, Transform

from ._font import TextRun
from ._frame import DrawnText
from ._quads import QUAD, QuadArray
from ._recorder import CALL, FAR, OPACITY, SPACE, TEXT, Recorder

_IDENTITY = Transform()


class _LabelLanguage(NamedTuple):
    locale: str
    direction: Direction


def place_labels(
    recorder: Recorder, calls: QuadArray, spaces: NDArray[Any]
) -> tuple[QuadArray, NDArray[np.intp]]:
    """Returns the glyph quads of text calls that have been placed, and how many each call has."""
    origins, us, vs, scales = _label_axes(recorder, calls, spaces)
    pixel_sizes = calls["source"][:, 1] * scales
    shown = (pixel_sizes > 0) & (pixel_sizes < FAR) & np.isfinite(origins)
    numbers = calls["source"][:, 0].astype(np.intp)
    records = [b""] * len(calls)
    first_ids = np.zeros(len(calls), np.intp)
    ids: list[int] = []
    for font, which in recorder.fonts.items():
        rows = np.flatnonzero(shown & (calls["texture"] == which))
        labels = [recorder.labels[number] for number in numbers[rows].tolist()]
        found, textures = font.glyphs(labels, scales[rows].tolist())
        if len(found) == len(records):
            records = found
        else:
            for row, each in zip(rows.tolist(), found, strict=True):
                records[row] = each
        first_ids[rows] = len(ids)
        ids += map(recorder.texture_id, textures)

    counts = np.fromiter(map(len, records), np.intp, len(records)) // QUAD.itemsize
    glyphs = np.frombuffer(bytearray().join(records), QUAD)
    if ids != list(range(len(ids))) or len(recorder.fonts) > 1:
        glyphs["texture"] = np.array(ids).take(first_ids.repeat(counts) + glyphs["texture"])
    if (us != 1).any() or (vs != 1j).any():
        us, vs = us.astype(np.complex64).repeat(counts), vs.astype(np.complex64).repeat(counts)
        for name in ("origin", "u", "v"):
            glyphs[name] = us * glyphs[name].real + vs * glyphs[name].imag
    glyphs["origin"] += origins.astype(np.complex64).repeat(counts)
    _color(glyphs, calls, counts)
    if calls["blend"].any():
        glyphs["blend"] = calls["blend"].repeat(counts)
    return glyphs, counts


def _label_axes(
    recorder: Recorder, calls: QuadArray, spaces: NDArray[Any]
) -> tuple[NDArray[Any], ...]:
    """Returns each label's origin, the two sides of one of its pixels, and its pixel scale."""
    sides = calls.view(np.complex64).reshape(-1, QUAD.itemsize // 8)[:, :3].T
    sides = sides.astype(complex, order="C")
    origins, us, vs = sides
    at, u, v = origins, us, vs
    if recorder.baking or any(space.transform != _IDENTITY for space in recorder.spaces):
        outer = np.array([space.transform for space in recorder.spaces]) * recorder.pixel_scale
        shift, across, down = outer.astype(float).view(complex).take(spaces, axis=0).T
        at, u, v = across * sides.real + down * sides.imag
        at = at + shift
    # Glyphs are only sharp when their texels line up with the screen's pixels.
    pixels = np.floor(at.view(float) + 0.5).view(complex)
    if at is origins and (us == 1).all() and (vs == 1j).all():
        return pixels, us, vs, np.ones(len(calls))
    slip = pixels - at
    slip = slip.real / u.real * us + slip.imag / v.imag * vs
    upright = (u.imag == 0) & (v.real == 0) & np.isfinite(slip)
    # Rounded, or else a label that turns would have a slightly different scale in every frame.
    fractions, exponents = np.frexp(np.maximum(abs(u), abs(v)))
    scales = np.ldexp(np.rint(fractions * (1 << 18)), exponents - 18)
    return np.where(upright, origins + slip, origins), us / scales, vs / scales, scales


def _color(glyphs: QuadArray, calls: QuadArray, counts: NDArray[np.intp]) -> None:
    colors = glyphs["color"].view(np.uint32)[:, 0]
    wanted = calls["color"].view(np.uint32)[:, 0].repeat(counts)
    if colors.any():
        own = np.flatnonzero(colors)
        mixed = glyphs["color"][own]
        alphas = wanted.view(np.uint8)[3::4][own].astype(np.uint16)
        mixed[:, 3] = (mixed[:, 3] * alphas + 127) // 255
        wanted[own] = mixed.view(np.uint32)[:, 0]
    colors[:] = wanted


def drawn_texts(recorder: Recorder) -> Iterator[DrawnText]:
    """Yields the texts that were drawn or replayed, in the order of the calls."""
    calls, fonts = np.frombuffer(recorder.calls, CALL), list(recorder.fonts)
    calls = calls[calls["quad"]["kind"] == TEXT]
    for number, (call, fields) in enumerate(zip(calls, recorder.labels, strict=True)):
        yield from _replayed_texts(recorder, number)
        label, quad, values = TextRun._make(fields), call["quad"], recorder.state(call["state"])
        outer, clip = recorder.spaces[int(values[SPACE])]
        origin, color = complex(quad["origin"]), Color(*quad["color"].tolist())
        transform = outer @ Transform(*values[:6]) @ Transform(origin.real, origin.imag)
        _, _, ux, uy, vx, vy = transform
        pixel_size = label.size * max(math.hypot(ux, uy), math.hypot(vx, vy))
        placed = math.isfinite(sum(transform)) and 0 < pixel_size * recorder.pixel_scale < FAR
        if not (label.text and placed and values[OPACITY] and color.a):
            continue
        layout = fonts[quad["texture"]].layout(
            label.text,
            size=label.size,
            align=label.align,
            valign=label.valign,
            width=label.width,
            max_lines=label.max_lines,
            line_spacing=label.line_spacing,
            language=label.direction and _LabelLanguage(label.locale or "", label.direction),
        )
        x, y, width, height = layout.bounds
        transform @= Transform(x, y)
        yield DrawnText(
            label.text, transform, width, height, color, clip, layout.truncated, label.size
        )
    yield from _replayed_texts(recorder, len(calls))


def _replayed_texts(recorder: Recorder, before: int) -> Iterator[DrawnText]:
    for texts, transform, clip in recorder.replayed.get(before, ()):
        for text in texts:
            yield text._replace(transform=transform @ text.transform, clip=clip)
