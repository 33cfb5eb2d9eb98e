"""Painted pictures: images whose pixels a game writes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import index
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tussock.values import AnyColor, Color

from ._image import Filter, Image
from ._texture import Texture, check_size

_Box: TypeAlias = tuple[slice, slice]
MAX_COLORS = 256


class _Paintable(Image):
    """The base of writable images. It hands out only copies, so no write can go unnoticed."""

    __slots__ = ("_values",)
    __iter__ = None

    def __init__(self, values: NDArray[Any], filter: Filter) -> None:
        self._values = values
        height, width = values.shape[:2]
        super().__init__(Texture(width, height, self._rgba(values).copy()), filter=filter)

    @property
    def revision(self) -> int:
        """A count that rises whenever the picture looks different."""
        return self.texture.revision

    def __getitem__(self, key: Any) -> Any:
        """Reads as from a NumPy array indexed [y, x]. The result is read-only."""
        found = self._values[key]
        if isinstance(found, np.ndarray):
            found = found.copy()
            found.flags.writeable = False
        return found

    def __setitem__(self, key: Any, value: ArrayLike) -> None:
        """Writes as to a NumPy array indexed [y, x], but refuses a value that does not fit."""
        self._values[key] = self._checked(value)
        self._update_texture(_box_around(key, self.height, self.width))

    @contextmanager
    def edit(self) -> Iterator[NDArray[Any]]:
        """Gives a `with` block a copy of the array, and writes it back if the block ends well."""
        values = self._values.copy()
        try:
            yield values
        finally:
            values.flags.writeable = False
        self[...] = values

    def _checked(self, value: ArrayLike) -> NDArray[Any]:
        values = np.asarray(value)
        if values.dtype.kind not in "biu":
            raise TypeError(
                f"A picture takes whole numbers, not {values.dtype}. Convert with astype(int)."
            )
        if values.size and not 0 <= values.min() <= values.max() <= self._max_value():
            raise ValueError(
                f"This picture takes values from 0 to {self._max_value()}, "
                f"and these go from {values.min()} to {values.max()}."
            )
        return values

    def _update_texture(self, box: _Box) -> None:
        new = self._rgba(self._values[box])
        changed = (new.view(np.uint32) != self.pixels[box].view(np.uint32))[..., 0]
        rows = np.flatnonzero(changed.any(axis=1))
        if len(rows):
            columns = np.flatnonzero(changed.any(axis=0))
            top, left = int(rows[0]), int(columns[0])
            part = new[top : rows[-1] + 1, left : columns[-1] + 1]
            self.texture.write(box[1].start + left, box[0].start + top, part)

    def _max_value(self) -> int:
        return 255

    def _rgba(self, values: NDArray[Any]) -> NDArray[np.uint8]:
        return values


class Painted(_Paintable):
    """An image whose pixels a game writes, as RGBA with straight alpha, indexed [y, x]."""

    __slots__ = ()

    def __init__(
        self,
        width: int,
        height: int,
        color: AnyColor = Color.TRANSPARENT,
        *,
        filter: Filter = "nearest",
    ) -> None:
        shape = *_shape(width, height), 4
        super().__init__(np.full(shape, Color.of(color), np.uint8), filter)

    def __setitem__(self, key: Any, value: ArrayLike) -> None:
        """Writes as to a NumPy array indexed [y, x]. Whole pixels may be set to an (r, g, b)."""
        is_rgb = isinstance(value, tuple) and len(value) == 3 and np.ndim(value) == 1
        if is_rgb and np.shape(self._values[key])[-1:] == (4,):
            value = Color.of(value)  # type: ignore[arg-type]
        super().__setitem__(key, value)


class PaintedIndexed(_Paintable):
    """An image whose pixels a game writes, as indices into up to 256 `colors`. They start at 0."""

    __slots__ = ("_colors", "_table")

    def __init__(
        self, width: int, height: int, colors: Iterable[AnyColor], *, filter: Filter = "nearest"
    ) -> None:
        self._store_colors(_checked_colors(colors))
        super().__init__(np.zeros(_shape(width, height), self._kind()), filter)

    @property
    def colors(self) -> tuple[Color, ...]:
        """The colour of each index. Setting it recolours every pixel."""
        return self._colors

    @colors.setter
    def colors(self, colors: Iterable[AnyColor]) -> None:
        colors = _checked_colors(colors)
        if len(colors) < len(self._colors) and (used := int(self._values.max())) >= len(colors):
            raise ValueError(f"Index {used} is in use, so {len(colors)} colours are too few.")
        if colors != self._colors:
            self._store_colors(colors)
            self._update_texture(_box_around(..., self.height, self.width))

    def set_color(self, number: int, color: AnyColor) -> None:
        """Changes the colour of one index."""
        colors = list(self._colors)
        colors[number] = Color.of(color)
        self.colors = colors

    def _store_colors(self, colors: tuple[Color, ...]) -> None:
        self._colors = colors
        self._table = np.frombuffer(b"".join(color.rgba for color in colors), np.uint32)

    def _kind(self) -> type[Any]:
        return np.uint8

    def _max_value(self) -> int:
        return len(self._colors) - 1

    def _rgba(self, values: NDArray[Any]) -> NDArray[np.uint8]:
        return self._table.take(values.view(np.uint8))[..., None].view(np.uint8)


class PaintedBits(PaintedIndexed):
    """An image whose pixels a game writes, as booleans that show as `off` and `on`."""

    __slots__ = ()

    def __init__(
        self,
        width: int,
        height: int,
        *,
        on: AnyColor = Color.WHITE,
        off: AnyColor = Color.BLACK,
        filter: Filter = "nearest",
    ) -> None:
        super().__init__(width, height, (off, on), filter=filter)

    def _store_colors(self, colors: tuple[Color, ...]) -> None:
        if len(colors) != 2:
            raise ValueError(f"A one-bit picture has 2 colours, off and on, not {len(colors)}.")
        super()._store_colors(colors)

    def _kind(self) -> type[Any]:
        return np.bool_


def _shape(width: int, height: int) -> tuple[int, int]:
    check_size(index(width), index(height), "A picture")
    return height, width


def _checked_colors(colors: Iterable[AnyColor]) -> tuple[Color, ...]:
    found = tuple(map(Color.of, colors))
    if not 0 < len(found) <= MAX_COLORS:
        raise ValueError(f"An indexed picture has 1 to {MAX_COLORS} colours, not {len(found)}.")
    return found


def _box_around(key: object, height: int, width: int) -> _Box:
    """Returns the rows and columns that a key picks, or all of them for a fancy index."""
    parts = key if isinstance(key, tuple) else (key,)
    box = [slice(0, height), slice(0, width)]
    if all(isinstance(part, int | np.integer | slice) and type(part) is not bool for part in parts):
        for axis, (part, side) in enumerate(zip(parts, (height, width), strict=False)):
            picked = range(side)[part]
            ends = (picked, picked) if isinstance(picked, int) else (*picked[:1], *picked[-1:])
            box[axis] = slice(min(ends, default=0), max(ends, default=0) + 1)
    return box[0], box[1]
