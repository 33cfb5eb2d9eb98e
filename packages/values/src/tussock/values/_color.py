"""The Color type."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from operator import index
from typing import Any, ClassVar, NamedTuple, NoReturn, Self, TypeAlias

from tussock.data import UnknownNameError

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")

# The sixteen basic CSS colours, and two that games keep asking for.
_NAMED = {
    "black": 0x000000FF,
    "silver": 0xC0C0C0FF,
    "gray": 0x808080FF,
    "white": 0xFFFFFFFF,
    "maroon": 0x800000FF,
    "red": 0xFF0000FF,
    "purple": 0x800080FF,
    "magenta": 0xFF00FFFF,
    "green": 0x008000FF,
    "lime": 0x00FF00FF,
    "olive": 0x808000FF,
    "yellow": 0xFFFF00FF,
    "navy": 0x000080FF,
    "blue": 0x0000FFFF,
    "teal": 0x008080FF,
    "cyan": 0x00FFFFFF,
    "orange": 0xFFA500FF,
    "transparent": 0x00000000,
}


class _Channels(NamedTuple):
    r: int
    g: int
    b: int
    a: int


class Color(_Channels):
    """An sRGB colour with straight alpha: a tuple of four whole numbers from 0 to 255."""

    rgba: bytes
    """The four channels as bytes, which a draw call packs much faster than four numbers."""

    BLACK: ClassVar[Color]
    SILVER: ClassVar[Color]
    GRAY: ClassVar[Color]
    WHITE: ClassVar[Color]
    MAROON: ClassVar[Color]
    RED: ClassVar[Color]
    PURPLE: ClassVar[Color]
    MAGENTA: ClassVar[Color]
    GREEN: ClassVar[Color]
    LIME: ClassVar[Color]
    OLIVE: ClassVar[Color]
    YELLOW: ClassVar[Color]
    NAVY: ClassVar[Color]
    BLUE: ClassVar[Color]
    TEAL: ClassVar[Color]
    CYAN: ClassVar[Color]
    ORANGE: ClassVar[Color]
    TRANSPARENT: ClassVar[Color]

    def __new__(cls, r: int, g: int, b: int, a: int = 255) -> Self:
        try:
            rgba = bytes((r, g, b, a))
        except (TypeError, ValueError) as error:
            raise type(error)(
                f"A colour's channels are whole numbers from 0 to 255, not {(r, g, b, a)}."
            ) from None
        color: Self = _shared_color(rgba) if cls is Color else _new_color(rgba, cls)
        return color

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Color cannot change. Make another, with with_alpha or Color(...).")

    @classmethod
    def _make(cls, iterable: Iterable[int]) -> Self:  # type: ignore[override]
        """`_replace` calls this, and would otherwise skip the checks."""
        return cls(*iterable)

    @classmethod
    def __stored_as__(cls, *notes: object) -> tuple[object, ...]:
        """Stores a Color as text. A subclass is stored as the named tuple that it is."""
        expected = 'a colour such as "#7ad07a"'
        return (str, cls.parse, lambda color: color.hex, expected) if cls is Color else ()

    @staticmethod
    def of(color: AnyColor) -> Color:
        """Returns a Color as it is, or makes one from a tuple of 3 or 4 numbers from 0 to 255."""
        if isinstance(color, Color):
            return color
        try:
            return Color(*color)
        except (TypeError, ValueError):
            raise TypeError(
                "This takes a Color, such as Color.parse('#7ad07a'), or a tuple of whole numbers "
                f"from 0 to 255, such as (122, 208, 122), not {color!r:.60}."
            ) from None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads a colour from `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa` or a name such as `teal`."""
        spelling = text.strip().lower()
        if spelling in _NAMED:
            return cls.from_packed(_NAMED[spelling])
        if not spelling.startswith("#"):
            raise UnknownNameError("colour", text, ["#rrggbb", *_NAMED])
        if not _HEX.fullmatch(spelling):
            raise ValueError(f"{text!r} is not a colour: write #rgb, #rgba, #rrggbb or #rrggbbaa.")
        digits = spelling[1:]
        if len(digits) <= 4:
            digits = "".join(digit * 2 for digit in digits)
        return cls(*bytes.fromhex(digits))

    @classmethod
    def from_packed(cls, rgba: int) -> Self:
        """Makes a colour from the number `0xRRGGBBAA`."""
        if not 0 <= rgba <= 0xFFFFFFFF:
            raise ValueError(f"A packed colour is 0xRRGGBBAA, not {rgba:#x}.")
        return cls(*index(rgba).to_bytes(4))

    @property
    def packed(self) -> int:
        """The colour as the number `0xRRGGBBAA`."""
        return int.from_bytes(self)

    @property
    def hex(self) -> str:
        """The colour as the text `#rrggbb`, or `#rrggbbaa` if it is not opaque."""
        return "#" + bytes(self[:3] if self.a == 255 else self).hex()

    @property
    def luma(self) -> int:
        """The colour's perceived brightness, from 0 to 255. Alpha does not count."""
        return (77 * self.r + 150 * self.g + 29 * self.b + 128) >> 8

    def with_alpha(self, a: int) -> Color:
        """Returns the same colour with another alpha, from 0 to 255."""
        return Color(self.r, self.g, self.b, a)

    def tinted(self, tint: AnyColor) -> Color:
        """Returns the colour multiplied by `tint`, channel by channel. White changes nothing."""
        return Color(*((a * b + 127) // 255 for a, b in zip(self, Color.of(tint), strict=True)))

    def lerp(self, other: AnyColor, amount: float) -> Color:
        """Returns the colour `amount` of the way to `other`. The amount is clamped to 0..1."""
        part = 0.0 if amount < 0.0 else 1.0 if amount > 1.0 else amount
        (r, g, b, a), (to_r, to_g, to_b, to_a) = self, Color.of(other)
        return Color(
            int(r + (to_r - r) * part + 0.5),
            int(g + (to_g - g) * part + 0.5),
            int(b + (to_b - b) * part + 0.5),
            int(a + (to_a - a) * part + 0.5),
        )


def _new_color(rgba: bytes, cls: Any = Color) -> Any:
    color = tuple.__new__(cls, rgba)
    color.__dict__["rgba"] = rgba
    return color


# A game makes the same few colours in every tick, and finding one is quicker than making it.
_shared_color = lru_cache(maxsize=1024)(_new_color)

AnyColor: TypeAlias = Color | tuple[int, int, int] | tuple[int, int, int, int]
"""A Color, or a plain (r, g, b) or (r, g, b, a) with each channel from 0 to 255."""

for _name, _packed in _NAMED.items():
    setattr(Color, _name.upper(), Color.from_packed(_packed))
