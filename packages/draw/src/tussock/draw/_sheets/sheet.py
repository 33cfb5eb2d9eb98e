"""Sprite sheets and their animations."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from types import MappingProxyType

from tussock.values import UnknownNameError

from .._image import Image, check_image

# Sixty ticks of 1/60 s add up to slightly under 1, and must still reach that second's frame.
_ROUNDING = 1e-6


@dataclass(frozen=True, slots=True)
class Animation:
    """A sequence of a sprite sheet's frames, with their timing."""

    frames: Sequence[int]
    """The numbers of the sheet's frames, in the order of play."""
    fps: float = 10
    """The frames that it shows in a second."""
    loop: bool = True
    """Whether it starts again at the end. If not, it rests on its last frame."""
    flip_x: bool = False
    """Whether it is drawn mirrored from left to right."""
    durations: Sequence[float] | None = None
    """The seconds that each frame lasts, in place of `fps`."""
    _ends: tuple[float, ...] = field(init=False, repr=False, compare=False, default=())

    def __post_init__(self) -> None:
        object.__setattr__(self, "frames", tuple(self.frames))
        if not self.frames or not 0 < self.fps < math.inf:
            raise ValueError("An animation needs at least one frame and a positive fps.")
        if self.durations is not None:
            durations = tuple(self.durations)
            if len(durations) != len(self.frames) or not all(0 < d < math.inf for d in durations):
                raise ValueError("durations has a positive number of seconds for each frame.")
            object.__setattr__(self, "durations", durations)
            object.__setattr__(self, "_ends", tuple(accumulate(durations)))

    @property
    def duration(self) -> float:
        """The seconds that one play takes."""
        return self._ends[-1] if self._ends else len(self.frames) / self.fps

    def frame_at(self, elapsed: float) -> int:
        """Returns the number of the sheet's frame that shows after `elapsed` seconds."""
        return self.frame_span(elapsed)[0]

    def frame_span(self, elapsed: float) -> tuple[int, float, float]:
        """Returns `frame_at`, and two times between which that frame is sure to go on showing."""
        count = len(self.frames)
        if ends := self._ends:
            into = (elapsed + _ROUNDING) % ends[-1] if self.loop else elapsed + _ROUNDING
            step, began = bisect_right(ends, into), elapsed + _ROUNDING - into
            start = began + (ends[step - 1] if step else 0.0)
            stop = began + (ends[step] if step < count else 0.0) - 2 * _ROUNDING
        else:
            step = math.floor(elapsed * self.fps + _ROUNDING)
            start, stop = step / self.fps, (step + 1 - 2 * _ROUNDING) / self.fps
        frame = self.frames[step % count if self.loop else min(max(step, 0), count - 1)]
        return frame, start + _ROUNDING, stop

    def finished_at(self, elapsed: float) -> bool:
        """Whether it has ended after `elapsed` seconds. One that loops never does."""
        if self._ends:
            return not self.loop and elapsed + _ROUNDING >= self._ends[-1]
        return not self.loop and elapsed * self.fps + _ROUNDING >= len(self.frames)


class SpriteSheet:
    """An image cut into equal frames, with named animations over them."""

    image: Image
    """The image that the frames were cut from."""
    frames: tuple[Image, ...]
    """The frames, in reading order."""
    animations: Mapping[str, Animation]
    """The animations, by name."""

    def __init__(
        self,
        image: Image,
        frame_width: int,
        frame_height: int,
        animations: Mapping[str, Animation] | None = None,
        *,
        margin: int = 0,
        spacing: int = 0,
    ) -> None:
        check_image(image, "A SpriteSheet")
        frames = image.tiles(frame_width, frame_height, margin=margin, spacing=spacing)
        if not frames:
            raise ValueError(f"No {frame_width}x{frame_height} frame fits in {image!r}.")
        self._fill(image, frames, animations)

    @staticmethod
    def from_frames(
        image: Image, frames: Sequence[Image], animations: Mapping[str, Animation] | None = None
    ) -> "SpriteSheet":
        """Makes a sheet from frames that were cut from `image` other than by a grid."""
        for each in (image, *frames):
            check_image(each, "A SpriteSheet")
        if not frames:
            raise ValueError("A sheet needs at least one frame.")
        sheet = SpriteSheet.__new__(SpriteSheet)
        sheet._fill(image, frames, animations)
        return sheet

    def _fill(
        self, image: Image, frames: Sequence[Image], animations: Mapping[str, Animation] | None
    ) -> None:
        self.image, self.frames = image, tuple(frames)
        self.animations = MappingProxyType(dict(animations or {}))
        for name, animation in self.animations.items():
            if not isinstance(animation, Animation):
                raise TypeError(f"{name!r} must be an Animation(frames, fps), not {animation!r}.")
            for frame in animation.frames:
                if not 0 <= frame < len(self.frames):
                    raise ValueError(
                        f"The animation {name!r} uses frame {frame}, but the sheet's frames run "
                        f"from 0 to {len(self.frames) - 1}."
                    )

    @staticmethod
    def from_rows(
        image: Image, frame_width: int, frame_height: int, names: Sequence[str], *, fps: float = 10
    ) -> "SpriteSheet":
        """Makes a sheet whose rows, from the top, are looping animations with these names."""
        across = image.width // max(frame_width, 1)
        rows = {
            name: Animation(range(row * across, (row + 1) * across), fps)
            for row, name in enumerate(names)
        }
        return SpriteSheet(image, frame_width, frame_height, rows)

    def animation(self, name: str) -> Animation:
        """Returns the animation of this name. Raises UnknownNameError."""
        if name not in self.animations:
            raise UnknownNameError("animation", name, self.animations)
        return self.animations[name]

    def frame_at(self, name: str, elapsed: float) -> Image:
        """Returns the image that an animation shows after `elapsed` seconds."""
        return self.frames[self.animation(name).frame_at(elapsed)]
