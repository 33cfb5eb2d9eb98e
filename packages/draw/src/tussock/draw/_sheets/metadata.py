"""What artists attach to a sheet and its frames: slices and user data."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from tussock.values import Color, Rect, Vec2

EMPTY: Mapping[Any, Any] = MappingProxyType({})


class UserData(NamedTuple):
    """The text, colour and properties that an artist has given a part of a sprite."""

    text: str = ""
    """The text, or "" if there is none."""
    color: Color | None = None
    """The colour that marks it in the editor."""
    properties: Mapping[str, Any] = EMPTY
    """Values by name: bools, numbers, text, Vec2s, Rects, and tuples and mappings of those."""


class Slice(NamedTuple):
    """A named rectangle of one frame, such as a hit box."""

    rect: Rect
    """Its bounds, in pixels from the frame's top left corner."""
    pivot: Vec2 | None = None
    """Its pivot, in pixels from its own top left corner."""
    center: Rect | None = None
    """The part that stretches if it is a nine-patch, in pixels from its own top left corner."""
    user_data: UserData = UserData()
    """What the artist has attached to it."""


class FrameInfo(NamedTuple):
    """What a sheet's file says about one frame, besides its pixels."""

    name: str = ""
    """Its name in an atlas or export. In an Aseprite file or a GIF, it is the frame's number."""
    duration: float = 0.1
    """The seconds that the file gives it, or 0.1."""
    slices: Mapping[str, Slice] = EMPTY
    """The slices that it has, by name."""
    cel_data: Mapping[str, UserData] = EMPTY
    """The user data of those of its cels that have any, by the layer's name."""
