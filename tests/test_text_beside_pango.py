"""Pango draws the same strings in the same fonts, and the two pictures must match."""

import os
import shutil
import subprocess
from contextlib import closing
from importlib.resources import files
from types import SimpleNamespace

import numpy as np
import PIL.Image
import PIL.ImageFilter
import pytest

from tussock.draw import Canvas
from tussock.render_soft import SoftRenderer
from tussock.text import FontStack

FONTS = files("tussock.text") / "fonts"
EM, MARGIN = 40, 30
ARABIC, HINDI = "Noto Sans Arabic", "Noto Sans Devanagari"
FILES = {
    ARABIC: "NotoSansArabic-Regular.ttf",
    HINDI: "NotoSansDevanagari-Regular.ttf",
    "DejaVu Sans": "DejaVuSans.ttf",
}
CASES = {
    "arabic": ("ar", ARABIC, "السلام عليكم، مرحبا بكم في اللعبة"),
    "arabic with vowels": ("ar", ARABIC, "بِسْمِ اللَّهِ الرَّحْمَٰنِ"),
    "arabic with a number and a key": ("ar", ARABIC, "اضغط UP لتجمع 12 عملة (بسرعة)"),
    "persian": ("fa", ARABIC, "می\u200cخواهم ۱۲۳ سکه"),
    "hebrew": ("he", "DejaVu Sans", "שלום עולם! יש לך 12 מטבעות (Level 3)."),
    "hebrew with points": ("he", "DejaVu Sans", "בְּרֵאשִׁית בָּרָא"),
    "devanagari": ("hi", HINDI, "नमस्ते दुनिया, आपके पास सिक्के हैं।"),
    "devanagari conjuncts": ("hi", HINDI, "क्षत्रिय श्री द्वार्थ कृष्ण हिन्दी र्कि"),
}


def cropped(coverage):
    return coverage.crop(coverage.point(lambda value: value > 96).getbbox())


def ours(locale, family, text):
    font = FontStack(FONTS / FILES[family])
    language = SimpleNamespace(locale=locale, direction="ltr" if locale == "hi" else "rtl")
    canvas = Canvas(1000, 120, font=font, language=language)
    canvas.text(text, MARGIN, MARGIN, size=font.size_for_em(EM))
    with closing(SoftRenderer()) as renderer:
        renderer.render(canvas.finish())
        return cropped(PIL.Image.fromarray(renderer.read_pixels()[..., 0]))


@pytest.fixture
def pango(tmp_path):
    if not shutil.which("pango-view"):
        pytest.skip("needs system package: pango1.0-tools")
    settings = tmp_path / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{FONTS}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )

    def pango(locale, family, text):
        (tmp_path / "text.txt").write_text(text, encoding="utf-8")
        options = "-q --pixels --hinting=none --hint-metrics=off --subpixel-positions"
        look = f"--antialias=gray --foreground=white --background=black --margin={MARGIN}"
        named = [f"--language={locale}", f"--font={family},DejaVu Sans {EM}"]
        subprocess.run(
            ["pango-view", *options.split(), *look.split(), *named, "-o", "out.png", "text.txt"],
            cwd=tmp_path,
            env={**os.environ, "FONTCONFIG_FILE": str(settings)},
            check=True,
            timeout=60,
        )
        with PIL.Image.open(tmp_path / "out.png") as picture:
            return cropped(picture.convert("L"))

    return pango


def stray_ink(first, second):
    """How many solid pixels of either picture are not within two pixels of the other's ink."""
    size = max(first.width, second.width), max(first.height, second.height)
    first, second = (each.crop((0, 0, *size)) for each in (first, second))
    spread = PIL.ImageFilter.MaxFilter(5)
    return sum(
        np.count_nonzero((np.array(one) > 200) & (np.array(other.filter(spread)) < 64))
        for one, other in ((first, second), (second, first))
    )


@pytest.mark.parametrize(("locale", "family", "text"), CASES.values(), ids=CASES)
def test_text_looks_as_it_does_in_pango(pango, locale, family, text):
    mine, theirs = ours(locale, family, text), pango(locale, family, text)
    assert mine.size == pytest.approx(theirs.size, abs=2)
    assert stray_ink(mine, theirs) == 0


@pytest.mark.parametrize(
    ("case", "right", "wrong"),
    [
        ("arabic with a number and a key", "12", "21"),
        ("arabic", "اللعبة", "اللعب\u200cة"),
        ("hebrew", "(Level 3)", ")Level 3("),
        ("devanagari conjuncts", "र्कि", "कि"),
    ],
)
def test_the_comparison_notices_one_small_mistake(pango, case, right, wrong):
    locale, family, text = CASES[case]
    assert (
        stray_ink(ours(locale, family, text.replace(right, wrong)), pango(locale, family, text)) > 3
    )
