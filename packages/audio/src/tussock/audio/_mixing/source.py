"""Sources: what a voice reads its frames from."""

import math
from typing import Protocol


class Source(Protocol):
    """A sound at the mixer's rate, with its loop unrolled and silence beyond both ends."""

    length: float
    """Its length in frames, which is infinite for a loop, and for a stream until its end."""

    def read(self, first: int, count: int, pieces: list[memoryview]) -> bool:
        """Appends views that add up to `count` frames, or none if they are not decoded yet.

        Once a read has begun at a frame, no later one begins much before it.
        """
        ...

    def close(self) -> None: ...


def silence(count: int) -> memoryview:
    return memoryview(bytes(8 * count))


class SampleSource:
    """The source of a Sample. It has no state, so voices share it."""

    def __init__(self, frames: memoryview, loop_start: int | None = None) -> None:
        self._frames = frames
        self._end = len(frames)
        self._loop_start = loop_start
        self.length = len(frames) if loop_start is None else math.inf

    def read(self, first: int, count: int, pieces: list[memoryview]) -> bool:
        while count:
            if first < 0:
                taken = min(count, -first)
                pieces.append(silence(taken))
            else:
                if first >= self._end:
                    if (start := self._loop_start) is None:
                        pieces.append(silence(count))
                        break
                    first = start + (first - start) % (self._end - start)
                piece = self._frames[first : first + count]
                pieces.append(piece)
                taken = len(piece)
            first += taken
            count -= taken
        return True

    def close(self) -> None:
        """Does nothing, as it holds no file."""
