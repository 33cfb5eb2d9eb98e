"""Overflow: a text that a player cannot read in full."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from tussock.scenegraph import Player
from tussock.values import Rect

if TYPE_CHECKING:
    from tussock.ui import Widget

OverflowKind: TypeAlias = Literal[
    "truncated", "clipped", "off its region", "outside its widget", "too small"
]

_TOLERANCE_PIXELS = 1.5
"""Layout rounds to whole pixels, and a line's box is a little larger than its ink."""


@dataclass(frozen=True, slots=True)
class Overflow:
    """One text that cannot be read in full."""

    text: str
    kind: OverflowKind
    widget: Widget | None
    """The widget that paints the text, or None if the game draws it by hand."""
    player: Player | None
    """The player who sees the text, or None if everyone does."""
    locale: str

    def __repr__(self) -> str:
        where = "drawn by hand" if self.widget is None else f"in {self.widget!r}"
        whose = f"player {self.player.index}" if self.player else "everyone"
        return f"{self.text!r} is {self.kind} ({where}, for {whose}, in {self.locale})"


def encloses(outer: Rect, inner: Rect) -> bool:
    room = outer.grown(_TOLERANCE_PIXELS)
    across = room.x <= inner.x and inner.right <= room.right
    return across and room.y <= inner.y and inner.bottom <= room.bottom
