"""Dividing a length between several things."""

import math
from collections.abc import Callable, Sequence


class Divider:
    """Shares out one axis of one container."""

    _has_run_short = False

    def divide(
        self,
        room: float,
        wanted: Callable[[], Sequence[float]],
        least: Callable[[], Sequence[float]],
        grow: Sequence[float] = (),
        most: Sequence[float] = (),
        *,
        squeeze: bool = False,
        unit: int = 1,
    ) -> list[float]:
        """As `share`, in multiples of `unit`. It skips `wanted` when even the least will not fit.

        Asking would measure the whole subtree in one more room, at every level of nesting.
        """
        if not (self._has_run_short and sum(sizes := least()) >= room):
            sizes = wanted()
            self._has_run_short |= sum(sizes) > room
        if unit == 1:
            return share(room, sizes, least, grow, most, squeeze=squeeze)

        def units(lengths: Sequence[float]) -> list[float]:
            return [length / unit for length in lengths]

        counts = share(
            room / unit, units(sizes), lambda: units(least()), grow, units(most), squeeze=squeeze
        )
        return [count * unit for count in counts]


def share(
    room: float,
    wanted: Sequence[float],
    least: Callable[[], Sequence[float]],
    grow: Sequence[float] = (),
    most: Sequence[float] = (),
    *,
    squeeze: bool = False,
) -> list[float]:
    """Whole lengths. Each gets what it wants, and spare room goes by `grow`, up to `most`.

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
            full = {i for i in growing if most and sizes[i] + unit * grow[i] > most[i]}
            for i in full or growing:
                sizes[i] = max(most[i], sizes[i]) if full else sizes[i] + unit * grow[i]
            growing = [i for i in growing if i not in full] if full else []
    # Rounding the running total, rather than each, loses nothing along the way.
    lengths, reached, edge = [], 0.0, 0
    for size in sizes:
        reached += size
        lengths.append(float(math.floor(reached + 1e-6) - edge))
        edge = math.floor(reached + 1e-6)
    return lengths
