"""Carries each frame's own data to the device, and keeps the CPU from running far ahead of it."""

from typing import Any

import numpy as np
import wgpu
from numpy.typing import NDArray

from tussock.values import TussockError

MIN_BUFFER_BYTES = 1 << 16
SHRINK_AFTER_FRAMES = 300
MAX_JOINED_BYTES = 1 << 18
"""An array up to this size is joined to its neighbours: a copy costs less than another write."""
MAX_QUEUED_FRAMES = 16
MAX_QUEUED_BYTES = 1 << 24
"""The CPU waits for the device once this much work has been submitted and none presented."""


class FrameData:
    """The bytes that a frame's draw calls read, laid out as in the stream's buffer."""

    def __init__(self) -> None:
        self.joined = bytearray()
        """The small pieces since the last large array."""
        self.joined_at = 0
        self.earlier: list[tuple[int, bytearray | NDArray[Any]]] = []
        """The writes before `joined`, each with its offset."""

    @property
    def size(self) -> int:
        return self.joined_at + len(self.joined)

    def add(self, data: bytes, alignment: int) -> int:
        """Appends data at a multiple of `alignment`, and returns that offset."""
        offset = self.joined_at + len(self.joined)
        padding = -offset % alignment
        self.joined += bytes(padding)
        self.joined += data
        return offset + padding

    def add_array(self, array: NDArray[Any], alignment: int) -> int:
        """Like `add`. A large array is not copied, so it must not change until it is sent."""
        data = np.ascontiguousarray(array)
        if data.nbytes <= MAX_JOINED_BYTES:
            return self.add(data.tobytes(), alignment)
        offset = self.add(b"", alignment)
        if self.joined:
            self.earlier.append((self.joined_at, self.joined))
        self.earlier.append((offset, data.view(np.uint8)))
        self.joined, self.joined_at = bytearray(), offset + data.nbytes
        return offset


class Stream:
    """The buffer of a frame's data. It grows at once, and shrinks after long being too large."""

    def __init__(self, device: wgpu.GPUDevice) -> None:
        self._device, self._queue, limits = device, device.queue, device.limits
        self._limit = min(limits["max-buffer-size"], limits["max-storage-buffer-binding-size"])
        self._oversized_frames = self._queued_frames = self._queued_bytes = 0
        self._work_done: wgpu.GPUPromise[None] | None = None
        self._last_joined: tuple[int, bytearray] | None = None
        self._make_buffer(0)

    def send(self, data: FrameData) -> None:
        """Queues the writes of a frame's data, but for small pieces that the buffer still holds."""
        self._fit(data.size)
        for offset, piece in data.earlier:
            self._queue.write_buffer(self.buffer, offset, piece)
        joined = data.joined_at, data.joined
        if data.joined and joined != self._last_joined:
            self._queue.write_buffer(self.buffer, *joined)
        self._last_joined = joined

    def pace(self, frame_bytes: int) -> None:
        """Counts a frame about to be submitted, after a wait if the device may be far behind."""
        if self._queued_frames >= MAX_QUEUED_FRAMES or self._queued_bytes > MAX_QUEUED_BYTES:
            self.drain()
        self._queued_frames += 1
        self._queued_bytes += frame_bytes

    def restart_count(self) -> None:
        """Forgets the frames so far. A window that has taken one holds the CPU back by itself."""
        self._queued_frames = self._queued_bytes = 0

    def drain(self) -> None:
        """Sleeps until the device has finished every frame that was submitted."""
        self.restart_count()
        self._work_done = self._queue.on_submitted_work_done_async()
        self._work_done.sync_wait()

    def abandon(self) -> None:
        """Ends, from another thread, any wait for a device that will never answer."""
        if work_done := self._work_done:
            work_done._thread_event.set()

    def _fit(self, size: int) -> None:
        if size > self._limit:
            raise TussockError(
                f"This frame needs a buffer of {size >> 20} MiB, but this GPU's hold at most "
                f"{self._limit >> 20} MiB. Draw fewer quads or particles."
            )
        oversized = self._size > 4 * max(size, MIN_BUFFER_BYTES)
        self._oversized_frames = self._oversized_frames + 1 if oversized else 0
        if size > self._size or self._oversized_frames > SHRINK_AFTER_FRAMES:
            self._make_buffer(size)

    def _make_buffer(self, size: int) -> None:
        self._size: int = min(max(size + size // 2, MIN_BUFFER_BYTES), self._limit) & ~0xF
        self.buffer: wgpu.GPUBuffer = self._device.create_buffer(
            size=self._size, usage="UNIFORM|STORAGE|VERTEX|COPY_DST"
        )
        self._last_joined = None
