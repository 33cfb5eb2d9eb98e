"""Divides a length between several children."""

import math
from collections.abc import Callable, Sequence


class Distributor:
    """Divides one axis of one container, and remembers whether that has ever run short."""

    _has_run_short = False

    def divide(
        self,
        room: float,
        wanted: Callable[[], Sequence[float]],
        least: Callable[[], Sequence[float]],
        grow: Sequence[float] = (),
        max_lengths: Sequence[float] = (),
        *,
        squeeze: bool = False,
        unit: int = 1,
    ) -> list[float]:
        """Returns what `distribute` does, in multiples of `unit`.

        It skips `wanted` when even the least will not fit.

        Asking would measure the whole subtree in one more room, at every level of nesting.
        """
        if not (self._has_run_short and sum(sizes := least()) >= room):
            sizes = wanted()
            self._has_run_short |= sum(sizes) > room
        if unit == 1:
            return distribute(room, sizes, least, grow, max_lengths, squeeze=squeeze)

        def units(lengths: Sequence[float]) -> list[float]:
            return [length / unit for length in lengths]

        counts = distribute(
            room / unit,
            units(sizes),
            lambda: units(least()),
            grow,
            units(max_lengths),
            squeeze=squeeze,
        )
        return [count * unit for count in counts]


def distribute(
    room: float,
    wanted: Sequence[float],
    least: Callable[[], Sequence[float]],
    grow: Sequence[float] = (),
    max_lengths: Sequence[float] = (),
    *,
    squeeze: bool = False,
) -> list[float]:
    """Returns whole lengths: what each wants, plus spare room by `grow` up to `max_lengths`.

    Short of room, each gives up the same part of what it can spare. With `squeeze`, all then go
    below their least if they must.
    """
    sizes, total = list(wanted), sum(wanted)
    if total > room:
        floors = [min(pair) for pair in zip(least(), wanted, strict=True)]
        floor = sum(floors)
        if floor >= room:
            sizes = (
                [size * max(room, 0) / floor for size in floors] if squeeze and floor else floors
            )
        else:
            kept = (room - floor) / (total - floor)
            sizes = [low + (size - low) * kept for low, size in zip(floors, wanted, strict=True)]
    elif room < math.inf:
        growing = [i for i, weight in enumerate(grow) if weight]
        while growing:
            unit = (room - sum(sizes)) / sum(grow[i] for i in growing)
            full = {
                i for i in growing if max_lengths and sizes[i] + unit * grow[i] > max_lengths[i]
            }
            for i in full or growing:
                sizes[i] = max(max_lengths[i], sizes[i]) if full else sizes[i] + unit * grow[i]
            growing = [i for i in growing if i not in full] if full else []
    # Rounding the running total, rather than each, loses nothing along the way.
    lengths, reached, edge = [], 0.0, 0
    for size in sizes:
        reached += size
        lengths.append(float(math.floor(reached + 1e-6) - edge))
        edge = math.floor(reached + 1e-6)
    return lengths
