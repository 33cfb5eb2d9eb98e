"""Characters that stand for a shaped glyph, for grids and terminals, which cannot shape."""

import re
import unicodedata
from functools import cache

_FORMS = ("<isolated>", "<final>", "<initial>", "<medial>")
_ARABIC = re.compile("[\u0620-\u06d3]")
_JOINERS = "\u0640", "\u200d"
"""The tatweel and the zero-width joiner, which join on both sides and keep their own shape."""
_LAM = "\u0644"
_PAIRS = "()<>[]{}«»\u2039\u203a≤≥⟨⟩〈〉《》「」『』【】\uff08\uff09"


@cache
def _forms() -> dict[str, dict[int, str]]:
    """For each letter, and lam with each alef, its forms by their place in _FORMS."""
    forms: dict[str, dict[int, str]] = {}
    for code in (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD)):
        tag, *parts = unicodedata.decomposition(chr(code)).split() or [""]
        if tag in _FORMS and (len(parts) == 1 or code >= 0xFEF5):
            letters = "".join([chr(int(part, 16)) for part in parts])
            forms.setdefault(letters, {})[_FORMS.index(tag)] = chr(code)
    return forms


def join_arabic(text: str) -> str:
    """Returns the text with Arabic letters as presentation forms. Joining skips marks."""
    if text.isascii() or not _ARABIC.search(text):
        return text
    forms = _forms()
    units, marks = [""], [list[str]()]
    for character in text:
        if units[-1] == _LAM and _LAM + character in forms:
            units[-1] += character
        elif unicodedata.category(character) == "Mn":
            marks[-1].append(character)
        else:
            units.append(character)
            marks.append([])
    shapes = [forms.get(unit, {}) for unit in units]
    backward = [1 in each or unit in _JOINERS for unit, each in zip(units, shapes, strict=True)]
    onward = [2 in each or unit in _JOINERS for unit, each in zip(units, shapes, strict=True)]
    links = [False, *(a and b for a, b in zip(onward, backward[1:], strict=False)), False]
    letters = [shapes[i].get(links[i] + 2 * links[i + 1], unit) for i, unit in enumerate(units)]
    return "".join([letter + "".join(own) for letter, own in zip(letters, marks, strict=True)])


def mirror(character: str) -> str:
    """Returns the mirrored form of a bracket or the like, for right-to-left text."""
    place = _PAIRS.find(character)
    return character if place < 0 else _PAIRS[place ^ 1]
