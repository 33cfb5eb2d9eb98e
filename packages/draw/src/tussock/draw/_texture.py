"""Textures: the pixels behind images, known to renderers by identity and revision."""

from __future__ import annotations

from collections import deque
from typing import cast
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from tussock.values import FileError, TussockError

MAX_TEXTURE_SIZE = 8192
"""The longest side of an image in pixels. It holds with no GPU too, so tests catch it."""


class ImageError(TussockError):
    """An error for an image that cannot be read, or is too large."""


class ImageFileError(FileError, ImageError):
    """An error for an image file that is missing, damaged or too large."""


def check_size(width: int, height: int, what: str) -> None:
    if not (0 < width <= MAX_TEXTURE_SIZE and 0 < height <= MAX_TEXTURE_SIZE):
        raise ImageError(
            f"{what} is {width}x{height}, but each side must be from 1 to "
            f"{MAX_TEXTURE_SIZE} pixels."
        )


class Texture:
    """A block of pixels that one or more images show part of.

    `pixels` is read-only RGBA with straight alpha, indexed [y, x], or None for a render target,
    whose contents each renderer keeps for itself. A renderer holds its upload weakly.
    """

    __slots__ = (
        "__weakref__",
        "_changes",
        "_silhouette",
        "_store",
        "height",
        "holds_glyphs",
        "pixels",
        "revision",
        "width",
    )

    def __init__(self, width: int, height: int, pixels: NDArray[np.uint8] | None) -> None:
        check_size(width, height, "An image")
        self.width, self.height = width, height
        self.revision = 0
        """The number of writes so far, by which a renderer knows when to upload again."""
        self.holds_glyphs = False
        """Whether it holds glyphs, which a one-bit screen keeps solid rather than dithers."""
        self._store = pixels
        self._silhouette: Silhouette | None = None
        self._changes: deque[tuple[int, int, int, int]] | None = None
        self.pixels = None if pixels is None else pixels.view()
        if self.pixels is not None:
            self.pixels.flags.writeable = False

    def silhouette(self) -> Silhouette:
        """Returns the texture that has this one's alpha and is white, for as long as this lives."""
        if self._silhouette is None:
            self._silhouette = Silhouette(self)
        return self._silhouette

    def write(self, x: int, y: int, pixels: NDArray[np.uint8]) -> None:
        """Replaces a rectangle of pixels, and raises the revision."""
        height, width = pixels.shape[:2]
        if self._store is None:
            raise TypeError("A render target has no pixels to write: use canvas.target().")
        if x < 0 or y < 0 or x + width > self.width or y + height > self.height:
            raise ValueError(
                f"{width}x{height} pixels at ({x}, {y}) do not fit in {self.width}x{self.height}."
            )
        self._store[y : y + height, x : x + width] = pixels
        if self._changes is None:
            self._changes = deque(maxlen=256)
        self._changes.append((x, y, x + width, y + height))
        self.revision += 1

    def changed_since(self, revision: int) -> tuple[int, int, int, int]:
        """Returns a rectangle (x, y, width, height) around all writes after `revision`."""
        behind = self.revision - revision
        if behind == 0:
            return 0, 0, 0, 0
        if self._changes is None or not 0 < behind <= len(self._changes):
            return 0, 0, self.width, self.height
        lefts, tops, rights, bottoms = zip(*list(self._changes)[-behind:], strict=True)
        return min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)


class Silhouette(Texture):
    """A white texture that follows the alpha of its `source`, which is always in the same batch.

    A renderer may treat it as any other texture, unless the source is a render target.
    """

    __slots__ = ("_source", "_stored_revision")

    def __init__(self, source: Texture) -> None:
        self.width, self.height, self.holds_glyphs = source.width, source.height, False
        self._source, self._store, self._silhouette = ref(source), None, None
        self._stored_revision = -1

    @property
    def source(self) -> Texture:
        """The texture whose alpha it has."""
        return cast(Texture, self._source())

    @property
    def revision(self) -> int:  # type: ignore[override]
        return self.source.revision

    @property
    def pixels(self) -> NDArray[np.uint8] | None:  # type: ignore[override]
        pixels = self.source.pixels
        if pixels is not None and self._stored_revision != self.revision:
            x, y, width, height = self.changed_since(self._stored_revision)
            if self._store is None:
                self._store = np.full(pixels.shape, 255, np.uint8)
            changed = np.s_[y : y + height, x : x + width, 3]
            self._store[changed], self._stored_revision = pixels[changed], self.revision
        return self._store

    def changed_since(self, revision: int) -> tuple[int, int, int, int]:
        return self.source.changed_since(revision)
