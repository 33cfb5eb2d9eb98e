"""Mixes a block of every voice at once.

NumPy gives up the GIL in any operation on more than 500 items, and a busy game thread then keeps
it for a whole switch interval. So a voice costs only plain Python here, and the number of large
operations is fixed: one, eight more if any voice is pitched, one more if any volume or pan has
just been set, and six more if anything is fading.
"""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussock.audio._mixing.ramp import Ramp
from tussock.audio._mixing.source import Source, silence

Gains = tuple[float, float, float, float, int]
"""The left and right gains, each one's offset when it began to slide, and the slide's age or -1."""

_Glides = Sequence[tuple[int, float]]


def glide_offset(elapsed: int, glide: int) -> float:
    """Returns the frames that a source gains as its pitch rises by 1 over `glide` frames."""
    return elapsed - glide / 2 if elapsed >= glide else max(elapsed, 0) ** 2 / (2 * glide)


class Workspace:
    """The tables and scratch arrays that blocks of up to `max_frames` frames share."""

    def __init__(self, max_frames: int, glide: int) -> None:
        self.glide = glide
        self.line = np.stack([np.ones(max_frames), np.arange(max_frames)])
        self.steps = np.arange(max_frames, dtype=np.float32)
        self.glide_offsets = np.array(
            [glide_offset(elapsed, glide) for elapsed in range(max_frames + glide)]
        )
        self.ones = np.ones(max_frames, np.float32)
        self.slide = np.maximum(1 - np.arange(max_frames + glide) / glide, 0).astype(np.float32)
        self._arrays: dict[str, NDArray[Any]] = {}

    def scratch(self, name: str, rows: int, count: int, dtype: type) -> NDArray[Any]:
        """Returns a reused array. It holds zeros at first, and then whatever was left in it."""
        array = self._arrays.get(name)
        if array is None or len(array) < rows * count:
            array = self._arrays[name] = np.zeros(2 * rows * count, dtype)
        return array[: rows * count].reshape(rows, count)


class _Rows:
    """Voices of one kind: pitched or not, with moving gains or not."""

    def __init__(self) -> None:
        self.pieces: list[memoryview] = []
        self.gains: list[float] = []
        self.curves: list[Sequence[Ramp]] = []
        self.lines: list[float] = []
        self.glides: list[_Glides] = []


