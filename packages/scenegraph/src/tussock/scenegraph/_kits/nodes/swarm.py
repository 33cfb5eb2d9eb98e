"""Swarm, one node that draws many sprites whose properties are NumPy columns."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from os import PathLike
from typing import Any, ClassVar, TypeAlias, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from tussock.draw import Blend, Canvas, Filter, Image, Particles, Quads
from tussock.draw.backend import kind_of, particle_shapes
from tussock.values import Color

from ..._tree.component import Component
from ..._tree.node import Node2D, NodeOptions
from ..._views.view import View
from ..._views.viewports import Viewports
from .columns import Columns

ImageLike: TypeAlias = Image | str | PathLike[str]

_BUILT_IN: dict[str, tuple[tuple[int, ...], DTypeLike, int]] = {
    "positions": ((2,), np.float32, 0),
    "angles": ((), np.float32, 0),
    "scales": ((), np.float32, 1),
    "colors": ((4,), np.uint8, 255),
    "frames": ((), np.int32, 0),
}


def _column(name: str) -> Any:
    return property(lambda self: self[name], lambda self, v: self.__setitem__(name, v))


def _with_alpha(name: str, values: Any) -> Any:
    """Returns a column's new values, with one (r, g, b) for all the colours made a Color."""
    is_rgb = name == "colors" and type(values) is tuple and np.shape(values) == (3,)
    return Color.of(values) if is_rgb else values


class Swarm(Node2D):
    """A node that draws many sprites from NumPy columns, for bullets, particles and crowds.

    Row i of every column is sprite i, and they are drawn in that order. `images` is one image or
    several, which `frames` chooses between. A column costs nothing until it is first read. Read a
    column afresh after `spawn`, `keep` or a change of `count`.
    """

    positions: NDArray[np.float32] = _column("positions")
    """The sprites' positions relative to the node, of shape (count, 2)."""
    angles: NDArray[np.float32] = _column("angles")
    """The sprites' angles in degrees, of shape (count,)."""
    scales: NDArray[np.float32] = _column("scales")
    """The sprites' scales, of shape (count,)."""
    colors: NDArray[np.uint8] = _column("colors")
    """The RGBA colours that multiply the sprites' images, of shape (count, 4)."""
    frames: NDArray[np.int32] = _column("frames")
    """The index of each sprite's image, which wraps round, of shape (count,)."""
    draws_columns: ClassVar[bool] = True
    """Whether the columns are drawn. A subclass that draws its rows in its own way sets False."""

    def __init__(
        self,
        images: ImageLike | Sequence[ImageLike],
        count: int = 0,
        *,
        anchor: tuple[float, float] = (0.5, 0.5),
        blend: Blend = Blend.ALPHA,
        filter: Filter | None = None,
        **node: Unpack[NodeOptions],
    ) -> None:
        super().__init__(**node)
        listed = [images] if isinstance(images, Image | str | PathLike) else list(images)
        are_images = all(isinstance(each, Image | str | PathLike) for each in listed)
        if not are_images or (self.draws_columns and not listed):
            raise TypeError(f"A swarm shows one or more Images or asset paths, not {images!r}.")
        self.blend = blend
        """How the sprites are combined with what is under them."""
        self._swarm_ids: NDArray[np.int64] = np.zeros(0, np.int64)
        self._swarm_columns = Columns()
        self._swarm_columns.add("positions", *_BUILT_IN["positions"])
        self._swarm_painter = _Painter(listed, anchor, filter)
        if self.draws_columns:
            self.add_component(self._swarm_painter)
        self.count = count
        """The number of sprites. Raising it adds some at the origin; lowering it drops the last."""

    @property
    def count(self) -> int:
        """Raising it adds sprites at the origin; lowering it drops the last ones."""
        return self._swarm_columns.count

    @count.setter
    def count(self, count: int) -> None:
        self._swarm_columns.resize(count)
        self._swarm_ids = self._swarm_ids[:count]
        self._swarm_painter.previous = self._swarm_painter.previous[:count]

    def add_column(
        self,
        name: str,
        shape: tuple[int, ...] = (),
        dtype: DTypeLike = np.float32,
        fill: ArrayLike = 0,
    ) -> None:
        """Adds `swarm[name]`, a column of the game's own that grows and shrinks with the rest."""
        if name in _BUILT_IN or name in self._swarm_columns.views:
            raise ValueError(f"This swarm has a column named {name!r} already.")
        self._swarm_columns.add(name, shape, dtype, fill)

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name in _BUILT_IN and name not in self._swarm_columns.views:
            self._swarm_columns.add(name, *_BUILT_IN[name])
        return self._swarm_columns[name]

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        column = self[name]
        if values is not column:
            column[...] = _with_alpha(name, values)

    def spawn(self, count: int, **columns: ArrayLike) -> slice:
        """Adds sprites and returns their rows. Each keyword fills that column for them."""
        if count < 0:
            raise ValueError(f"A swarm cannot spawn {count} sprites.")
        rows = slice(self.count, self.count + count)
        self.count += count
        try:
            for name, values in columns.items():
                self[name][rows] = _with_alpha(name, values)
        except Exception:
            self.count = rows.start
            raise
        return rows

    def keep(self, mask: NDArray[np.bool_]) -> None:
        """Drops the sprites whose entry is false. The rest keep their order."""
        # A copy, because the mask may be one of the columns that are about to be packed.
        mask = np.array(mask)
        self._swarm_columns.keep(mask)
        if len(self._swarm_ids):
            self._swarm_ids = self._swarm_ids.compress(mask[: len(self._swarm_ids)])
        if len(previous := self._swarm_painter.previous):
            self._swarm_painter.previous = previous.compress(mask[: len(previous)], axis=0)

    def show(self, ids: ArrayLike, positions: ArrayLike, **columns: ArrayLike) -> None:
        """Makes the sprites a copy of arrays that live elsewhere. Call it at the end of each tick.

        `ids` gives each row a whole number of its own, such as an entity. A sprite is drawn on its
        way from where its id was last shown, whatever row that was. Columns that are not named
        keep their values by row.
        """
        keys = np.asarray(ids)
        if keys.ndim != 1 or (keys.size and keys.dtype.kind not in "iu"):
            raise TypeError(f"ids are a row of whole numbers, not {keys.dtype} of {keys.shape}.")
        fitted = {
            name: np.broadcast_to(_with_alpha(name, values), (len(keys), *self[name].shape[1:]))
            for name, values in {"positions": positions, **columns}.items()
        }
        painter, shown = self._swarm_painter, self._swarm_ids
        self._swarm_columns.resize(len(keys))
        for name, values in fitted.items():
            self[name] = values
        if not np.array_equal(keys, shown):
            self._swarm_ids = keys.astype(np.int64)
            painter.previous = _previous_by_id(
                painter.previous, shown, self._swarm_ids, self.positions
            )

    def snap(self, rows: slice | ArrayLike = slice(None)) -> None:
        """Keeps these sprites from being drawn on their way, after they have been moved far."""
        previous = self._swarm_painter.previous
        moved = np.zeros(self.count, np.bool_)
        moved[cast(Any, rows)] = True
        which = np.flatnonzero(moved[: len(previous)])
        previous[which] = self.positions[which]


