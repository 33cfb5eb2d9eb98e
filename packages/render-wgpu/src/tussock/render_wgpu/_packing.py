"""Allocates and frees rectangles on the square pages of an atlas."""

from bisect import bisect
from typing import NamedTuple


class _FreeList:
    """The free spans of a length, in order. Neighbouring ones are always merged."""

    def __init__(self, length: int) -> None:
        self.free = [(0, length)]

    def take(self, length: int) -> int | None:
        for i, (start, stop) in enumerate(self.free):
            if stop - start >= length:
                self.free[i : i + 1] = [(start + length, stop)] if stop - start > length else []
                return start
        return None

    def give(self, start: int, length: int) -> None:
        free, stop = self.free, start + length
        first = last = bisect(free, (start, stop))
        if first and free[first - 1][1] == start:
            first -= 1
            start = free[first][0]
        if last < len(free) and free[last][0] == stop:
            stop = free[last][1]
            last += 1
        free[first:last] = [(start, stop)]


class Region(NamedTuple):
    """A rectangle on a page. It is as high as its shelf, which may be more than was asked for."""

    page: int
    x: int
    y: int
    width: int
    height: int


class Packer:
    """Puts rectangles of similar height side by side on shelves. An empty shelf is freed."""

    def __init__(self, side: int, pages: int) -> None:
        self._side = side
        self._pages: list[_FreeList] = []
        self._shelves: dict[int, dict[tuple[int, int], _FreeList]] = {}
        self.area = 0
        self.add_pages(pages)

    def add_pages(self, count: int) -> None:
        self._pages += [_FreeList(self._side) for _ in range(count)]

    def take(self, width: int, height: int) -> Region | None:
        """Allocates on a shelf of this height, a new shelf or a higher one, or returns None."""
        # Four shelf heights to each doubling waste under a fifth of any but the lowest shelves.
        step = max(1 << height.bit_length() >> 3, 4)
        height = -(-height // step) * step
        if region := self._take_from_shelves(width, height):
            return region
        for page, line in enumerate(self._pages):
            if (y := line.take(height)) is not None:
                self._shelves[height][page, y] = _FreeList(self._side)
                return self._take_from_shelves(width, height)
        for higher in sorted(self._shelves):
            if higher > height and (region := self._take_from_shelves(width, higher)):
                return region
        return None

    def give(self, region: Region) -> None:
        page, x, y, width, height = region
        self.area -= width * height
        shelf = self._shelves[height][page, y]
        shelf.give(x, width)
        if shelf.free == [(0, self._side)]:
            del self._shelves[height][page, y]
            self._pages[page].give(y, height)

    def _take_from_shelves(self, width: int, height: int) -> Region | None:
        for (page, y), shelf in self._shelves.setdefault(height, {}).items():
            if (x := shelf.take(width)) is not None:
                self.area += width * height
                return Region(page, x, y, width, height)
        return None
