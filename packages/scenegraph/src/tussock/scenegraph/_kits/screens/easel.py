"""Easel, which holds what a skin paints on and with."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from os import PathLike
from typing import Any, Protocol, TypeVar

from tussock.draw import Canvas, Console, Image, Recording, SpriteSheet
from tussock.values import Palette, Rect, Tween

T = TypeVar("T")


class SkinAssets(Protocol):
    """The part of the game's Assets that a skin can count on."""

    def image(self, path: str | PathLike[str]) -> Image:
        """Returns the image at an asset path."""

    def sheet(self, path: str | PathLike[str]) -> SpriteSheet:
        """Returns the sprite sheet at an asset path."""

    def tweens(self, path: str | PathLike[str]) -> Mapping[str, Tween[Any]]:
        """Returns the tweens of the file at an asset path, by name."""


class Easel:
    """The console, canvas, palette and time that a skin gets for one painting.

    That painting is shown until something that it depends on changes. To test a skin alone, make an
    Easel from a Console and read the cells.
    """

    def __init__(
        self,
        console: Console,
        palette: Palette | None = None,
        *,
        ms: int = 0,
        canvas: Canvas | None = None,
        assets: SkinAssets | None = None,
    ) -> None:
        self.console = console
        """The cells to paint. They are cleared before each painting, and drawn over `canvas`."""
        self.palette = Palette() if palette is None else palette
        """The game's colours, by name."""
        self._assets = assets
        self.moving = False
        """Whether the painting depends on the time, and so is done again for the next frame."""
        self.width = console.size[0]
        """The console's width in the canvas's units."""
        self.height = console.size[1]
        """The console's height in the canvas's units."""
        self._ms = ms
        self._canvas = canvas or Canvas(self.width, self.height)
        self._open: ExitStack | None = None
        self._clip: Rect | None = None
        self._recordings: list[tuple[Recording, Rect | None]] = []

    @property
    def assets(self) -> SkinAssets:
        """The game's assets."""
        if self._assets is None:
            raise RuntimeError("This Easel has no assets. Give it assets=Assets(folder).")
        return self._assets

    @property
    def canvas(self) -> Canvas:
        """The canvas for images and shapes. It records, so clip it by the Easel's `clipped`."""
        if self._open is None:
            self._open = ExitStack()
            self._recordings.append((self._open.enter_context(self._canvas.record()), self._clip))
        return self._canvas

    @property
    def ms(self) -> int:
        """The game's time in whole milliseconds. A skin that reads it runs for every frame."""
        self.moving = True
        return self._ms

    def mark(self) -> int:
        """Returns the time, to keep as a `start`. Unlike `ms`, it causes no repainting."""
        return self._ms

    def since(self, start: int, most: int) -> int:
        """Returns the milliseconds from `start`, up to `most`. Until then, each frame repaints."""
        self.moving |= self._ms - start < most
        return min(self._ms - start, most)

    def tween(self, tween: Tween[T], start: int) -> T:
        """Returns a tween's value, in milliseconds from `start`. Frames repaint until its end."""
        self.moving |= tween.done_at is None or self._ms - start < tween.done_at
        return tween.value_at(self._ms - start)

    @contextmanager
    def clipped(self, x: float, y: float, width: float, height: float) -> Iterator[Canvas]:
        """Gives the canvas, clipped to a rectangle. Use it outside the canvas's own scopes."""
        outer, inner = self._clip, Rect(x, y, width, height)
        self._end_recording(inner if outer is None else outer.intersection(inner))
        try:
            yield self.canvas
        finally:
            self._end_recording(outer)
            _ = self.canvas

    def _end_recording(self, clip: Rect | None) -> None:
        if self._open is not None:
            self._open.close()
        self._open, self._clip = None, clip

    def _paint(
        self, skin: Callable[[Any, Easel], object], view: object
    ) -> list[tuple[Recording, Rect | None]]:
        try:
            skin(view, self)
        finally:
            self._end_recording(None)
        return self._recordings
