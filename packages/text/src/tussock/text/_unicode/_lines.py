"""Where a line may break (UAX #14, as of Unicode 15.0, with its tailoring for numbers)."""

import re
from functools import cache

from ._tables import rows, translation

# OW is an opening bracket of East Asian width, which rule LB30 sets apart from OP.
_LETTERS = {
    "BK": "K", "NL": "K", "CR": "r", "LF": "n", "SP": " ", "ZW": "z", "ZWJ": "j", "CM": "m",
    "WJ": "w", "GL": "g", "BA": "b", "BB": "B", "B2": "2", "HY": "h", "CB": "c",
    "OP": "(", "OW": "<", "CP": ")", "CL": ">", "QU": "q", "EX": "!", "IN": "_", "NS": "s",
    "IS": ",", "SY": "/", "NU": "1", "PO": "%", "PR": "$",
    "AL": "a", "HL": "H", "ID": "i", "EB": "e", "EM": "M", "RI": "R",
    "JL": "L", "JV": "V", "JT": "T", "H2": "v", "H3": "t",
}  # fmt: skip

# The classes before and after a place where no line breaks, when no space is between them.
_JOINED = (
    ("aH", "aH1$%("), ("1", "aH$%("), ("$%,)", "aH"), ("$%)", "1"),  # LB23, 24, 28 to 30
    ("$", "ieMLVTvt"), ("ieMLVTvt", "%"),  # LB23a, LB27
    ("L", "LVvt"), ("Vv", "VT"), ("Tt", "T"),  # LB26
    ("h", "1"), ("/", "H"), ("e", "M"),  # LB25, LB21b, LB30b
)  # fmt: skip

# Stretches that hold together because of more than two neighbours.
_PREFIX = "[$%][(<h]1"  # LB25
_NUMBER = "1[1/,]*[)>]?[$%]?"  # LB25
_FLAG = "RR"  # LB30a
_HEBREW_HYPHEN = "H[hb](?=[^ c])"  # LB21a

# Some spaces, then a run of letters, which holds together, or one other class. A space that follows
# the end of a line counts as such a class.
_UNIT = re.compile("((?<![Krn]) *|)(a+|.|$)")

# Thai, Lao, Myanmar and Khmer put no spaces between words.
MAX_WORD_LENGTH = 20
_UNSPACED = f"[\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3]{{{MAX_WORD_LENGTH + 1},}}"
_SYLLABLE_START = (
    "(?<![เ-ไເ-ໄ])[เ-ไເ-ໄ]"  # A vowel that is written before its consonant.
    "|(?<!\u1039)[\u1000-\u1021](?!\u1037?[\u1039\u103a])"  # Neither stacked nor final.
    "|(?<!\u17d2)[\u1780-\u17a2](?=[\u17b6-\u17c6])"  # Not subscript, and it carries a vowel.
)


@cache
def _table() -> str:
    return translation(rows("lines"), _LETTERS)


def line_breaks(text: str) -> list[int]:
    """Returns the indices before which a line may break, in order, without 0 and `len(text)`.

    Spaces stay on the line before the break. Japanese follows the strict rules, so no line starts
    with a small kana. Thai, Lao, Myanmar and Khmer break at spaces and zero-width spaces; there is
    no dictionary, so a stretch of over 20 characters without one may also break between syllables.
    """
    if text.isascii() and text.replace(" ", "").isalnum():
        return [word.start() + 1 for word in re.finditer(" [^ ]", text)]
    classes = text.translate(_table())
    if "m" in classes or "j" in classes:
        # LB9 and LB10: marks count as part of their base, or as a letter where they have none.
        starts = [unit.start() for unit in re.finditer("[Krn z]|.[mj]*", classes)]
        bases = "".join([classes[start] for start in starts]).replace("m", "a").replace("j", "a")
        places = [starts[place] for place in _breaks(bases)]
        breaks = [place for place in places if classes[place - 1] != "j"]  # LB8a
    else:
        breaks = _breaks(classes)
    syllables = [
        stretch.start() + syllable.start()
        for stretch in re.finditer(_UNSPACED, text)
        for syllable in re.finditer(_SYLLABLE_START, stretch[0])
        if syllable.start()
    ]
    return sorted({*breaks, *syllables}) if syllables else breaks


def _breaks(classes: str) -> list[int]:
    held: set[int] = set()
    for needed, pattern in (("1", _PREFIX), ("1", _NUMBER), ("R", _FLAG)):
        if needed in classes:
            for stretch in re.finditer(pattern, classes):
                held.update(range(stretch.start() + 1, stretch.end()))
    if "H" in classes:
        held.update(hyphen.end() for hyphen in re.finditer(_HEBREW_HYPHEN, classes))
    breaks = []
    before, index = "", 0
    for spaces, unit in _UNIT.findall(classes):
        index += len(spaces)
        if not unit:
            break
        after = unit[0]
        if index and _may_break(before, spaces != "" or before == " ", after) and index not in held:
            breaks.append(index)
        before, index = after, index + len(unit)
    return breaks


@cache
def _may_break(before: str, spaced: bool, after: str) -> bool:
    """The rules that two classes decide, with or without spaces between them."""
    before = before or " "
    if before in "Krn":  # LB4, LB5
        return before + after != "rn"
    if after in "Krnz":  # LB6, LB7
        return False
    if before == "z":  # LB8
        return True
    if after in "w)>!,/" or before in "(<":  # LB11, LB13, LB14
        return False
    if before + after in ("q(", "q<", ")s", ">s", "22"):  # LB15 to LB17
        return False
    if spaced:  # LB18
        return True
    if before in "wgq" or after == "q" or (after == "g" and before not in "bh"):  # LB11, 12, 19
        return False
    if "c" in (before, after):  # LB20
        return True
    if after in "bhs_" or before == "B":  # LB21, LB22
        return False
    return not any(before in left and after in right for left, right in _JOINED)
