"""Look, which works out each particle's size, colour, angle and image from its age."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussock.draw import Animation, Image, Particles, Quads, SpriteSheet
from tussock.draw.backend import kind_of, multiply_colors, particle_shapes
from tussock.values import Color, Tween

from .motion import AGE, LIFETIME, ROTATION, SIZE, SPIN, VARIANT, Rows
from .settings import Curve, Settings

STEPS = 512
"""The number of equal parts of a life at which curves are sampled."""
DOT_SIZE = 8
"""The width of the default image, in a node's units."""

_DOT_PIXELS = 32
_FADE = ((0.5, 1.0), (1.0, 0.0))
_ROUNDING = 1e-5


class Look:
    """An emitter's images and curves, ready to draw. `load` is a node's `load_asset`."""

    def __init__(self, settings: Settings, load: Callable[[str, Any], Any]) -> None:
        images, animation = _images(settings, load)
        kind = kind_of(settings.filter) if settings.filter else None
        shapes = particle_shapes(images or [_dot()], settings.anchor, kind)
        shapes.array["blend"] = settings.blend
        if not images:
            for field in ("origin", "u", "v"):
                shapes.array[field] *= DOT_SIZE / _DOT_PIXELS
        if animation and animation.flip_x:
            shapes.array["origin"] = -shapes.array["origin"].conj()
            shapes.array["u"] *= -1
        self._shapes: Quads = shapes
        self._animation, self._is_sheet = animation, settings.sheet is not None
        self._faces = settings.face_velocity
        self._sizes, self._colors, curves = _tables(
            settings.size_curve, settings.color_curve, settings.alpha_curve
        )
        modes = repr((animation, self._is_sheet, self._faces)).encode()
        self.key = b"".join([curves, modes, shapes.array.tobytes()]), shapes.textures
        """Equal for two looks that draw any particle alike."""

    def particles(
        self,
        positions: NDArray[np.float32],
        rows: Rows,
        tints: NDArray[np.uint8] | None,
        turns: bool,
        lag: float = 0.0,
    ) -> Particles:
        """Returns particles as they looked `lag` seconds ago. Those not born then have no size.

        Unless `turns` is set, their rotation and spin are taken to be 0.
        """
        ages = rows[:, AGE] - (lag - _ROUNDING)
        lived = ages / rows[:, LIFETIME]
        # The tables' first entry is for the unborn, whose steps are clipped to it.
        scaled = lived * STEPS
        scaled += 1
        steps = scaled.astype(np.intp)
        scales = self._sizes.take(steps, mode="clip")
        scales *= rows[:, SIZE]
        colors = self._colors.take(steps, mode="clip").view(np.uint8).reshape(-1, 4)
        if tints is not None:
            colors = multiply_colors(colors, tints)
        angles = rows[:, ROTATION] + rows[:, SPIN] * ages if turns else None
        if self._faces:
            headings = np.arctan2(rows[:, 1], rows[:, 0])
            headings *= 180 / np.pi
            angles = headings if angles is None else angles + headings
        frames = self._frames(rows, ages, lived) if len(self._shapes) > 1 else None
        return Particles(self._shapes, positions, angles, scales, colors, frames)

    def _frames(
        self, rows: Rows, ages: NDArray[np.float32], lived: NDArray[np.float32]
    ) -> NDArray[np.int32]:
        count, animation = len(self._shapes), self._animation
        if animation is None:
            steps = (lived if self._is_sheet else rows[:, VARIANT]) * count
        else:
            plays = ages / animation.duration
            if animation.loop:
                plays -= np.floor(plays)
            if animation.durations:
                ends = np.array([*accumulate(animation.durations)]) / animation.duration
                steps = ends.searchsorted(plays, "right")
            else:
                steps = plays * count
        frames: NDArray[np.int32] = np.minimum(steps, count - 1).astype(np.int32)
        return frames


def _images(
    settings: Settings, load: Callable[[str, Any], Any]
) -> tuple[list[Image], Animation | None]:
    """Returns the images, in the order of play if there is an animation."""
    sheet, name = settings.sheet, settings.animation
    if sheet is None:
        if name is not None:
            raise ValueError(f"The animation {name!r} needs a sheet to come from.")
        given = settings.image or ()
        listed = given if isinstance(given, tuple) else (given,)
        return [each if isinstance(each, Image) else load("image", each) for each in listed], None
    if settings.image is not None:
        raise ValueError("An emitter has an image or a sheet, and not both.")
    loaded: SpriteSheet = sheet if isinstance(sheet, SpriteSheet) else load("sheet", sheet)
    if name is None:
        return list(loaded.frames), None
    animation = loaded.animation(name)
    return [loaded.frames[each] for each in animation.frames], animation


@cache
def _dot() -> Image:
    """Returns a white dot with a soft edge."""
    across = np.linspace(-1, 1, _DOT_PIXELS)
    inside = np.clip((1 - np.hypot(across, across[:, None])) * 1.25, 0, 1)
    pixels = np.full((_DOT_PIXELS, _DOT_PIXELS, 4), 255, np.uint8)
    pixels[..., 3] = inside * inside * (3 - 2 * inside) * 255
    return Image.from_array(pixels, filter="linear")


@lru_cache(maxsize=128)
def _tables(
    size: Curve | None, color: Curve | None, alpha: Curve | None
) -> tuple[NDArray[np.float32], NDArray[np.uint32], bytes]:
    """Returns the size and the packed colour at each step of a life, and both as bytes."""
    sizes, colors = np.zeros(STEPS + 1, np.float32), np.zeros((STEPS + 1, 4), np.uint8)
    sizes[1:] = _sample(size or ((0.0, 1.0),))[:, 0]
    channels = _sample(color or ((0.0, Color.WHITE),))
    if alpha or not color:
        channels[:, 3] *= _sample(alpha or _FADE)[:, 0]
    colors[1:] = channels.round().clip(0, 255)
    return sizes, colors.view(np.uint32)[:, 0], sizes.tobytes() + colors.tobytes()


def _sample(curve: Curve) -> NDArray[np.float64]:
    """Returns a curve's values through a life, with a column for each channel."""
    times = np.linspace(0, 1, STEPS)
    if isinstance(curve, Tween):
        return np.array([*map(curve.value_at, times.tolist())], np.float64).reshape(STEPS, -1)
    stops, values = zip(*curve, strict=True)
    channels = np.array(values, np.float64).reshape(len(stops), -1).T
    return np.stack([np.interp(times, stops, each) for each in channels], axis=1)
