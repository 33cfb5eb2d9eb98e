"""Targets: the displays that a game is made for."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from tussock.draw import MAX_TEXTURE_SIZE
from tussock.values import UnknownNameError


@dataclass(frozen=True)
class Target:
    """A display of `size` pixels, on which text under `min_text` pixels a line cannot be read.

    `depth` is 24 for full colour, or 1 for black and white. One with `cells` is a terminal of
    that many columns and rows.
    """

    size: tuple[int, int]
    min_text: float = 12
    depth: int = 24
    cells: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        for name, pair in (("size", self.size), ("cells", self.cells or (1, 1))):
            if len(pair) != 2 or not all(
                type(n) is int and 0 < n <= MAX_TEXTURE_SIZE for n in pair
            ):
                raise ValueError(
                    f"{name} is two whole numbers from 1 to {MAX_TEXTURE_SIZE}, not {pair}."
                )
        if self.depth not in (1, 24):
            raise ValueError(f"depth is 24 for colour or 1 for black and white, not {self.depth}.")
        if not 0 <= self.min_text < math.inf:
            raise ValueError(f"min_text is a number of pixels from 0 up, not {self.min_text}.")


def built_in_targets() -> dict[str, Target]:
    return {
        "desktop": Target((1280, 720), min_text=12),
        "handheld": Target((1280, 800), min_text=16),
        "one-bit": Target((400, 240), min_text=14, depth=1),
        "terminal": Target((640, 384), min_text=0, cells=(80, 24)),
    }


def find_target(target: Target | str, known: Mapping[str, Target]) -> Target:
    if not (isinstance(target, Target) or target in known):
        raise UnknownNameError("target", target, known)
    return target if isinstance(target, Target) else known[target]
