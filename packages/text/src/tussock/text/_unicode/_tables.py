"""Character properties, read from `ucd/` on first use.

Python's `unicodedata` lacks most of them, and its version follows the interpreter's. With these
tables, text breaks and reorders alike on every Python.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files


def rows(name: str) -> list[tuple[int, str]]:
    """A table's lines: a code point, and the value that holds from there to the next line's."""
    text = files("tussock.text").joinpath(f"ucd/{name}.txt").read_text(encoding="utf-8")
    fields = text.partition("\n")[2].split()
    return [(int(point, 16), value) for point, value in zip(fields[::2], fields[1::2], strict=True)]


def translation(ranges: list[tuple[int, str]], letters: Mapping[str, str]) -> str:
    """A table for `str.translate`, which turns each character into the letter for its class.

    The rules are then patterns over a string of classes, and run at the speed of `re`.
    """
    stops = [start for start, _ in ranges[1:]] + [0x110000]
    return "".join(
        letters[value] * (stop - start) for (start, value), stop in zip(ranges, stops, strict=True)
    )


@cache
def brackets() -> tuple[Mapping[str, str], Mapping[str, str]]:
    """The opening brackets and the closing ones. Those of a pair map to the same value."""
    opening = {chr(point): chr(int(other, 16)) for point, other in rows("brackets")}
    closing = {bracket: bracket for bracket in opening.values()}
    # The two kinds of angle bracket are canonically equivalent, so either closes the other.
    opening["\u2329"] = closing["\u232a"] = "\u3009"
    return opening, closing
