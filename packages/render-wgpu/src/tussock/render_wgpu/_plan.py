"""Turns a frame's passes into draw calls and the bytes that they read."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import wgpu
from numpy.typing import NDArray

from tussock.draw import Blend, Cells, Clip, Draw, Particles, Pass, Quads, Texture
from tussock.values import Color

from ._pipelines import DRAW, GRID, ROW_BYTES, Instances, Style
from ._runs import Runs, split
from ._stream import padded
from ._textures import Standalone, Textures
from ._weak import WeakStore

_RunCache: TypeAlias = dict[tuple[tuple[int, ...], bool], Runs]
MAX_INLINE_BYTES = 1 << 15
"""A batch up to this size is put in the tables: copying it costs less than another write."""
_OPTIONAL_COLUMNS = (
    ("angles", np.float32, ()),
    ("scales", np.float32, ()),
    ("colors", np.uint8, (4,)),
    ("frames", np.int32, ()),
)


class Retained(NamedTuple):
    """A retained batch's vertex buffer and runs, which are kept from frame to frame."""

    buffer: wgpu.GPUBuffer
    runs: _RunCache


class Vertices(NamedTuple):
    """The offset of each vertex buffer in `buffer`, or else in the frame's instances or tables."""

    buffer: wgpu.GPUBuffer | None
    offsets: tuple[int, ...]
    in_tables: bool = False


class Call(NamedTuple):
    """One draw call. `uniform` is the offset of its Draw in the tables."""

    style: Style
    own: Standalone | None
    vertices: Vertices
    uniform: int
    clip: Clip
    start: int
    stop: int


class PlannedPass(NamedTuple):
    """A pass as draw calls. It refers to nothing in the frame, so it keeps no image alive."""

    width: int
    height: int
    clear: Color | None
    calls: list[Call]


class _Places(NamedTuple):
    first_place: int
    unshared: tuple[int, ...]
    owns: list[Standalone | None]


@dataclass(slots=True)
class _Staged:
    vertices: Vertices
    places: _Places
    runs: _RunCache = field(default_factory=dict)
    table_fields: tuple[int, int, int] = (0, 0, 0)


