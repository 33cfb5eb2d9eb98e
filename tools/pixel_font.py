"""Makes the bundled pixel font from Lee Minseo's Galmuri9, which is under the Open Font License.

Run `python -m tools.pixel_font Galmuri9.bdf`. That file is in the `dist` folder of the maker's
`galmuri` package, version 2.40.3. It writes two binary BMFonts: one of alphabets and symbols, and
one of Japanese and Korean, which a game reads only if it shows those.
"""

import re
import struct
import sys
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

import numpy as np
import PIL.Image

FOLDER = Path(__file__).parents[1] / "packages/text/src/tussock/text/fonts"
EM, BASE, LINE_HEIGHT, PAGE_WIDTH = 10, 10, 12, 512
DIGIT_WIDTH = 6
_FIRST_CJK = 0x2E80
_CHARACTER = re.compile(
    r"ENCODING (\d+)\n.*\nDWIDTH (\d+) 0\nBBX (\d+) (\d+) (-?\d+) (-?\d+)\nBITMAP\n([\dA-F\n]*)END"
)
# What Galmuri lacks, such as the on-screen keyboard's symbols, or draws too wide.
_DRAWN = {
    "⇧": "...#... ..#.#.. .#...#. ###.### ..#.#.. ..#.#.. ..###.. .......",
    "⬆": "...#... ..###.. .#####. ####### ..###.. ..###.. ..###.. .......",
    "⇪": "...#... ..###.. .#####. ####### ..###.. ....... ..###.. .......",
    "␣": "#.......# #.......# ######### .........",
    "⌫": "...####### ..#......# .#..#.#..# #....#...# .#..#.#..# ..#......# ...####### ..........",
    "◂": "...# ..## .### #### .### ..## ...# ....",
    "▸": "#... ##.. ###. #### ###. ##.. #... ....",
    "✓": "......# .....#. #...#.. .#.#... ..#.... .......",
    "…": "#.#.#",
    "4": "#..#. #..#. #..#. #..#. #..#. ##### ...#. ...#. ...#.",
}


class Glyph(NamedTuple):
    ink: np.ndarray
    left: int
    bottom: int
    advance: int


def read_bdf(path: Path) -> dict[int, Glyph]:
    glyphs = {}
    for *numbers, rows in _CHARACTER.findall(path.read_text(encoding="utf-8")):
        code, advance, width, height, left, bottom = map(int, numbers)
        bits = np.unpackbits(np.frombuffer(bytes.fromhex(rows), np.uint8))
        ink = bits.reshape(height, -(-width // 8) * 8)[:, :width]
        glyphs[code] = Glyph(ink, left, bottom, advance)
    for character, rows in _DRAWN.items():
        ink = np.array([[each == "#" for each in row] for row in rows.split()], np.uint8)
        glyphs[ord(character)] = Glyph(ink, 0, 0, ink.shape[1] + 1)
    # With equal digits, a changing score keeps still, and is drawn from a table.
    for code in b"0123456789":
        width = glyphs[code].ink.shape[1]
        glyphs[code] = glyphs[code]._replace(left=(DIGIT_WIDTH - width) // 2, advance=DIGIT_WIDTH)
    return {code: each for code, each in glyphs.items() if category(chr(code))[0] != "C"}


def is_common(code: int) -> bool:
    """Whether the national character set of Japan, or the Hangul of Korea's, has it."""
    encoding = "euc_kr" if 0xAC00 <= code <= 0xD7A3 or 0x3130 <= code < 0x3190 else "shift_jis"
    return len(chr(code).encode(encoding, "ignore")) == 2


def write(name: str, glyphs: dict[int, Glyph]) -> None:
    page, chars, x, y, shelf = np.zeros((4096, PAGE_WIDTH), bool), [], 0, 0, 0
    for code, (ink, left, bottom, advance) in sorted(glyphs.items(), key=lambda g: len(g[1].ink)):
        height, width = ink.shape
        if x + width > PAGE_WIDTH:
            x, y = 0, y + shelf
        page[y : y + height, x : x + width], shelf = ink, height
        place = x, y, width, height, left, BASE - bottom - height, advance
        chars.append(struct.pack("<I4H3h2B", code, *place, 0, 15))
        x += width
    PIL.Image.fromarray(page[: y + shelf]).save(FOLDER / f"{name}.png", optimize=True)
    blocks = (
        struct.pack("<hBBHB7x", -EM, 0x40, 0, 100, 1) + b"Tussock Pixel\0",
        struct.pack("<5H5x", LINE_HEIGHT, BASE, PAGE_WIDTH, y + shelf, 1),
        f"{name}.png\0".encode(),
        b"".join(chars),
    )
    data = [struct.pack("<BI", kind, len(each)) + each for kind, each in enumerate(blocks, 1)]
    (FOLDER / f"{name}.fnt").write_bytes(b"BMF\3" + b"".join(data))
    print(f"Wrote {name}.fnt, with {len(chars)} glyphs.")


if __name__ == "__main__":
    found = read_bdf(Path(sys.argv[1]))
    write("pixel", {code: each for code, each in found.items() if code < _FIRST_CJK})
    write("pixel-cjk", {c: each for c, each in found.items() if c >= _FIRST_CJK and is_common(c)})
