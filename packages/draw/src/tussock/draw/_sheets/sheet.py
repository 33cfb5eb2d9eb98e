"""Sprite sheets and their animations."""

import math
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from types import MappingProxyType

from tussock.values import UnknownNameError, Vec2

from .._image import Image, check_image
from .._nine_slice import NineSlice
from .._quads import Quads
from .metadata import EMPTY, FrameInfo, UserData

IMAGE_SUFFIX = re.compile(r"\.(?i:png|jpe?g|gif|bmp|webp|tga|tiff?|psd|svg|ase|aseprite)\Z")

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
        return self.frames[self.step_span(elapsed)[0] % len(self.frames)]

    def step_span(self, elapsed: float) -> tuple[int, float, float]:
        """Returns how many frames have passed, through every loop, after `elapsed` seconds.

        With that come two times between which the same frame is sure to go on showing.
        """
        count = len(self.frames)
        if ends := self._ends:
            time = elapsed + _ROUNDING
            laps, into = divmod(time, ends[-1]) if self.loop else (0, time)
            step, began = bisect_right(ends, into), time - into
            start = began + (ends[step - 1] if step else 0.0)
            stop = began + (ends[step] if step < count else 0.0) - 2 * _ROUNDING
            step += int(laps) * count
        else:
            step = math.floor(elapsed * self.fps + _ROUNDING)
            start, stop = step / self.fps, (step + 1 - 2 * _ROUNDING) / self.fps
        return step if self.loop else min(max(step, 0), count - 1), start + _ROUNDING, stop

    def start_of(self, index: int) -> float:
        """Returns the seconds after which its frame of this index begins."""
        return self._ends[index - 1] if self._ends and index else index / self.fps

    def finished_at(self, elapsed: float) -> bool:
        """Whether it has ended after `elapsed` seconds. One that loops never does."""
        if self._ends:
            return not self.loop and elapsed + _ROUNDING >= self._ends[-1]
        return not self.loop and elapsed * self.fps + _ROUNDING >= len(self.frames)


class SpriteSheet:
    """An image cut into frames, with named animations over them."""

    image: Image
    """The image that the frames were cut from, or the first of several."""
    frames: tuple[Image, ...]
    """The frames, in reading order."""
    animations: Mapping[str, Animation]
    """The animations, by name."""
    frame_pivots: Mapping[int, Vec2] = EMPTY
    """The pivots that an atlas gives its frames, by number, in fractions of the frame's size."""
    user_data: UserData = UserData()
    """The user data of an Aseprite sprite."""
    layer_data: Mapping[str, UserData] = EMPTY
    """The user data of each of its layers and groups, by name, from the bottom up."""
    tag_data: Mapping[str, UserData] = EMPTY
    """The user data of each of its tags, by the animation's name."""
    warnings: tuple[str, ...] = ()
    """What its file holds that is not drawn as the file asks."""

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

    @cached_property
    def frame_info(self) -> tuple[FrameInfo, ...]:
        """The name, duration, slices and cels' user data of each frame."""
        return (FrameInfo(),) * len(self.frames)

    def frame_named(self, name: str) -> Image:
        """Returns the frame of this name, whose suffix is optional. Raises UnknownNameError."""
        return self.frames[self._number_of(name, "frame")]

    def nine_slice(self, name: str, *, scale: float = 1, stretch: bool = False) -> NineSlice:
        """Makes a NineSlice from a slice with a centre, in the first frame that has it."""
        return _SheetNineSlice(self, name, scale, stretch)

    def _nine_patch(self, name: str) -> tuple[Image, tuple[int, int, int, int]]:
        """Returns the image and the border of a slice with a centre."""
        info = self.frame_info[number := self._number_of(name, "nine-patch")]
        rect, _, center, _ = info.slices.get(name) or info.slices[info.name]
        (x, y, width, height), (left, top, across, down) = map(int, rect), map(int, center or rect)
        border = left, top, width - left - across, height - top - down
        return self.frames[number].subimage(x, y, width, height), border

    def _number_of(self, name: str, kind: str) -> int:
        """Returns the first frame that has this name, or that has a nine-patch of this name."""
        # The index is made again when a reload has replaced the frames' info.
        known = vars(self).get("_sheet_names")
        if known is None or known[0] is not self.frame_info:
            known = vars(self)["_sheet_names"] = self.frame_info, _index(self.frame_info)
        numbers: dict[str, int] = known[1][kind]
        if name not in numbers:
            raise UnknownNameError(kind, name, numbers)
        return numbers[name]

    def animation(self, name: str) -> Animation:
        """Returns the animation of this name. Raises UnknownNameError."""
        if name not in self.animations:
            raise UnknownNameError("animation", name, self.animations)
        return self.animations[name]

    def frame_at(self, name: str, elapsed: float) -> Image:
        """Returns the image that an animation shows after `elapsed` seconds."""
        return self.frames[self.animation(name).frame_at(elapsed)]


class _SheetNineSlice(NineSlice):
    """A nine-slice that is cut again when its sheet has been reloaded."""

    def __init__(self, sheet: SpriteSheet, name: str, scale: float, stretch: bool) -> None:
        super().__init__(*sheet._nine_patch(name), scale=scale, stretch=stretch)
        self._sheet, self._frames, self._options = sheet, sheet.frames, (name, scale, stretch)

    def quads(self, width: float, height: float) -> Quads:
        if self._frames is not self._sheet.frames:
            self._frames = self._sheet.frames
            # It stays as it was if the artist has removed the slice, or moved it off the canvas.
            with suppress(UnknownNameError, ValueError):
                name, scale, stretch = self._options
                super().__init__(*self._sheet._nine_patch(name), scale=scale, stretch=stretch)
        return super().quads(width, height)


def _index(frames: Sequence[FrameInfo]) -> dict[str, dict[str, int]]:
    names: dict[str, int] = {}
    patches: dict[str, int] = {}
    for number, info in enumerate(frames):
        names.setdefault(info.name, number)
        for name in (name for name, each in info.slices.items() if each.center):
            patches.setdefault(name, number)
    for name, number in list(names.items()):
        names.setdefault(stem := IMAGE_SUFFIX.sub("", name), number)
        if patches.get(name) == number:
            patches.setdefault(stem, number)
    names.pop("", None)
    return {"frame": names, "nine-patch": patches}
