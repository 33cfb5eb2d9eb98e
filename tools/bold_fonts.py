"""Cuts the bold weights of two bundled fonts down to what the rich text example needs.

`python -m tools.bold_fonts` reads the files that Debian's and Ubuntu's fonts-dejavu-core and
fonts-noto-core install.
"""

import shutil
from pathlib import Path

import uharfbuzz as hb

from .cjk_fonts import ROOT, subset

SYSTEM = Path("/usr/share/fonts/truetype")
FONTS = {
    "dejavu/DejaVuSans-Bold.ttf": ("DejaVu", tuple(range(0x20, 0x100))),
    "noto/NotoSansArabic-Bold.ttf": ("Noto", (0x20, *range(0x60C, 0x653))),
}
"""Each file's licence, and the characters to keep: Latin-1 and Arabic."""


def main() -> None:
    folder = ROOT / "apps/examples/media/fonts"
    for name, (licence, codes) in FONTS.items():
        path = folder / f"{Path(name).stem}-Subset.ttf"
        path.write_bytes(subset(hb.Face((SYSTEM / name).read_bytes()), set(codes)))
        shutil.copy(ROOT / f"packages/text/src/tussock/text/fonts/LICENSE-{licence}.txt", folder)
        print(f"Wrote {path} ({path.stat().st_size // 1000} kB)")


if __name__ == "__main__":
    main()
