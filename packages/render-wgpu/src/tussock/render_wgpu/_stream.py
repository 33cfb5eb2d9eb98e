"""Carries each frame's own data to the device, and keeps the CPU from running far ahead of it."""

import ctypes
from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
import wgpu
from numpy.typing import NDArray

from tussock.values import TussockError

_FRAMES_IN_FLIGHT = 3
MIN_BUFFER_BYTES = 1 << 16
SHRINK_AFTER_FRAMES = 300
_PIECE_BYTES = 1 << 17


def padded(size: int) -> int:
    """Rounds a size in bytes up to a multiple of 8, on which a mapped write must start."""
    return size + 7 & ~7


def pad_tables(tables: bytearray) -> None:
    """Pads the tables to one of eight sizes per doubling, so that they are written in one piece."""
    tables += bytes(-len(tables) % (1 << len(tables).bit_length() >> 4))


class _Buffer:
    """A buffer that grows at once, and shrinks after it has long been far too large."""

    def __init__(self, device: wgpu.GPUDevice, usage: str, limit: int) -> None:
        self._device, self._usage, self._limit = device, usage, limit
        self._oversized_frames = 0
        self.buffer = self._make(0)

    def fit(self, size: int) -> wgpu.GPUBuffer:
        if size > self._limit:
            raise TussockError(
                f"This frame needs a buffer of {size >> 20} MiB, but this GPU's hold at most "
                f"{self._limit >> 20} MiB. Draw fewer quads or particles."
            )
        oversized = self.buffer.size > 4 * max(size, MIN_BUFFER_BYTES)
        self._oversized_frames = self._oversized_frames + 1 if oversized else 0
        if size > self.buffer.size or self._oversized_frames > SHRINK_AFTER_FRAMES:
            self.buffer = self._make(size)
        return self.buffer

    def _make(self, size: int) -> wgpu.GPUBuffer:
        size = min(max(size + size // 2, MIN_BUFFER_BYTES), self._limit) & ~0xF
        return self._device.create_buffer(
            size=size, usage=self._usage, mapped_at_creation="MAP_WRITE" in self._usage
        )


@dataclass(slots=True)
class _Slot:
    staging: _Buffer
    mapping: wgpu.GPUPromise[None] | None = None

    def request(self) -> None:
        if self.mapping is None and self.staging.buffer.map_state == "unmapped":
            self.mapping = self.staging.buffer.map_async(wgpu.MapMode.WRITE)

    def wait(self) -> None:
        """Sleeps until the device has finished the frame that last used this slot."""
        self.request()
        if self.mapping is not None:
            self.mapping.sync_wait()
            self.mapping = None


class Stream:
    """A ring of staging buffers. `queue.write_buffer` would allocate a fresh one for each call."""

    def __init__(self, device: wgpu.GPUDevice) -> None:
        largest = device.limits["max-buffer-size"]
        bindable = device.limits["max-storage-buffer-binding-size"]
        self.tables = _Buffer(device, "UNIFORM|STORAGE|VERTEX|COPY_DST", min(largest, bindable))
        self.instances = _Buffer(device, "VERTEX|COPY_DST", largest)
        self._ring = deque(
            _Slot(_Buffer(device, "MAP_WRITE|COPY_SRC", largest)) for _ in range(_FRAMES_IN_FLIGHT)
        )
        self._classes: dict[int, object] = {}
        self.resources = 2 + len(self._ring)

    def send(
        self, encoder: wgpu.GPUCommandEncoder, tables: bytearray, instances: list[NDArray[Any]]
    ) -> None:
        """Has `encoder` fill `self.tables`, and `self.instances` with the padded arrays in turn.

        The tables must have been padded with `pad_tables`.
        """
        instance_bytes = sum([padded(array.nbytes) for array in instances])
        slot = self._ring[0]
        slot.wait()
        staging = slot.staging.fit(len(tables) + instance_bytes + _PIECE_BYTES)
        self._write_piece(staging, tables, 0)
        offset = len(tables)
        for array in instances:
            self._write(staging, array.view(np.uint8).reshape(-1).data, offset)
            offset += padded(array.nbytes)
        staging.unmap()
        encoder.copy_buffer_to_buffer(staging, 0, self.tables.fit(len(tables)), 0, len(tables))
        destination = self.instances.fit(instance_bytes)
        if instance_bytes:
            encoder.copy_buffer_to_buffer(staging, len(tables), destination, 0, instance_bytes)
        self._ring.rotate(-1)
        # Only the oldest: wgpu waits for a busy buffer holding locks that the next frame needs.
        self._ring[0].request()

    def _write(self, staging: wgpu.GPUBuffer, data: memoryview, offset: int) -> None:
        """Writes in powers of two, the last one padded, which the next write may overlap.

        wgpu makes a ctypes class for each length that it writes. A class is a reference cycle,
        so lengths that differed in every frame would leave work for the collector.
        """
        while length := len(data):
            if length > _PIECE_BYTES:
                size = 1 << length.bit_length() - 1
                piece: bytes | memoryview = data[:size]
            else:
                size = max(1 << (length - 1).bit_length(), 8)
                piece = data.tobytes().ljust(size, b"\0")
            self._write_piece(staging, piece, offset)
            data, offset = data[size:], offset + size

    def _write_piece(
        self, staging: wgpu.GPUBuffer, piece: bytes | bytearray | memoryview, offset: int
    ) -> None:
        if (size := len(piece)) not in self._classes:
            self._classes[size] = ctypes.c_uint8 * size
        staging.write_mapped(piece, offset)

    def abandon(self) -> None:
        """Ends, from another thread, any wait for a device that will never answer."""
        for slot in tuple(self._ring):
            if mapping := slot.mapping:
                mapping._thread_event.set()

    def drain(self) -> None:
        """Waits for every frame that was sent."""
        for slot in self._ring:
            slot.wait()
