"""Anchors: where a widget goes in the room that it is given."""

from functools import cache
from typing import Literal, TypeAlias

from tussock.values import UnknownNameError

Side: TypeAlias = Literal["start", "center", "end", "fill"]

_ACROSS = ("start", "end", "left", "right")
_DOWN: dict[str, Side] = {"top": "start", "bottom": "end"}


@cache
def read_anchor(anchor: str, rtl: bool = False) -> tuple[Side, Side]:
    """Returns the sides across and down that an anchor such as `top-end` names.

    An axis that is not named is centred.

    `fill` stretches along whichever axes are not named. `start` and `end` follow the language, and
    `left` and `right` do not.
    """
    words = anchor.split("-")
    rest: Side = "fill" if "fill" in words else "center"
    across = down = rest
    for word in words:
        if word in _ACROSS:
            first = word == "start" or word == ("right" if rtl else "left")
            across = "start" if first else "end"
        elif word in _DOWN:
            down = _DOWN[word]
        elif word not in ("fill", "center"):
            raise UnknownNameError("anchor word", word, [*_ACROSS, *_DOWN, "center", "fill"])
    return across, down


def check_anchor(anchor: str | None) -> None:
    if anchor is not None:
        read_anchor(anchor)


def offset(side: Side, spare: float) -> float:
    """Returns how far to move within `spare` room, in whole pixels. With none it is 0."""
    return 0 if side == "start" or spare <= 0 else spare if side == "end" else spare // 2
