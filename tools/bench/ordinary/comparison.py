"""The description of one case."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

Frame = Callable[[], object]
"""The work that is timed."""

Side = Callable[[int], Frame]
"""Builds one engine's part of a case at a size. A peer is imported only when its side is built."""

MANY = 1000, 10_000
FEW = 200, 2000


class Comparison(NamedTuple):
    """The same work in Tussock and in each peer. It has no peers where none would be fair."""

    name: str
    sizes: tuple[int, ...]
    """The usual size and then the large one, or one size that counts as both."""
    ours: Side
    peers: Mapping[str, Side]
    goal: float = 5
    """The most that Tussock's time over the fastest peer's may be, at the large size."""


def warmed(side: Side, frames: int) -> Side:
    """Returns a side that has run some frames before it is timed."""

    def build(size: int) -> Frame:
        frame = side(size)
        for _ in range(frames):
            frame()
        return frame

    return build
