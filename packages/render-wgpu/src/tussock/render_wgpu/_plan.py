"""Turns a frame's passes into draw calls and the bytes that they read."""

from bisect import bisect
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import wgpu
from numpy.typing import NDArray

from tussock.draw import QUAD, Blend, Cells, Clip, Draw, Particles, Pass, Quads, Texture
from tussock.values import Color

from ._pipelines import DRAW, DRAW_ALIGNMENT, GRID, ROW_BYTES, WORD_BYTES, Instances, Style
from ._runs import Runs, Unshared, split
from ._shading import Custom, CustomShaders
from ._stream import FrameData
from ._textures import Standalone, Textures
from ._weak import WeakStore

_RunCache: TypeAlias = dict[tuple[Unshared, bool], Runs]
_NO_COLUMNS = (0,) * 8
_ONE_RUN = {each: Runs([1], [each], [0]) for each in (False, True)}
_MULTIPLY = Blend.MULTIPLY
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


Call: TypeAlias = tuple[
    Style, Standalone | None, wgpu.GPUBuffer | None, int, Clip, int, int, Custom | None
]
"""One draw call: its style, its own texture, its retained quads (None for the frame's data), the
offset of its Draw in the frame's data, its clip, its first instance, its count of instances and
its custom shader."""


class PlannedPass(NamedTuple):
    """A pass as draw calls. It refers to nothing in the frame, so it keeps no image alive."""

    width: int
    height: int
    clear: Color | None
    calls: list[Call]


class _Places(NamedTuple):
    first_place: int
    unshared: Unshared
    owns: list[Standalone | None]


@dataclass(slots=True)
class _Staged:
    """Where a batch's data is on the device."""

    instances: Instances
    places: _Places
    runs: _RunCache
    buffer: wgpu.GPUBuffer | None = None
    first_instance: int = 0
    table_fields: tuple[int, ...] = _NO_COLUMNS
    """The last eight fields of the shader's Draw."""


