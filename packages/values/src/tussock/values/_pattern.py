"""Patterns: what stands in for a colour on a screen that has only black and white."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from types import MappingProxyType

from tussock.data import UnknownNameError

_NAMED = MappingProxyType(
    {
        "black": "#",
        "white": ".",
        "checker": "#. .#",
        "dots": ".### #### ##.# ####",
        "specks": "#... .... ..#. ....",
        "stripes": ". #",
        "bars": ".#",
        "diagonal": "###. ##.# #.## .###",
        "grid": ".... .### .### .###",
        "bricks": "........ .####### .####### .####### ........ ####.### ####.### ####.###",
    }
)


@dataclass(frozen=True, slots=True)
class Pattern:
    """A black and white tile of 8x8 pixels, which stands for a colour on a one-bit screen."""

    bits: int
    """The pixels as one number. Bit `y * 8 + x` is set where the pattern is white."""

    @classmethod
    def parse(cls, value: str | Sequence[str]) -> Pattern:
        """Reads a pattern from a name such as `checker`, or rows of `#` (black) and `.` (white)."""
        if isinstance(value, str):
            if (name := value.strip().lower()) not in _NAMED:
                raise UnknownNameError("pattern", value, _NAMED)
            value = _NAMED[name].split()
        if not (
            isinstance(value, list | tuple)
            and len(value) in (1, 2, 4, 8)
            and all(isinstance(row, str) and not row.strip("#.") for row in value)
            and {len(row) for row in value} in ({1}, {2}, {4}, {8})
        ):
            raise ValueError(
                'A pattern is a name such as "checker", or rows of "#" for black and "." for '
                'white, such as ["#.", ".#"]. It is 1, 2, 4 or 8 wide, and as many high.'
            )
        high, wide = len(value), len(value[0])
        return cls(sum(1 << n for n in range(64) if value[n // 8 % high][n % wide] == "."))

    @property
    def brightness(self) -> float:
        """The share of the pattern that is white, from 0 to 1."""
        return self.bits.bit_count() / 64
