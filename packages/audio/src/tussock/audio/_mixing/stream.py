"""The source of a Song: a few seconds that are decoded ahead of the voice."""

import logging
import math
import threading
from collections import deque
from pathlib import Path

import numpy as np
import soxr

from tussock.audio._files.decoder import Decoder, SoundError
from tussock.audio._files.edges import edge_frames, with_soft_end
from tussock.audio._files.frames import Frames, as_view
from tussock.audio._mixing.source import silence

_CHUNK_SECONDS = 0.3
"""Long, since each chunk makes the decoding thread queue for the GIL several times."""
_AHEAD_SECONDS = 2.0
_POLL_SECONDS = 0.05
_KEPT_FRAMES = 16
"""Frames that are kept behind the last read."""


class Stream:
    """A Source that decodes a file as it is read, or else ahead of time on a thread of its own."""

    def __init__(
        self,
        path: Path,
        length: int,
        rate: int,
        start: int,
        loop: tuple[int, int] | None,
        pitch: float,
    ) -> None:
        """`length`, `start` and `loop` are in the file's frames. It is opened on first decoding."""
        self.length = math.inf
        self.pitch = pitch
        self._path, self._file_length = path, length
        self._rate = rate
        self._loop = loop
        self._next = start
        self._decoder: Decoder | None = None
        self._resampler: soxr.ResampleStream | None = None
        self._chunks: deque[tuple[int, memoryview]] = deque()
        self._decoded = self._played = 0
        self._threaded = self._closed = False
        self._thread: threading.Thread | None = None
        self._wake = threading.Event()
        self._lock = threading.Lock()

    def decode_ahead(self, threaded: bool) -> None:
        """Moves decoding to a thread, or back to `read`."""
        self._threaded = threaded
        if threaded and self._thread is None:
            self._wake.clear()
            self._thread = threading.Thread(target=self._run, name="tussock-song", daemon=True)
            self._thread.start()
        elif not threaded and self._thread is not None:
            self._wake.set()
            if self._thread is threading.current_thread():  # A finalizer can run on any thread.
                return
            self._thread.join()
            self._thread = None
            if self._closed:
                self._release()

    def read(self, first: int, count: int, pieces: list[memoryview]) -> bool:
        self._played, end = first, first + count
        if end > self._decoded and self.length == math.inf:
            if self._threaded:
                return False
            self._fill(end)
        chunks = self._chunks
        while chunks and chunks[0][0] + len(chunks[0][1]) < first - _KEPT_FRAMES:
            chunks.popleft()
        if first < 0:
            pieces.append(silence(min(end, 0) - first))
            first = min(end, 0)
        for index in range(len(chunks)):  # An iterator would object to the other thread's appends.
            start, frames = chunks[index]
            if first == end:
                break
            if piece := frames[first - start : end - start]:
                pieces.append(piece)
                first += len(piece)
        if first < end:
            pieces.append(silence(end - first))
        return True

    def close(self) -> None:
        """Closes the file without waiting: if there is a thread, that does it."""
        if self._closed:
            return
        self._closed = True
        if not self._threaded:
            self._release()

    def _release(self) -> None:
        with self._lock:
            if self._decoder is not None:
                self._decoder.close()
            self._decoder = self._resampler = None
            self._chunks = deque()

    def _run(self) -> None:
        while self._threaded and not self._closed:
            self._fill(self._played + _AHEAD_SECONDS * self._rate * max(1, self.pitch))
            self._wake.wait(_POLL_SECONDS)
        if self._closed:
            self._release()

    def _fill(self, end: float) -> None:
        with self._lock:
            while self._decoded < end and self.length == math.inf and not self._closed:
                try:
                    frames, last = self._decode()
                except (SoundError, OSError) as error:
                    logging.getLogger("tussock.audio").error(
                        "A song cannot go on playing: %s", error
                    )
                    frames, last = np.empty((0, 2), np.float32), True
                if self._resampler is not None:
                    frames = self._resampler.resample_chunk(frames, last=last)
                if len(frames):
                    self._chunks.append((self._decoded, as_view(frames)))
                    self._decoded += len(frames)
                if last:
                    self.length = self._decoded

    def _open(self) -> Decoder:
        decoder = self._decoder = Decoder(self._path, self._file_length)
        if decoder.rate != self._rate:
            self._resampler = soxr.ResampleStream(decoder.rate, self._rate, 2)
        if self._next >= decoder.length:
            decoder.length = 0
        elif self._next:
            decoder.seek(self._next)
        return decoder

    def _decode(self) -> tuple[Frames, bool]:
        """The next frames, and whether they are the last. The resampler never sees the seam."""
        decoder = self._decoder or self._open()
        count = round(_CHUNK_SECONDS * decoder.rate)
        if self._loop is None:
            if decoder.length - self._next < count + (edge := edge_frames(decoder.rate)):
                count += edge  # The last chunk holds the whole of the ending.
            frames = decoder.read(count)
            self._next += len(frames)
            last = len(frames) < count
            return with_soft_end(frames, decoder.rate) if last else frames, last
        start, end = self._loop[0], min(self._loop[1], decoder.length)
        if start >= end:
            raise SoundError(decoder.path, "the file ends before its loop begins")
        if self._next >= end:
            decoder.seek(start)
            self._next = start
        frames = decoder.read(min(count, end - self._next))
        self._next += len(frames)
        if len(frames) == end - start:  # A whole short loop, which is not worth a seek each time.
            frames = np.tile(frames, (count // len(frames), 1))
        return frames, False
