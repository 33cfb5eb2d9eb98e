"""The software renderer."""

from itertools import chain
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from tussock.draw import Frame, Pass, RenderStats
from tussock.values import Platform, Presentation, TussockError

from ._arrays import Array
from ._cells import ConsoleCache
from ._cull import Culler
from ._gather import gather
from ._paint import paint
from ._pixels import OPAQUE, WHITE, premultiplied, straight
from ._scatter import Surface
from ._setup import set_up
from ._texels import TexelPool

MAX_FRAME_SIZE = 16384


class SoftRenderer:
    """Draws frames with NumPy: offscreen, or for a window opened for PIXELS."""

    presentation: ClassVar[Presentation] = Presentation.PIXELS
    """The kind of window that this renderer draws in."""

    def __init__(self, platform: Platform | None = None) -> None:
        self._platform = platform
        self._closed = False
        self._screen: Array = np.zeros((0, 0), np.uint32)
        self._pool, self._culler, self._consoles = TexelPool(), Culler(), ConsoleCache()
        self._draws = self._quads = 0

    @property
    def description(self) -> str:
        """The renderer's device in words, with NumPy's version."""
        return f"CPU (NumPy {np.__version__})"

    @property
    def stats(self) -> RenderStats:
        """The last frame's cost. `resources` counts the cached textures and retained batches."""
        resources = len(self._pool) + len(self._culler)
        return RenderStats(self._draws, self._quads, self._pool.uploaded_bytes, resources)

    def render(self, frame: Frame) -> None:
        """Draws a frame. Passes into render targets run even if the screen has no size."""
        if self._closed:
            raise RuntimeError("This renderer is closed. Make a new one.")
        if max(frame.width, frame.height) > MAX_FRAME_SIZE:
            raise TussockError(
                f"A frame of {frame.width}x{frame.height} is too large: "
                f"each side can be at most {MAX_FRAME_SIZE} pixels."
            )
        shape = max(frame.height, 0), max(frame.width, 0)
        if self._screen.shape != shape:
            self._screen = np.zeros(shape, np.uint32)
        self._draws = self._quads = self._pool.uploaded_bytes = 0
        # Quads that overflow or are not finite are dropped by their results, not by warnings.
        with np.errstate(all="ignore"):
            for each in frame.passes:
                self._run(each)
        self._consoles.end_frame()
        self._pool.trim()

    def present(self) -> None:
        """Shows the frame last rendered. Offscreen it does nothing."""
        if self._platform is not None and self._screen.size:
            height, width = self._screen.shape
            self._platform.present_pixels(self._screen.data.cast("B"), width, height)

    def read_pixels(self) -> NDArray[np.uint8]:
        """Returns the last frame as a new array of RGBA with straight alpha, indexed [y, x]."""
        return straight(self._screen)

    def close(self) -> None:
        """Frees the renderer's memory. Calling it again does nothing."""
        self._closed, self._platform = True, None
        self._screen = np.zeros((0, 0), np.uint32)
        self._pool, self._culler, self._consoles = TexelPool(), Culler(), ConsoleCache()

    def _run(self, work: Pass) -> None:
        draws = [each for draw in work.draws for each in self._consoles.draws(draw, self._pool)]
        batches = dict.fromkeys(draw.batch for draw in draws)
        own = () if work.target is None else (work.target,)
        self._pool.load(chain(own, *(batch.textures for batch in batches)))
        pixels = self._screen if work.target is None else self._pool.view(work.target)
        if not pixels.size:
            return
        if work.clear is not None:
            pixels.fill(premultiplied(np.array([work.clear], np.uint8))[0])
        surface = Surface(pixels)
        for gathered in gather(draws, self._culler, self._pool):
            paint(surface, set_up(gathered), self._pool.texels)
        if work.dither is not None:
            lit = work.dither.apply(pixels[..., None].view(np.uint8))
            pixels[:] = np.where(lit, np.uint32(WHITE), np.uint32(OPAQUE))
        self._draws += len(work.draws)
        self._quads += sum(draw.stop - draw.start for draw in work.draws)
