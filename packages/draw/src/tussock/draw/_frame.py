"""The Frame: what a canvas recorded, as data that any renderer can draw."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from tussock.values import Color, Rect, Transform

from ._console.cells import Cells
from ._console.drawn import DrawnConsole
from ._dither import Dither
from ._quads import Blend, Clip, Particles, Quads
from ._texture import Texture


class Band(IntEnum):
    """Whatever is in a later band is drawn over everything in an earlier one."""

    WORLD = 0
    HUD = 1
    OVERLAY = 2
    DEBUG = 3


class Draw(NamedTuple):
    """Instances `start` to `stop` of a batch, in order. Several draws may share one batch.

    `transform` takes them to the target's pixels. `tint` is straight RGBA and multiplies their
    colours. `blend` applies to those whose own is ALPHA. A quad that is not finite draws nothing.
    """

    batch: Quads | Particles | Cells
    start: int
    stop: int
    transform: Transform
    clip: Clip
    tint: Color = Color.WHITE
    blend: Blend = Blend.ALPHA


class Pass(NamedTuple):
    """Draws into a render target's texture, or the screen if None. No `clear` keeps what it has."""

    target: Texture | None
    clear: Color | None
    draws: tuple[Draw, ...]
    dither: Dither | None = None
    """After the draws, it leaves a render target opaque black and white. Never the screen's."""


class DrawnText(NamedTuple):
    """One text in a frame. `transform` takes the top-left of all its lines to the target."""

    text: str
    transform: Transform
    width: float
    height: float
    color: Color
    clip: Clip
    truncated: bool = False
    """Whether some of `text` gave way to an ellipsis."""
    size: float = 0
    """The height of a line before `transform`. It is 0 in a console, whose cells have a size."""

    @property
    def bounds(self) -> Rect:
        """Where it lies in the target's pixels, before clipping."""
        return self.transform.bounds(Rect(0, 0, self.width, self.height))

    @property
    def shown(self) -> Rect:
        """The part of `bounds` that is inside its clip."""
        return self.bounds.intersection(Rect(*self.clip))

    @property
    def visible(self) -> bool:
        return not self.shown.is_empty


@dataclass(frozen=True, eq=False)
class Frame:
    """Passes to run in order. The last one, and no other, is the screen's, and it has a `clear`.

    A swarm's columns are shared with the game, so a frame holds good until the next tick.
    """

    width: int
    height: int
    passes: tuple[Pass, ...]
    read_texts: Callable[[], tuple[DrawnText, ...]] = tuple
    consoles: tuple[DrawnConsole, ...] = ()
    """Each console that was drawn, from the undermost up."""

    @cached_property
    def texts(self) -> tuple[DrawnText, ...]:
        """Each call's text, translated and in reading order. Working it out waits until asked."""
        return self.read_texts()