class Plan:
    """One frame's work. Each batch is staged once, however many draws and passes share it."""

    def __init__(
        self, device: wgpu.GPUDevice, textures: Textures, retained: WeakStore[Retained]
    ) -> None:
        self._device, self._textures, self._retained = device, textures, retained
        self._staged: dict[Quads | Particles | Cells, _Staged] = {}
        self._expanded: dict[Particles, Quads] = {}
        self._places: dict[tuple[Texture, ...], _Places] = {}
        self._instance_bytes = 0
        # Never empty, so that even a frame that only clears takes its turn in the stream.
        self.tables = bytearray(DRAW.size)
        self.instances: list[NDArray[Any]] = []
        self.draw_calls = self.quads = self.uploaded_bytes = 0

    def add(self, each: Pass, width: int, height: int, target: Standalone | None) -> PlannedPass:
        planned = PlannedPass(width, height, each.clear, [])
        for draw in each.draws:
            self._add_draw(draw, planned, target)
        self.draw_calls += len(planned.calls)
        return planned

    def _add_draw(self, draw: Draw, planned: PlannedPass, target: Standalone | None) -> None:
        batch, start, stop, (x, y, ux, uy, vx, vy), clip, tint, blend = draw
        width, height, _, calls = planned
        start, stop = max(start, 0), min(stop, len(batch))
        quads = batch.shapes if isinstance(batch, Particles) else batch
        if start >= stop or not len(quads):
            return
        staged = self._staged.get(batch) or self._stage(batch)
        first_place, unshared, owns = staged.places
        key = unshared, blend == Blend.MULTIPLY
        instances: Instances = "quad"
        if isinstance(quads, Cells):
            instances, runs = "cells", Runs([1], [key[1]], [0])
        else:
            runs = staged.runs.get(key) or staged.runs.setdefault(key, split(quads.array, *key))
        if isinstance(batch, Particles):
            if len(runs.stops) > 1:
                self._add_draw(draw._replace(batch=self._expand(batch)), planned, target)
                return
            if not staged.vertices.offsets:
                self._stage_columns(batch, staged)
            instances, runs = "particle", runs._replace(stops=[stop])

        uniform = len(self.tables)
        try:
            self.tables += DRAW.pack(
                *(ux, uy, vx, vy, x, y, width, height),
                *tint,
                *(blend, first_place, len(owns)),
                *staged.table_fields,
            )
        except OverflowError:
            # Too large for 32 bits is as good as infinite.
            return
        atlas = len(unshared) < len(owns)
        for first, end, multiply, texture in runs.within(start, stop):
            own = None if texture is None else owns[texture]
            if own and own is target:
                # A pass cannot read what it writes, though its batch may list it for other rows.
                own = self._textures.blank
            style = Style(instances, multiply, atlas or own is None, own is not None)
            calls.append(Call(style, own, staged.vertices, uniform, clip, first, end))
        self.quads += stop - start

    def _stage(self, batch: Quads | Particles | Cells) -> _Staged:
        places = self._places.get(batch.textures) or self._place(batch.textures)
        if isinstance(batch, Particles):
            staged = _Staged(Vertices(None, ()), places)
        elif isinstance(batch, Cells):
            staged = _Staged(Vertices(None, ()), places, {}, (self._add_cells(batch), 0, 0))
        elif batch.retained:
            buffer, runs = self._retained.by_id.get(id(batch)) or self._retain(batch)
            staged = _Staged(Vertices(buffer, (0,)), places, runs)
        elif batch.array.nbytes <= MAX_INLINE_BYTES:
            offset = ROW_BYTES * self._add_to_tables(batch.array.tobytes())
            staged = _Staged(Vertices(None, (offset,), in_tables=True), places)
        else:
            staged = _Staged(Vertices(None, (self._stream(batch.array),)), places)
        self._staged[batch] = staged
        return staged

    def _place(self, textures: tuple[Texture, ...]) -> _Places:
        uploads = [self._textures.get(texture) for texture in textures]
        row = self._add_to_tables(b"".join([upload.place for upload in uploads]))
        owns = [upload.own for upload in uploads]
        unshared = tuple([i for i, own in enumerate(owns) if own])
        places = self._places[textures] = _Places(row, unshared, owns)
        return places

    def _retain(self, batch: Quads) -> Retained:
        data = np.ascontiguousarray(batch.array).view(np.uint8)
        buffer = self._device.create_buffer(size=data.nbytes, usage="VERTEX|COPY_DST")
        self._device.queue.write_buffer(buffer, 0, data)
        retained = Retained(buffer, {})
        self._retained.add(batch, retained)
        self.uploaded_bytes += data.nbytes
        return retained

    def _stage_columns(self, batch: Particles, staged: _Staged) -> None:
        positions = self._stream(_column(batch, "positions", np.float32, (2,)))
        offsets, present = [positions], 0
        for bit, (name, dtype, shape) in enumerate(_OPTIONAL_COLUMNS):
            if getattr(batch, name) is None:
                # The shader ignores what it reads here, so one pipeline serves any set of columns.
                offsets.append(positions)
            else:
                offsets.append(self._stream(_column(batch, name, dtype, shape)))
                present |= 1 << bit
        shapes = batch.shapes.array
        staged.vertices = Vertices(None, tuple(offsets))
        staged.table_fields = self._add_to_tables(shapes.tobytes()), len(shapes), present

    def _add_cells(self, batch: Cells) -> int:
        """Appends a console's sizes and its three arrays to the tables, and returns the row."""
        (rows, columns), texture = batch.tiles.shape, batch.texture
        first = len(self.tables) // ROW_BYTES
        self.tables += GRID.pack(
            columns, rows, *batch.cell, *batch.tile, texture.width, texture.height
        )
        for plane in (batch.tiles, batch.fg, batch.bg):
            self.tables += np.ascontiguousarray(plane).data
        self.tables += bytes(-len(self.tables) % DRAW.size)
        return first

    def _expand(self, batch: Particles) -> Quads:
        """Returns particles as quads, for shapes that need several pipelines or bindings."""
        if batch not in self._expanded:
            self._expanded[batch] = batch.to_quads()
        return self._expanded[batch]

    def _stream(self, array: NDArray[Any]) -> int:
        offset = self._instance_bytes
        self.instances.append(np.ascontiguousarray(array))
        self._instance_bytes += padded(array.nbytes)
        return offset

    def _add_to_tables(self, rows: bytes) -> int:
        first = len(self.tables) // ROW_BYTES
        self.tables += rows + bytes(-len(rows) % DRAW.size)
        return first


def _column(batch: Particles, name: str, dtype: type[Any], each: tuple[int, ...]) -> NDArray[Any]:
    column = np.asarray(getattr(batch, name), dtype)
    if column.shape != (shape := (len(batch), *each)):
        raise ValueError(f"The particles' {name} must have the shape {shape}, not {column.shape}.")
    return column
