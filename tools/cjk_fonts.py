"""Cuts Noto Sans CJK JP down to the kana and the other characters that each app uses.

Run `python -m tools.cjk_fonts [NotoSansCJK-Regular.ttc]` after changing a Japanese catalog. By
default it reads the file that Debian's and Ubuntu's fonts-noto-cjk installs.
"""

import sys
from pathlib import Path

import uharfbuzz as hb

ROOT = Path(__file__).parents[1]
SOURCE = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
APPS = ("apps/arena/src/tussock_arena", "apps/meadow/src/tussock_meadow", "apps/examples")

# Any app may show its words and its on-screen keyboard.
_TOOLKIT = ROOT / "packages/ui/src/tussock/ui"
_FAMILY = "Noto Sans CJK JP"
_KANA_AND_PUNCTUATION = (*range(0x3001, 0x3012), *range(0x3041, 0x3100))
# Babel writes these, in the language's name and in dates, so no catalog has them.
_FROM_BABEL = "日本語年月"
# What comes before this is left to the default font, so digits and keys look alike everywhere.
_FIRST_CJK = 0x2E80
_LICENCE_NAMES = (7, 13, 14)


def characters(app: Path) -> set[int]:
    files = [*app.rglob("*.py"), *app.rglob("*.po")]
    files += [*_TOOLKIT.rglob("*.py"), *_TOOLKIT.glob("locales/ja/*/*.po")]
    text = _FROM_BABEL + "".join(path.read_text(encoding="utf-8") for path in files)
    return {code for code in map(ord, text) if code >= _FIRST_CJK} | {*_KANA_AND_PUNCTUATION}


def subset(face: hb.Face, codes: set[int]) -> bytes:
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(hb.Set(codes))
    wanted.name_id_set.update(hb.Set(_LICENCE_NAMES))
    wanted.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.DESUBROUTINIZE
    return bytes(hb.subset(face, wanted).blob.data)


def main(source: Path) -> None:
    face = hb.Face(source.read_bytes() if source.is_file() else b"")
    if face.get_name(1) != _FAMILY:
        sys.exit(f"{source} is not {_FAMILY}. Install fonts-noto-cjk, or give the file's path.")
    for app in APPS:
        path = ROOT / app / "media" / "fonts" / "NotoSansCJKjp-Subset.otf"
        path.write_bytes(subset(face, characters(ROOT / app)))
        print(f"Wrote {path} ({path.stat().st_size // 1000} kB)")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else SOURCE)
