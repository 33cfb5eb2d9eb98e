"""The pseudo-locale: shows what is not translatable, and what will not fit once translated."""

import math
import re

# Placeholders, tags in either kind of bracket, entities and printf fields.
_KEPT = re.compile(
    r"(\{\{|\}\}|\{[^{}]*\}|</?(?:[^\W\d]|#)[^<>]*>|\[/?[A-Za-z#][^\[\]]*\]|&#?\w+;"
    r"|%(?:\(\w+\)|\d+\$)?[-+#0-9.]*[A-Za-z%])"
)
# All are in Latin-1 or Latin Extended-A, which most fonts have.
_ACCENTS = str.maketrans(
    "ACDEGHIJKLNORSTUWYZacdeghijklnorstuwyz", "ÅÇĎÉĜĤÎĴĶĹÑÖŘŠŤÜŴÝŽåçďéĝĥîĵķĺñöřšťüŵýž"
)
_VOWEL = re.compile("[aeiouAEIOU]")
# German and Russian run about a third longer than English.
_GROWTH = 1.35


def pseudo_translate(text: str) -> str:
    """Returns text accented and lengthened: `«Šťååřť»` for `Start`.

    The marks at the ends show where text was cut or joined.
    """
    parts = _KEPT.split(text)
    wanted = math.ceil(_GROWTH * sum(map(len, parts[::2])))
    # Longer words, unlike padding at the end, wrap as a translation does.
    parts[::2] = [_VOWEL.sub(r"\g<0>\g<0>", part).translate(_ACCENTS) for part in parts[::2]]
    padding = "~" * (wanted - 2 - sum(map(len, parts[::2])))
    return f"«{''.join(parts)}{padding}»"
