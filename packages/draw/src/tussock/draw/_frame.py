"""The Frame: what a canvas recorded, as data that any renderer can draw."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

from tussock.values import Color, Rect, Transform

from ._console.cells import Cells
from ._console.drawn import DrawnConsole
from ._dither import Dither
from ._quads import Blend, Clip, Particles, Quads
from ._shaders.shader import UNLIT_WGSL, Shading
from ._texture import Texture


class Band(IntEnum):
    """A coarse level of the draw order. A later band covers everything in an earlier one."""

    WORLD = 0
    HUD = 1
    OVERLAY = 2
    DEBUG = 3


class Draw(NamedTuple):
    """One draw call: the instances `start` to `stop` of a batch, which other draws may share.

    A quad that is not finite draws nothing.
    """

    batch: Quads | Particles | Cells
    """The batch that holds the instances."""
    start: int
    """The index of the first instance."""
    stop: int
    """The index after the last instance."""
    transform: Transform
    """The transform from the batch's coordinates to the target's pixels."""
    clip: Clip
    """The rectangle of the target outside which nothing is drawn."""
    tint: Color = Color.WHITE
    """A colour that multiplies every instance."""
    blend: Blend = Blend.ALPHA
    """The blend mode of the instances whose own is ALPHA."""

    @property
    def shader(self) -> Shading | None:
        """The shader that colours the instances, if any."""
        return None

    @property
    def effects(self) -> tuple[tuple[Shading, ...], ...]:
        """The passes of each effect that runs here, over all that is drawn so far inside `clip`.

        Such a draw has only a quad of no size, so a renderer without shaders shows nothing for it.
        """
        return ()

    @property
    def shadings(self) -> list[Shading]:
        """Its shader, or else the passes of all its effects."""
        return [self.shader] if self.shader else [each for one in self.effects for each in one]

    @property
    def unlit(self) -> bool:
        """Whether it ignores light maps. The canvas has seen to that, so a renderer need not."""
        return False

    def shaded(
        self, shader: Shading | None, effects: tuple[tuple[Shading, ...], ...] = ()
    ) -> "Draw":
        """Returns this draw with a shader, or with effects."""
        draw = _ShadedDraw(*self)
        if shader and shader.unlit:
            draw.unlit, shader = True, None if shader.text == UNLIT_WGSL else shader
        draw.shader, draw.effects = shader, effects
        return draw


class _ShadedDraw(Draw):
    """A draw whose shaders are attributes, so that every draw unpacks to the same seven fields."""

    shader: Shading | None = None
    unlit: bool = False
    effects: tuple[tuple[Shading, ...], ...] = ()

    def _replace(self, **changes: Any) -> Self:
        draw = super()._replace(**changes)
        vars(draw).update(vars(self))
        return draw

    def __eq__(self, other: object) -> bool:
        same = isinstance(other, Draw) and tuple.__eq__(self, other)
        return same and vars(self) == getattr(other, "__dict__", None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Draw.__hash__


class Pass(NamedTuple):
    """A render pass: the draws that go into one render target, or onto the screen."""

    target: Texture | None
    """The render target's texture, or None for the screen."""
    clear: Color | None
    """The colour that fills the target first, or None to keep its contents."""
    draws: tuple[Draw, ...]
    """The draws, from the bottom up."""
    dither: Dither | None = None
    """A dither that then makes a render target black and white. The screen has none."""


class DrawnText(NamedTuple):
    """A record of one text in a frame, for tests and checks."""

    text: str
    """The string, translated and in reading order."""
    transform: Transform
    """The transform from the top-left of its lines to the target's pixels."""
    width: float
    """The width of its lines, before `transform`."""
    height: float
    """The height of its lines, before `transform`."""
    color: Color
    """The colour that it was drawn in."""
    clip: Clip
    """The clipping rectangle that it was drawn under."""
    truncated: bool = False
    """Whether an ellipsis replaced some of `text`."""
    size: float = 0
    """The height of a line before `transform`. It is 0 in a console, whose cells have a size."""

    @property
    def bounds(self) -> Rect:
        """The rectangle around the text in the target's pixels, before clipping."""
        return self.transform.bounds(Rect(0, 0, self.width, self.height))

    @property
    def shown(self) -> Rect:
        """The part of `bounds` that is inside its clip."""
        return self.bounds.intersection(Rect(*self.clip))

    @property
    def visible(self) -> bool:
        """Whether any of the text is inside its clip."""
        return not self.shown.is_empty


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture as plain data: the render passes that a renderer runs in order.

    A swarm's arrays are shared with the game, so a frame is valid only until the next tick.
    """

    width: int
    """The screen's width in pixels."""
    height: int
    """The screen's height in pixels."""
    passes: tuple[Pass, ...]
    """The passes. The last one, and no other, is the screen's, and it has a `clear`."""
    read_texts: Callable[[], tuple[DrawnText, ...]] = tuple
    """The function that works out `texts`."""
    consoles: tuple[DrawnConsole, ...] = ()
    """The consoles that were drawn, from the bottom up."""
    time: float = 0.0
    """The game's time in seconds, which shaders read."""

    @cached_property
    def shaders(self) -> tuple[Shading, ...]:
        """The shader of each draw that has one, and the passes of each effect, in order."""
        shaded = [draw for each in self.passes for draw in each.draws if type(draw) is not Draw]
        return tuple([shading for draw in shaded for shading in draw.shadings])

    @cached_property
    def texts(self) -> tuple[DrawnText, ...]:
        """The texts that were drawn, in the order of the calls. They are found on first use."""
        return self.read_texts()
