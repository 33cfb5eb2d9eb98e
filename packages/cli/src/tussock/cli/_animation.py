"""Turns a replay, as it plays, into an animated picture."""

from __future__ import annotations

import io
import math
from itertools import pairwise
from pathlib import Path
from typing import Self

import click
import PIL.Image
import PIL.ImageOps

from tussock.testing import Harness

from ._shared import save_file

MAX_PIXELS = 250_000_000
"""Pillow needs every frame in memory at once, at four bytes a pixel."""


class _Finished(BaseException):
    """The part that was asked for has been played."""


class AnimationWriter:
    """Collects a replay's frames, and writes the picture on exit, even after a crash."""

    def __init__(self, path: Path, fps: int, width: int, start: float, end: float) -> None:
        self._path, self._fps, self._width = path, fps, width
        self._start, self._end = start, end
        self._frames: list[PIL.Image.Image] = []
        self._times: list[float] = []
        self._now, self._slot = 0.0, -1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> bool:
        if self._frames and not (failure and issubclass(failure, click.ClickException)):
            self._write()
        elif failure in (None, _Finished):
            raise click.ClickException(
                f"Nothing is there at {self._start:g} s. The replay lasts {self._now:.2f} s."
            )
        return failure is _Finished

    def watch(self, harness: Harness, seconds: float) -> None:
        if self._now >= self._end - 1e-6:
            raise _Finished
        slot = math.floor((self._now - self._start) * self._fps + 1e-6)
        if slot > self._slot and min(harness.platform.size) > 0:
            self._slot = slot
            self._add(harness.screenshot().convert("RGB"))
        self._now += seconds

    def _add(self, picture: PIL.Image.Image) -> None:
        if not self._frames:
            picture.thumbnail((self._width, picture.height), PIL.Image.Resampling.BOX)
        elif picture.size != self._frames[0].size:
            picture = PIL.ImageOps.pad(picture, self._frames[0].size, PIL.Image.Resampling.BOX)
        if self._frames and picture == self._frames[-1]:
            return
        if (len(self._frames) + 1) * picture.width * picture.height > MAX_PIXELS:
            raise click.ClickException(
                f"The picture would be too large by {self._now:.0f} s. "
                "Choose a part with --start and --end, or lower --fps or --width."
            )
        self._frames.append(picture)
        self._times.append(self._now)

    def _write(self) -> None:
        # A GIF counts in hundredths, and browsers slow down any frame of less than two.
        marks = [round(time * 100) * 10 for time in (*self._times, self._now)]
        durations = [min(max(after - before, 20), 65_000) for before, after in pairwise(marks)]
        first, *rest = self._frames
        content = io.BytesIO()
        first.save(
            content,
            self._path.suffix[1:],
            save_all=True,
            append_images=rest,
            duration=durations if rest else durations[0],
            loop=0,
            lossless=True,
        )
        save_file(content.getvalue(), self._path)
