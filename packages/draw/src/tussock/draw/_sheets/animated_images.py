"""Animated GIF, PNG and WebP images."""

import io
import struct
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import PIL.Image
from numpy.typing import NDArray

from .._image import Image
from .loading import MAX_FRAMES, MAX_STEPS, Loading, SheetError, check_count, check_pixels
from .metadata import FrameInfo
from .regions import blank_frames
from .sheet import Animation, SpriteSheet

MAX_BLOCKS = 8 * MAX_FRAMES

_CLEAR, _RESTORE = 2, 3
"""The ways of disposing of a GIF's frame that do not leave it in place."""


class _Patch(NamedTuple):
    """One frame of a GIF, which is drawn over what the earlier ones have left."""

    offset: int
    rect: tuple[int, int, int, int]
    disposal: int
    milliseconds: int
    alone: bytes
    """A GIF file that holds only this rectangle."""


def read_gif(loading: Loading, content: bytes) -> SpriteSheet:
    """Reads a GIF as a browser shows it.

    Pillow only decodes the rectangles. Its own disposal leaves the background colour, where
    browsers and editors leave transparency, and it takes a file that ends between frames.
    """
    patches, plays = _gif_patches(loading, content)
    size = struct.unpack_from("<HH", content, 6)
    x, y, width, height = patches[0].rect
    size = max(size[0], x + width), max(size[1], y + height)
    frames = blank_frames([size] * len(patches), "Its frames", loading.filter)
    check_pixels(sum(each.rect[2] * each.rect[3] for each in patches), "Its frames")
    canvas = np.zeros((size[1], size[0], 4), np.uint8)
    for number, (frame, patch) in enumerate(zip(frames, patches, strict=True)):
        x, y, width, height = patch.rect
        under = canvas[y : y + height, x : x + width]
        before = under.copy() if patch.disposal == _RESTORE else 0
        if under.size:
            with _damage(loading, f"frame {number + 1}, byte {patch.offset:,}"):
                picture = PIL.Image.open(io.BytesIO(patch.alone), formats=["GIF"])
                pixels = _pixels(picture)[: len(under), : under.shape[1]]
            np.copyto(under.view(np.uint32), pixels.view(np.uint32), where=pixels[..., 3:] > 0)
        frame.texture.write(frame.x, frame.y, canvas)
        if patch.disposal in (_CLEAR, _RESTORE):
            under[:] = before
    return _sheet(loading, frames, [each.milliseconds for each in patches], plays)


def _gif_patches(loading: Loading, content: bytes) -> tuple[list[_Patch], int]:
    """Returns a GIF's frames, and the number of times that it plays, or 0 for no end."""
    patches: list[_Patch] = []
    plays, control, at, blocks = 1, bytes(4), 13, 0
    try:
        at += _palette_bytes(content[10])
        screen = content[10:at]
        while (kind := content[(start := at)]) != 0x3B:
            if (blocks := blocks + 1) > MAX_BLOCKS:
                raise ValueError(f"It has more than {MAX_BLOCKS:,} blocks.")
            if kind == 0x21:
                label, data = content[at + 1], content[at + 3 : at + 19]
                at = _after_blocks(content, at + 2)
                if label == 0xF9:
                    control = data[:4]
                elif label == 0xFF and data.startswith((b"NETSCAPE2.0\3\1", b"ANIMEXTS1.0\3\1")):
                    repeats = int.from_bytes(data[13:15], "little")
                    plays = repeats and repeats + 1
                elif label == 0x01:
                    loading.warn("Its plain text blocks are not drawn.")
            elif kind == 0x2C:
                at = _after_blocks(content, at + 11 + _palette_bytes(content[at + 9]))
                x, y, width, height = struct.unpack_from("<4H", content, start + 1)
                head = b"GIF89a" + content[start + 5 : start + 9] + screen + b"\x21\xf9\4"
                head += bytes([control[0] & 1, 0, 0, control[3], 0, 0x2C, 0, 0, 0, 0])
                alone = head + content[start + 5 : at] + b";"
                disposal, delay = control[0] >> 2 & 7, int.from_bytes(control[1:3], "little")
                patches.append(_Patch(start, (x, y, width, height), disposal, 10 * delay, alone))
                check_count(len(patches))
                control = bytes(4)
            elif kind == 0:
                at += 1  # Some encoders pad between blocks.
            else:
                raise SheetError(loading.path, "It is damaged.", place=f"byte {at:,}")
    except IndexError:
        place = f"frame {len(patches) + 1}, byte {len(content):,}"
        problem = "The file has been cut short, or was saved without its end mark."
        raise SheetError(loading.path, problem, "Export it again.", place=place) from None
    check_count(len(patches))
    return patches, plays


def _palette_bytes(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _after_blocks(content: bytes, at: int) -> int:
    while length := content[at]:
        at += length + 1
    return at + 1


def read_animation(loading: Loading, content: bytes) -> SpriteSheet:
    """Reads an animated PNG or WebP, whose frames Pillow puts together."""
    with _damage(loading, "header"), warnings.catch_warnings():
        warnings.simplefilter("ignore", PIL.Image.DecompressionBombWarning)
        picture = PIL.Image.open(io.BytesIO(content), formats=["PNG", "WEBP"])
    # A PNG may start with a picture for programs that play no animation.
    numbers = range(bool(picture.info.get("default_image")), getattr(picture, "n_frames", 1))
    check_count(len(numbers))
    frames = blank_frames([picture.size] * len(numbers), "Its frames", loading.filter)
    milliseconds = []
    for number, frame in zip(numbers, frames, strict=True):
        with _damage(loading, f"frame {number + 1}"):
            picture.seek(number)
            frame.texture.write(frame.x, frame.y, pixels := _pixels(picture))
        milliseconds.append(picture.info.get("duration", 0))
        if number and picture.info.get("blend") and (pixels[..., 3] % 255).any():
            loading.warn("Half-transparent pixels that blend over an earlier frame are not exact.")
    return _sheet(loading, frames, milliseconds, picture.info.get("loop", 0))


@contextmanager
def _damage(loading: Loading, place: str) -> Iterator[None]:
    try:
        yield
    # Pillow's decoders report damage with many types of exception.
    except Exception as error:
        problem = f"It is damaged, or has been cut short: {error}."
        raise SheetError(loading.path, problem, "Export it again.", place=place) from error


def _pixels(picture: PIL.Image.Image) -> NDArray[np.uint8]:
    return np.asarray(picture.convert("RGBA"))


def _sheet(
    loading: Loading, frames: list[Image], milliseconds: Sequence[float], plays: int
) -> SpriteSheet:
    # Browsers show a frame of 10 ms or less for 100 ms, and files are made to suit them.
    seconds = [each / 1000 if each > 10 else 0.1 for each in milliseconds]
    if plays >= 0xFFFF or plays * len(frames) > MAX_STEPS:
        plays = 0  # Encoders write the largest count for no end.
    steps, durations = list(range(len(frames))) * (plays or 1), seconds * (plays or 1)
    animations = {"all": Animation(steps, loop=not plays, durations=durations)}
    info = [FrameInfo(str(number), each) for number, each in enumerate(seconds)]
    image = Image(frames[0].texture, filter=frames[0].filter)
    return loading.sheet(image, frames, animations, info)
