"""The Easel: what a skin paints on, and with."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from os import PathLike
from typing import Any, Protocol, TypeVar

from tussock.draw import Canvas, Console, Image, Recording, SpriteSheet
from tussock.values import Palette, Rect, Tween

T = TypeVar("T")


class SkinAssets(Protocol):
    """What a skin can count on in the game's Assets."""

    def image(self, path: str | PathLike[str]) -> Image: ...

    def sheet(self, path: str | PathLike[str]) -> SpriteSheet: ...

    def tweens(self, path: str | PathLike[str]) -> Mapping[str, Tween[Any]]: ...


class Easel:
    """Good for one painting, which is shown until something that it depends on changes.

    To test a skin alone, make one from a Console and read the cells.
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
        """Cleared before each painting, and drawn over `canvas`."""
        self.palette = Palette() if palette is None else palette
        self._assets = assets
        self.moving = False
        """Whether the painting depends on the time, and so is done again for the next frame."""
        self.width, self.height = console.size
        """The console's size in the canvas's units."""
        self._ms = ms
        self._canvas = canvas or Canvas(self.width, self.height)
        self._open: ExitStack | None = None
        self._clip: Rect | None = None
        self._pieces: list[tuple[Recording, Rect | None]] = []

    @property
    def assets(self) -> SkinAssets:
        if self._assets is None:
            raise RuntimeError("This Easel has no assets. Give it assets=Assets(folder).")
        return self._assets

    @property
    def canvas(self) -> Canvas:
        """For pictures and shapes. It records, so clip it with `clipped` here, not with its own."""
        if self._open is None:
            self._open = ExitStack()
            self._pieces.append((self._open.enter_context(self._canvas.record()), self._clip))
        return self._canvas

    @property
    def ms(self) -> int:
        """The game's time in whole milliseconds. A skin that reads it runs for every frame."""
        self.moving = True
        return self._ms

    def mark(self) -> int:
        """The time, to keep as the `start` of a motion. Unlike `ms`, it lets the skin rest."""
        return self._ms

    def since(self, start: int, most: int) -> int:
        """The milliseconds from `start`, such as a `Screen.ms`, up to `most`. Then it rests."""
        self.moving |= self._ms - start < most
        return min(self._ms - start, most)

    def tween(self, tween: Tween[T], start: int) -> T:
        """The value of a tween, in milliseconds, begun at `start`. At its end the skin rests."""
        self.moving |= tween.done_at is None or self._ms - start < tween.done_at
        return tween.value_at(self._ms - start)

    @contextmanager
    def clipped(self, x: float, y: float, width: float, height: float) -> Iterator[Canvas]:
        """Gives the canvas, to draw only inside a rectangle. Use it outside the canvas's scopes."""
        outer, inner = self._clip, Rect(x, y, width, height)
        self._cut(inner if outer is None else outer.intersection(inner))
        try:
            yield self.canvas
        finally:
            self._cut(outer)
            _ = self.canvas

    def _cut(self, clip: Rect | None) -> None:
        if self._open is not None:
            self._open.close()
        self._open, self._clip = None, clip

    def _paint(
        self, skin: Callable[[Any, Easel], object], view: object
    ) -> list[tuple[Recording, Rect | None]]:
        try:
            skin(view, self)
        finally:
            self._cut(None)
        return self._pieces
