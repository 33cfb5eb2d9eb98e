"""Many plain labels at once: one call of HarfBuzz, then array work.

A plain label is one left-to-right line, in one script, font and colour. The labels are shaped as
one string, and one is taken from it only if HarfBuzz says that it is safe to break at both its
ends. The arithmetic is exactly that of `_layout` and `_placing`, so the quads are the same.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import uharfbuzz as hb

from tussock.draw import QUAD, TextRun

from ._atlas import GlyphAtlas
from ._face import Face
from ._layout import Layout, rounded
from ._placing import Strike, sizing
from ._shaping import Shaper, new_buffer
from ._unicode import script_runs

MIN_BATCH_LABELS = 6
"""Fewer labels than this are quicker one by one."""
_SEPARATOR = "\uffff"
"""No font has it, so its glyph is number 0, which no plain label holds."""
_RECORD = np.dtype((np.void, QUAD.itemsize))


def batch_records(
    shaper: Shaper, atlas: GlyphAtlas, texts: Sequence[str], style: TextRun, scale: float
) -> dict[str, bytes]:
    """Returns the packed quads of those of `texts` that are plain, each in the style of `style`."""
    if len(texts) < MIN_BATCH_LABELS or style.paint or style.width is not None:
        return {}
    records: dict[str, bytes] = {}
    for script, same in _by_script(texts).items():
        face = next(shaper.fallbacks.faces(style.locale, script))
        plain = list(filter(face.plain_characters.issuperset, same))
        if len(plain) >= MIN_BATCH_LABELS:
            records |= _shape_batch(shaper, atlas, face, script, plain, style, scale)
    return records


def _by_script(texts: Sequence[str]) -> dict[str, list[str]]:
    """Groups the texts that are in one left-to-right script, or only ASCII digits and signs."""
    scripts = {"Latn": [text for text in texts if text.isascii() and text.lower() != text.upper()]}
    for text in texts:
        if text.isascii():
            if text and text.lower() == text.upper():
                scripts.setdefault("Zyyy", []).append(text)
        elif len(runs := script_runs(text)) == 1 and runs[0][2] in ("Latn", "Cyrl", "Grek"):
            scripts.setdefault(runs[0][2], []).append(text)
    return {script: same for script, same in scripts.items() if len(same) >= MIN_BATCH_LABELS}


def _shape_batch(
    shaper: Shaper,
    atlas: GlyphAtlas,
    face: Face,
    script: str,
    texts: list[str],
    style: TextRun,
    scale: float,
) -> dict[str, bytes]:
    buffer = new_buffer(script, False, style.locale)
    buffer.add_str(_SEPARATOR.join(["", *texts, ""]))
    hb.shape(face.font, buffer)
    infos, places = buffer.glyph_infos, buffer.glyph_positions
    numbers = np.array([info.codepoint for info in infos])
    edges = np.flatnonzero(numbers == 0)
    if len(edges) != len(texts) + 1:
        return {}
    advances = np.array([place.x_advance for place in places])
    pens = advances.cumsum() - advances
    lengths = np.diff(edges, append=len(numbers))
    starts = pens[edges] + advances[edges]

    # An empty line has the same baseline and side as these.
    empty = Layout(shaper, style._replace(text="", align=style.align or "left"))
    alignment = empty.alignments[0]
    widths: Any = np.append(pens[edges[1:]] - starts[:-1], 0) * face.unit * empty.em
    lefts: Any = np.floor((0 - rounded(widths)) * alignment * scale + 0.5)
    baseline, em = np.floor(empty.lines[0].baseline * scale + 0.5), empty.em * scale
    size, phases, zoom = sizing(face, em, "")
    if zoom != 1:
        # Enlarged glyphs lie between pixels, where adding in 32 bits would round differently.
        return {}
    pens += np.array([place.x_offset for place in places]) - starts.repeat(lengths)
    xs = lefts.repeat(lengths) + pens * face.unit * em
    if face.grid:
        xs += advances * face.unit * (em - size) / 2
    columns, phase = np.divmod(np.floor(xs * phases + 0.5).astype(np.int64), phases)
    ys = baseline - np.rint(np.array([place.y_offset for place in places]) * face.unit * em)

    kinds = numbers * phases + phase
    present = np.flatnonzero(np.bincount(kinds)[phases:]) + phases
    strike = Strike(face, size, phases, zoom)
    inked = [(kind, quad) for kind in present.tolist() if (quad := strike.quad(atlas, kind))]
    rows = np.full(kinds.max() + 1, -1)
    rows[[kind for kind, _ in inked]] = np.arange(len(inked))
    rows = rows.take(kinds)
    shown = np.flatnonzero(rows >= 0)
    quads = np.frombuffer(b"".join([quad for _, quad in inked]), _RECORD).take(rows[shown])
    corners = quads.view(np.float32).reshape(-1, QUAD.itemsize // 4)
    corners[:, 0] += columns[shown]
    corners[:, 1] += ys[shown]

    data, cuts = quads.tobytes(), (shown.searchsorted(edges) * QUAD.itemsize).tolist()
    return {
        text: data[start:stop]
        for text, (start, stop), (first, last) in zip(
            texts, pairwise(cuts), pairwise(edges.tolist()), strict=True
        )
        if not (infos[first + 1].flags or infos[last].flags)
    }
