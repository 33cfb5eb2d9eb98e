"""The fonts that ship with the engine, and which of them to try for a character."""

from pathlib import Path

DEFAULT = "DejaVuSans.ttf"
LAST_RESORT = "unifont.otf"

# The scripts that DejaVu Sans lacks, or has only part of, and that Unifont cannot shape: each
# one's ISO 15924 tag, its Noto Sans face, and the first and last code point of its blocks.
_NOTO = (
    ("Arab", "Arabic", ((0x600, 0x6FF), (0x750, 0x77F), (0x8A0, 0x8FF), (0xFB50, 0xFDFF),
                        (0xFE70, 0xFEFC))),
    ("Deva", "Devanagari", ((0x900, 0x97F), (0x1CD0, 0x1CFF), (0xA830, 0xA83F), (0xA8E0, 0xA8FF))),
    ("Beng", "Bengali", ((0x980, 0x9FF),)),
    ("Guru", "Gurmukhi", ((0xA00, 0xA7F),)),
    ("Gujr", "Gujarati", ((0xA80, 0xAFF),)),
    ("Orya", "Oriya", ((0xB00, 0xB7F),)),
    ("Taml", "Tamil", ((0xB80, 0xBFF), (0x11301, 0x11303), (0x1133B, 0x1133C))),
    ("Telu", "Telugu", ((0xC00, 0xC7F),)),
    ("Knda", "Kannada", ((0xC80, 0xCFF),)),
    ("Mlym", "Malayalam", ((0xD00, 0xD7F),)),
    ("Sinh", "Sinhala", ((0xD80, 0xDFF), (0x111E0, 0x111FF))),
    ("Thai", "Thai", ((0xE00, 0xE7F),)),
    ("Khmr", "Khmer", ((0x1780, 0x17FF), (0x19E0, 0x19FF))),
    ("Mymr", "Myanmar", ((0x1000, 0x109F), (0xA9E0, 0xA9FF), (0xAA60, 0xAA7F))),
    ("Ethi", "Ethiopic", ((0x1200, 0x139F), (0x2D80, 0x2DDF), (0xAB00, 0xAB2F))),
)  # fmt: skip


def _noto_file(name: str) -> str:
    return f"NotoSans{name}-Regular.ttf"


FALLBACKS = (DEFAULT, *(_noto_file(name) for _, name, _ in _NOTO), LAST_RESORT)


def bundled_path(name: str) -> Path:
    return Path(__file__).parent / "fonts" / name


def bundled_for(cluster: str, script: str = "") -> tuple[str, ...]:
    """The files worth trying for a character or a cluster, best first. None of them is opened.

    A script's own face comes before the default one. DejaVu Sans lacks letters of Urdu and Pashto,
    and a word does not join across two fonts. Given the run's `script`, punctuation that scripts
    share, such as the danda, comes from that script's face.
    """
    files = [
        _noto_file(name)
        for _, name, blocks in _NOTO
        if any(first <= ord(char) <= last for first, last in blocks for char in cluster)
    ]
    if files:
        files[:0] = [_noto_file(name) for tag, name, _ in _NOTO if tag == script]
    return (*dict.fromkeys(files), DEFAULT, LAST_RESORT)
