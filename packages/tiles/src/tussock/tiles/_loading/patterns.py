"""Matches the patterns of a world against the maps in its folder, within limits."""

import math
import re
import time
from collections.abc import Iterator
from typing import Any

from tussock.data.backend import nfc
from tussock.values import Vec2

from . import limits
from .element import Element, short_repr, to_integer

_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
_FREE_SPACING = re.compile(r"\(\?[\w^-]*x")
_COUNT = re.compile(r"\{(\d+)")


def matched_maps(patterns: list[Element]) -> Iterator[tuple[Element, str, Vec2]]:
    """Yields a pattern, the name of a map that it matches and that map's position."""
    if not patterns:
        return
    if len(patterns) > limits.MAX_PATTERNS:
        raise patterns[-1].error(
            f"There are more than the limit of {limits.MAX_PATTERNS} patterns."
        )
    # A pattern with no suffix also matches a map's picture and its backups.
    names = sorted((each.name for each in patterns[0].source.path.parent.iterdir()), key=nfc)
    names = [n for n in names if n.lower().endswith(_MAP_SUFFIXES) and not n.startswith("._")]
    seconds = limits.MAX_PATTERN_SECONDS
    for pattern in patterns:
        expression, start = _compiled(pattern), time.process_time()
        try:
            found = [
                expression.search(nfc(n), timeout=max(start + seconds - time.process_time(), 1e-6))
                for n in names
            ]
        except (TimeoutError, MemoryError):
            raise pattern.error(
                f"The regexp takes more than the limit of {limits.MAX_PATTERN_SECONDS} seconds to "
                "match the folder's files. Simplify it."
            ) from None
        seconds -= time.process_time() - start
        across, down = pattern.integer("multiplierX", 1), pattern.integer("multiplierY", 1)
        if not (across and down):
            raise pattern.error("A pattern's multiplierX and multiplierY cannot be 0.")
        offset = pattern.vector("offsetX", "offsetY")
        for name, match in zip(names, found, strict=True):
            if match:
                x, y = map(to_integer, match.groups())
                if x is None or y is None or max(abs(x), abs(y)) > limits.MAX_COORDINATE:
                    raise pattern.error(
                        f"The regexp finds {short_repr(match.groups())} in {name!r}. "
                        "Its groups must find two whole numbers."
                    )
                yield pattern, name, offset + Vec2(x * across, y * down)


def _compiled(pattern: Element) -> Any:
    # Unlike `re`, it can be given a timeout. Few games have patterns, so it is imported late.
    import regex

    text = nfc(pattern.string("regexp"))
    # Compiling has no timeout, and it copies whatever must repeat.
    if (
        len(text) > limits.MAX_PATTERN_LENGTH
        or _FREE_SPACING.search(text)
        or math.prod(int(n) + 1 for n in _COUNT.findall(text)) << text.count("+")
        > limits.MAX_PATTERN_COPIES
    ):
        raise pattern.error(f"The regexp {short_repr(text)} is too complex. Simplify it.")
    try:
        expression = regex.compile(text)
    # It reports some faults of syntax with other types than its own.
    except Exception as error:
        raise pattern.error(f"The regexp {short_repr(text)} is not valid: {error}.") from None
    if expression.groups != 2:
        raise pattern.error(
            f"The regexp {short_repr(text)} must have two groups in brackets, for x and y, "
            f"but it has {expression.groups}."
        )
    return expression
