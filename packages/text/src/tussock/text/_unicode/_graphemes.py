"""Extended grapheme clusters (UAX #29): what a reader takes for one character."""

import re
from functools import cache

from ._tables import rows, translation

_CLUSTER = """(?x)
    rn | [rnc]                          # GB3 to GB5
  | p*                                  # GB9b
    (?: L*+ (?:[Vv]V*|t) T* | L+ | T+   # GB6 to GB8: a Hangul syllable
      | RR                              # GB12, GB13: a flag
      | E (?:[xkN]*+ jE)*               # GB11: joined emoji
      | C (?:[xj]*+ k [xjk]*+ C)*       # GB9c: an Indic conjunct
      | [^rnc]
    )
    [xjkNs]*                            # GB9, GB9a
"""


@cache
def _table() -> str:
    letters = {
        "Other": "o", "CR": "r", "LF": "n", "Control": "c", "Prepend": "p",
        "Extend": "x", "ZWJ": "j", "ZWNJ": "N", "SpacingMark": "s",
        "L": "L", "V": "V", "T": "T", "LV": "v", "LVT": "t",
        "Regional_Indicator": "R", "Pictographic": "E", "Consonant": "C", "Virama": "k",
    }  # fmt: skip
    return translation(rows("graphemes"), letters)


def grapheme_starts(text: str) -> list[int]:
    """Returns the index at which each grapheme cluster starts, which is where a caret may stand.

    A letter with its accents is one cluster, as is a flag, a joined emoji or an Indic conjunct.
    """
    if text.isascii() and "\r\n" not in text:
        return list(range(len(text)))
    classes = text.translate(_table())
    if not classes.strip("ovtEC"):
        return list(range(len(text)))
    return [cluster.start() for cluster in re.finditer(_CLUSTER, classes)]