class Plan:
    """One frame's work. Each batch is staged once, however many draws and passes share it."""

    def __init__(
        self,
        device: wgpu.GPUDevice,
        textures: Textures,
        retained: WeakStore[Retained],
        shaders: CustomShaders,
    ) -> None:
        self._shaders = shaders
        self._device, self._textures, self._retained = device, textures, retained
        self._staged: dict[Quads | Particles | Cells, _Staged] = {}
        self._expanded: dict[Particles, Quads] = {}
        self._places: dict[tuple[Texture, ...], _Places] = {}
        self._uniforms: dict[bytes, int] = {}
        """Where each distinct Draw is. Draws that differ only in their clip share one."""
        self.data = FrameData()
        self.draw_calls = self.quads = self.uploaded_bytes = 0

    def add(self, each: Pass, width: int, height: int, target: Standalone | None) -> PlannedPass:
        planned = PlannedPass(width, height, each.clear, [])
        for draw in each.draws:
            self._add_draw(draw, planned, target)
        self.draw_calls += len(planned.calls)
        return planned

    def _add_draw(self, draw: Draw, planned: PlannedPass, target: Standalone | None) -> None:
        batch, start, stop, (x, y, ux, uy, vx, vy), clip, tint, blend = draw
        start, stop = 0 if start < 0 else start, min(stop, len(batch))
        if start >= stop or (isinstance(batch, Particles) and not len(batch.shapes)):
            return
        staged = self._staged.get(batch) or self._stage(batch)
        first_place, unshared, owns = staged.places
        key = unshared, blend == _MULTIPLY
        runs = _ONE_RUN[key[1]] if isinstance(batch, Cells) else staged.runs.get(key)
        if runs is None:
            assert not isinstance(batch, Cells)
            quads = batch.shapes if isinstance(batch, Particles) else batch
            runs = staged.runs[key] = split(quads.array, *key)
        stops, multiplies, textures = runs
        if isinstance(batch, Particles):
            if len(stops) > 1:
                self._add_draw(draw._replace(batch=self._expand(batch)), planned, target)
                return
            if staged.table_fields is _NO_COLUMNS:
                staged.table_fields = self._add_columns(batch)
            stops = [stop]

        (width, height, _, calls), shader = planned, draw.shader
        try:
            custom = self._shaders.stage(draw, shader, self.data, target) if shader else None
            margin = shader.margin if shader and custom and custom.has_margin else 0.0
            fields = DRAW.pack(
                ux, uy, vx, vy, x, y, width, height, *tint,
                blend, first_place, len(owns), *staged.table_fields, margin,
            )  # fmt: skip
        except OverflowError:
            # Too large for 32 bits is as good as infinite.
            return
        if (uniform := self._uniforms.get(fields)) is None:
            uniform = self._uniforms[fields] = self.data.add(fields, DRAW_ALIGNMENT)
        self.quads += stop - start
        run, atlas = bisect(stops, start), len(unshared) < len(owns)
        while start < stop:
            end, texture = min(stops[run], stop), textures[run]
            own = None if texture is None else owns[texture]
            if own and own is target:
                # A pass cannot read what it writes, though its batch may list it for other rows.
                own = self._textures.blank
            style = staged.instances, multiplies[run], atlas or own is None, own is not None
            instance = staged.first_instance + start
            calls.append((style, own, staged.buffer, uniform, clip, instance, end - start, custom))
            start, run = end, run + 1

    def _stage(self, batch: Quads | Particles | Cells) -> _Staged:
        # The quads go first, so that after a large array all the small pieces are one write.
        offset = 0
        if isinstance(batch, Quads) and not batch.retained:
            offset = self.data.add_array(batch.array, QUAD.itemsize)
        places = self._places.get(batch.textures) or self._place(batch.textures)
        if isinstance(batch, Particles):
            staged = _Staged("particle", places, {})
        elif isinstance(batch, Cells):
            fields = self._add_cells(batch), *_NO_COLUMNS[1:]
            staged = _Staged("cells", places, {}, table_fields=fields)
        elif batch.retained:
            buffer, runs = self._retained.by_id.get(id(batch)) or self._retain(batch)
            staged = _Staged("quad", places, runs, buffer)
        else:
            staged = _Staged("quad", places, {}, None, offset // QUAD.itemsize)
        self._staged[batch] = staged
        return staged

    def _place(self, textures: tuple[Texture, ...]) -> _Places:
        uploads = [self._textures.get(texture) for texture in textures]
        row = self.data.add(b"".join([upload.place for upload in uploads]), ROW_BYTES) // ROW_BYTES
        owns = [upload.own for upload in uploads]
        firsts: dict[int, int] = {}
        unshared = tuple([(i, firsts.setdefault(id(own), i)) for i, own in enumerate(owns) if own])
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

    def _add_columns(self, batch: Particles) -> tuple[int, ...]:
        """Appends the particles' arrays, and returns the fields of Draw that say where they are."""
        add, shapes = self.data.add_array, batch.shapes.array
        first_shape = add(shapes, ROW_BYTES) // ROW_BYTES
        positions = add(_column(batch, "positions", np.float32, (2,)), ROW_BYTES) // ROW_BYTES
        words, present = [], 0
        for bit, (name, dtype, shape) in enumerate(_OPTIONAL_COLUMNS):
            if getattr(batch, name) is None:
                words.append(0)
            else:
                words.append(add(_column(batch, name, dtype, shape), WORD_BYTES) // WORD_BYTES)
                present |= 1 << bit
        return first_shape, len(shapes), positions, present, *words

    def _add_cells(self, batch: Cells) -> int:
        """Appends a console's sizes and its three arrays, and returns their first row."""
        (rows, columns), texture = batch.tiles.shape, batch.texture
        grid = GRID.pack(columns, rows, *batch.cell, *batch.tile, texture.width, texture.height)
        offset = self.data.add(grid, ROW_BYTES)
        for plane in (batch.tiles, batch.fg, batch.bg):
            self.data.add_array(plane, WORD_BYTES)
        return offset // ROW_BYTES

    def _expand(self, batch: Particles) -> Quads:
        """Returns particles as quads, for shapes that need several pipelines or bindings."""
        if batch not in self._expanded:
            self._expanded[batch] = batch.to_quads()
        return self._expanded[batch]


def _column(batch: Particles, name: str, dtype: type[Any], each: tuple[int, ...]) -> NDArray[Any]:
    column = np.asarray(getattr(batch, name), dtype)
    if column.shape != (shape := (len(batch), *each)):
        raise ValueError(f"The particles' {name} must have the shape {shape}, not {column.shape}.")
    return column
