"""The mark that makes a map's text translatable: `_(Text)`, or with a context `_[door](Open)`."""

import re

from tussock.i18n import _, pgettext
from tussock.values import AnyText

# No catalog can hold a NUL, a lone surrogate or the character that ends a context.
_MARK = re.compile(r"\s*_(?:\[([^\]\0\4\ud800-\udfff]+)\])?\(([^\0\4\ud800-\udfff]+)\)\s*")


def read_mark(value: str) -> tuple[str | None, str] | None:
    """Returns the context and the message, if the whole of `value` is marked."""
    match = _MARK.fullmatch(value)
    return (match[1], match[2]) if match else None


def map_text(value: str) -> AnyText:
    """Returns a map's string as translatable text if it is marked `_(so)`, or else unchanged."""
    if (mark := read_mark(value)) is None:
        return value
    context, message = mark
    return _(message) if context is None else pgettext(context, message)
