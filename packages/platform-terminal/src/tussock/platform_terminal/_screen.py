"""Remembers what the terminal shows, and writes only the difference."""

import textwrap
import unicodedata

import numpy as np
from numpy.typing import NDArray

from ._colors import DEFAULT, fit_colors, select_colors
from ._flatten import Picture
from ._glyphs import SPACE, TAIL

# Controls (C1 too), formats (bidi controls among them), surrogates and line separators.
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Zl", "Zp")
MAX_TITLE_LENGTH = 256
# Between these, a terminal that knows them shows nothing half drawn. Others ignore them.
_BEGIN, _END = "\x1b[?2026h", "\x1b[?2026l"


class Screen:
    """The terminal's contents. Its methods return the text to send, or "" if nothing changed."""

    def __init__(self, size: tuple[int, int], colors: int) -> None:
        self.size, self._colors = size, colors
        self._shown: NDArray[np.int64] | None = None
        self._clusters: dict[tuple[int, int], str] = {}

    def show_picture(self, picture: Picture, left: int, top: int) -> str:
        fore, back, seen = fit_colors(picture.fg, picture.bg, self._colors)
        tails = picture.glyphs == TAIL
        for each in (fore, back, seen):
            each[:, 1:] = np.where(tails[:, 1:], each[:, :-1], each[:, 1:])
        glyphs = np.where(seen, picture.glyphs, SPACE)
        wanted = self._blank()
        rows, columns = glyphs.shape
        wanted[:, top : top + rows, left : left + columns] = (
            glyphs,
            np.where(glyphs == SPACE, DEFAULT, fore),
            back,
        )
        clusters = {
            (y + top, x + left): text
            for (y, x), text in picture.clusters.items()
            if glyphs[y, x] == ord(text[0])
        }
        return self._show(wanted, clusters)

    def show_message(self, message: str) -> str:
        """Centres plain ASCII, in the terminal's own colours."""
        columns, rows = self.size
        lines = textwrap.wrap(message, min(columns, 60))[:rows]
        wanted = self._blank()
        for y, line in enumerate(lines, (rows - len(lines)) // 2):
            wanted[0, y] = list(line.center(columns).encode("ascii"))
        return self._show(wanted, {})

    def _blank(self) -> NDArray[np.int64]:
        blank = np.full((3, self.size[1], self.size[0]), DEFAULT, np.int64)
        blank[0] = SPACE
        return blank

    def _show(self, wanted: NDArray[np.int64], clusters: dict[tuple[int, int], str]) -> str:
        parts = ["\x1b[0m\x1b[2J"] if self._shown is None else []
        shown = self._blank() if self._shown is None else self._shown
        self._shown = wanted
        changed = (wanted != shown).any(axis=0)
        for at, _ in clusters.items() ^ self._clusters.items():
            changed[at] = True
        self._clusters = clusters
        if changed.any():
            parts += self._write(wanted, _with_neighbours(changed, wanted[0], shown[0]))
        return "".join((_BEGIN, *parts, _END)) if parts else ""

    def _write(self, wanted: NDArray[np.int64], changed: NDArray[np.bool_]) -> list[str]:
        wide = np.zeros_like(changed)
        wide[:, :-1] = wanted[0, :, 1:] == TAIL
        ys, xs = np.nonzero(changed & (wanted[0] != TAIL))
        columns = ys, xs, *wanted[:, ys, xs], wide[ys, xs]
        parts: list[str] = []
        colors, row, column, pen, paper = self._colors, -1, -1, DEFAULT, DEFAULT
        for y, x, glyph, fore, back, is_wide in zip(*(c.tolist() for c in columns), strict=True):
            if y != row:
                parts.append(f"\x1b[{y + 1};{x + 1}H")
            elif x != column:
                parts.append(f"\x1b[{x + 1}G")
            if glyph == SPACE and colors >= 8:
                fore = pen
            if fore != pen or back != paper:
                parts.append(select_colors((fore, back), (pen, paper), colors))
                pen, paper = fore, back
            cluster = self._clusters.get((y, x))
            if glyph < 0x7F and not cluster:
                parts.append(chr(glyph))
                row, column = y, x + 1
                continue
            # Terminals disagree about the width of all the rest. So both halves are painted first,
            # and the cursor's place afterwards is not trusted.
            if is_wide:
                parts.append(f"  \x1b[{x + 1}G")
            parts.append(cluster or chr(glyph))
            row, column = y, -1
        return [*parts, "\x1b[0m"]


def set_title(caption: str) -> str:
    plain = "".join(
        c for c in " ".join(caption.split()) if unicodedata.category(c) not in _UNPRINTABLE
    )
    return f"\x1b]2;{plain[:MAX_TITLE_LENGTH]}\a"


def _with_neighbours(
    changed: NDArray[np.bool_], glyphs: NDArray[np.int64], before: NDArray[np.int64]
) -> NDArray[np.bool_]:
    """Adds the plain cells that a glyph would cover, in a terminal that thinks it is wider."""
    spills = changed & ((glyphs > 0x7E) | (before > 0x7E))
    changed[:, 1:] |= spills[:, :-1] & (glyphs[:, 1:] < 0x7F)
    return changed