def _previous_by_id(
    previous: NDArray[np.float32],
    old_ids: NDArray[np.int64],
    ids: NDArray[np.int64],
    positions: NDArray[np.float32],
) -> NDArray[np.float32]:
    """Returns `previous` in the rows of `ids`. An id that it lacks was where it is now."""
    old_ids = old_ids[: len(previous)]
    if not len(old_ids):
        return previous[:0]
    order = np.argsort(old_ids, kind="stable")
    rows = order.take(old_ids.take(order).searchsorted(ids), mode="clip")
    carried = previous.take(rows, axis=0)
    new = np.flatnonzero(old_ids.take(rows) != ids)
    carried[new] = positions[new]
    return carried


class _Painter(Component):
    """A component, so that subclasses of the swarm have `on_draw` and `on_add` to themselves."""

    def __init__(
        self, images: list[ImageLike], anchor: tuple[float, float], filter: Filter | None
    ) -> None:
        self.previous = np.zeros((0, 2), np.float32)
        """The positions a tick ago. Sprites beyond its length are newer than that."""
        self._images, self._anchor = images, anchor
        self._kind = kind_of(filter) if filter else None
        self._shapes: Quads | None = None
        self._between = self._previous_buffer = self.previous
        self._viewports: Viewports | None = None
        self._drawn: tuple[int, Particles] | None = None

    def on_attach(self) -> None:
        self._shapes = self._shapes or self._build_shapes()
        self.previous, self._drawn = self.previous[:0], None
        self._viewports = self.node.find_system(Viewports)

    def on_assets_reloaded(self) -> None:
        self._shapes, self._drawn = self._build_shapes(), None

    def on_detach(self) -> None:
        self._viewports = None

    def on_draw(self, canvas: Canvas, view: View) -> None:
        swarm = cast(Swarm, self.node)
        frame = self._viewports.frame_count if self._viewports else -1
        # Every view of a frame gets the same batch, so that it is uploaded once.
        if frame < 0 or not self._drawn or self._drawn[0] != frame:
            self._shapes = self._shapes or self._build_shapes()
            columns = swarm._swarm_columns.views
            others = (columns.get(name) for name in ("angles", "scales", "colors", "frames"))
            positions = self._interpolate(swarm.positions, view.interpolation)
            self._drawn = frame, Particles(self._shapes, positions, *others)
        # As with a sprite, ALPHA leaves in force whatever blend the canvas has.
        with canvas.blended(swarm.blend) if swarm.blend else nullcontext():
            canvas.batch(self._drawn[1])

    def on_store_previous(self) -> None:
        positions = cast(Swarm, self.node).positions
        if len(self._previous_buffer) < len(positions):
            self._previous_buffer = np.empty((len(positions) * 5 // 4, 2), np.float32)
        self.previous = self._previous_buffer[: len(positions)]
        self.previous[:] = positions

    def _interpolate(self, positions: NDArray[np.float32], amount: float) -> NDArray[np.float32]:
        known = len(self.previous)
        if amount >= 1 or not known:
            return positions
        if len(self._between) < len(positions):
            self._between = np.empty((len(positions) * 5 // 4, 2), np.float32)
        between = self._between[: len(positions)]
        with np.errstate(all="ignore"):
            # A block at a time, so that the three passes find it in the processor's cache.
            for start in range(0, known, 16384):
                rows = slice(start, min(start + 16384, known))
                block = np.subtract(positions[rows], self.previous[rows], out=between[rows])
                block *= amount
                block += self.previous[rows]
        between[known:] = positions[known:]
        return between

    def _build_shapes(self) -> Quads:
        load = self.node.load_asset
        images = [each if isinstance(each, Image) else load("image", each) for each in self._images]
        return particle_shapes(images, self._anchor, self._kind)
