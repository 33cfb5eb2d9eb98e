"""Finds a list's nearest enabled row, with a bound on the work for one key press."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

MAX_SEARCHED_ROWS = 100_000


class RowSearch:
    """A search that pauses after `MAX_SEARCHED_ROWS`, and goes on when it is asked again."""

    def __init__(self) -> None:
        self._request: tuple[int, int, int] | None = None
        self._rows: Iterator[int] = iter(())

    @property
    def is_paused(self) -> bool:
        """Whether the last search stopped with no row found, and some not yet tried."""
        return self._request is not None

    def nearest(
        self, is_enabled: Callable[[int], bool], count: int, start: int, direction: int
    ) -> int | None:
        """Returns the first enabled row from `start` in this direction, or else in the other."""
        request = count, (start := min(max(start, 0), count - 1)), direction
        if request != self._request:
            steps = (direction, -direction) if count else ()
            self._rows = chain(*[range(start, count if each > 0 else -1, each) for each in steps])
        self._request = request
        return self.resume(is_enabled)

    def resume(self, is_enabled: Callable[[int], bool]) -> int | None:
        """Goes on with a paused search. Returns None if it ends, or pauses again, with no row."""
        found = next(filter(is_enabled, islice(self._rows, MAX_SEARCHED_ROWS)), None)
        if found is None and (following := next(self._rows, None)) is not None:
            if not is_enabled(following):
                return None
            found = following
        self._request, self._rows = None, iter(())
        return found