class Block:
    """The voices of one stretch of frames, collected so as to be mixed together."""

    def __init__(self, workspace: Workspace, now: int, count: int) -> None:
        self.now = now
        self.count = count
        self._workspace = workspace
        self._plain, self._plain_moving = _Rows(), _Rows()
        self._pitched, self._pitched_moving = _Rows(), _Rows()
        self._pitched_input: list[memoryview] = []
        self._pitched_length = 0

    def add(
        self,
        source: Source,
        position: float,
        pitch: float,
        gains: Gains,
        curves: Sequence[Ramp] = (),
        glides: _Glides = (),
    ) -> bool:
        """Adds one voice. Returns False if its source is not decoded yet."""
        if pitch == 1 and not glides and not position % 1:
            rows = self._plain_moving if curves else self._plain
            if not source.read(int(position), self.count, rows.pieces):
                return False
        else:
            rows = self._pitched_moving if curves else self._pitched
            low, high = position, position + pitch * self.count
            for start, change in glides:
                low += change * glide_offset(self.now - start, self._workspace.glide)
                high += change * glide_offset(self.now + self.count - start, self._workspace.glide)
            first = math.floor(low) - 1
            length = int(high - first) + 2
            if not source.read(first, length, self._pitched_input):
                return False
            rows.lines += (position - first + self._pitched_length, pitch)
            rows.glides.append(glides)
            self._pitched_length += length
        rows.gains += gains
        if curves:
            rows.curves.append(curves)
        return True

    def mix(self) -> tuple[NDArray[np.float32], NDArray[np.float32]] | None:
        """Returns the left and right channels, or None if no voice was added."""
        # In this order, the moving rows are neighbours, and so are the pitched ones.
        plain, pitched = (self._plain, self._plain_moving), (self._pitched_moving, self._pitched)
        gains = [*plain[0].gains, *plain[1].gains, *pitched[0].gains, *pitched[1].gains]
        if not gains:
            return None
        glides = pitched[0].glides + pitched[1].glides
        pieces = plain[0].pieces + plain[1].pieces + [silence(self.count)] * len(glides)
        rows = np.frombuffer(bytearray().join(pieces), np.float32).reshape(-1, 2 * self.count)
        if glides:
            lines = pitched[0].lines + pitched[1].lines
            self._resample(lines, glides, rows[-len(glides) :].view(np.complex64))
        if curves := plain[1].curves + pitched[0].curves:
            first = len(plain[0].gains) // 5
            self._apply_ramps(curves, rows[first : first + len(curves)])
        return self._sum(gains, rows)

    def _sum(
        self, gains: list[float], rows: NDArray[np.float32]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Voices that began to slide together are summed first, and the slide is applied once."""
        table = np.array(gains, np.float32).reshape(-1, 5).T
        ages = sorted(set(gains[4::5]) - {-1})
        weights = np.concatenate([table[:2], *(table[2:4] * (table[4] == age) for age in ages)])
        # Unlike a matrix product of this size, einsum never waits for BLAS's threads.
        mixed = np.einsum("cv,vk->ck", weights, rows)
        if not ages:
            return mixed[0, 0::2], mixed[1, 1::2]
        space, count = self._workspace, self.count
        lines = [space.ones, *(space.slide[int(age) :] for age in ages)]
        slides = np.frombuffer(b"".join(line[:count].data for line in lines), np.float32)
        both = np.einsum("sk,sckc->ck", slides.reshape(-1, count), mixed.reshape(-1, 2, count, 2))
        return both[0], both[1]

    def _resample(
        self, lines: list[float], glides: list[_Glides], out: NDArray[np.complex64]
    ) -> None:
        """Interpolates linearly. A complex number is a stereo frame, so a step does both sides."""
        space, (rows, count) = self._workspace, out.shape
        terms, basis = np.array(lines).reshape(rows, 2), space.line[:, :count]
        if any(glides):
            starts = sorted({start for start, _ in chain.from_iterable(glides)})
            terms = np.array(
                [
                    [*lines[2 * row : 2 * row + 2], *(changes.get(start, 0) for start in starts)]
                    for row, changes in enumerate(map(dict, glides))
                ]
            )
            glide_offsets = [space.glide_offsets[self.now - start :][:count] for start in starts]
            basis = np.frombuffer(b"".join(row.data for row in (*basis, *glide_offsets))).reshape(
                -1, count
            )
        frames = np.frombuffer(b"".join(self._pitched_input), np.complex64)
        positions = np.matmul(terms, basis, out=space.scratch("positions", rows, count, np.float64))
        whole = space.scratch("whole", rows, count, np.intp)
        part = space.scratch("part", rows, count, np.complex64)
        step = space.scratch("step", rows, count, np.complex64)
        np.copyto(whole, positions, casting="unsafe")
        np.subtract(positions, whole, out=part.real, casting="unsafe")
        frames.take(whole, out=out, mode="clip")
        frames[1:].take(whole, out=step, mode="clip")
        step -= out
        step *= part
        out += step

    def _apply_ramps(self, curves: list[Sequence[Ramp]], rows: NDArray[np.float32]) -> None:
        """Multiplies each row by its ramps. A ramp that many share is worked out once."""
        ramps = {Ramp(1, 1, self.now, self.now + 1): 0}
        depth = max(map(len, curves))
        table = [0] * (depth * len(curves))
        for column, factors in enumerate(curves):
            for ramp in factors:
                table[column] = ramps.setdefault(ramp, len(ramps))
                column += len(curves)
        numbers: list[float] = []
        for before, after, start, end in ramps:
            if before == after:
                numbers += (after, 0, after, after)
                continue
            slope = (after - before) / (end - start)
            numbers += (before + slope * (self.now - start), slope)
            numbers += (before, after) if slope > 0 else (after, before)
        value, slopes, low, high = np.array(numbers, np.float32).reshape(-1, 4, 1).swapaxes(0, 1)
        space = self._workspace
        lines = space.scratch("lines", len(ramps), self.count, np.float32)
        np.multiply(slopes, space.steps[: self.count], out=lines)
        lines += value
        lines.clip(low, high, out=lines)
        gains = space.scratch("gains", len(table), self.count, np.float32)
        lines.take(table, axis=0, out=gains, mode="clip")
        layers = gains.reshape(depth, len(curves), self.count)
        frames = rows.view(np.complex64)
        frames *= layers.prod(axis=0) if depth > 1 else layers[0]
