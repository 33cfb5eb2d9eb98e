"""Turns Pillow's pictures into RGBA pixels, where Pillow's own conversion would be wrong."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import PIL.ExifTags
import PIL.Image
import PIL.ImageOps
from numpy.typing import NDArray

from tussock.data.backend import SAMPLE_BYTES, wrong_kind

from ._texture import ImageError, ImageFileError, check_size

_PNG_DEPTHS = {"L;2": 2, "L;4": 4, "RGB;16B": 16}
"""By Pillow's raw mode: those whose samples it scales to 8 bits, but not their colour key."""


def read_pixels(path: Path) -> NDArray[np.uint8]:
    """Returns a new RGBA array from a file, turned as its EXIF data says. Raises ImageFileError."""
    try:
        with PIL.Image.open(path) as picture:
            check_size(picture.width, picture.height, "It")
            rgba = picture if picture.mode == "RGBA" else to_rgba(picture)
            rgba.load()
            turn = picture.getexif().get(PIL.ExifTags.Base.Orientation, 1)
    except ImageError as error:
        raise ImageFileError(path, str(error), "Scale it down, or cut it up.") from None
    except PIL.Image.DecompressionBombError:
        raise ImageFileError(path, "It has far too many pixels.", "Scale it down.") from None
    except PermissionError as error:
        raise ImageFileError(path, f"It cannot be read: {error.strerror}.") from error
    # Pillow's decoders report damage with many types of exception.
    except Exception as error:
        raise _unreadable(path, error) from error
    if turn != 1:
        rgba = rgba.copy()
        rgba.getexif()[PIL.ExifTags.Base.Orientation] = turn
        PIL.ImageOps.exif_transpose(rgba, in_place=True)
    return np.ndarray((rgba.height, rgba.width, 4), np.uint8, bytearray(rgba.tobytes()))


def _unreadable(path: Path, error: Exception) -> ImageFileError:
    """Returns the error for a file that Pillow has refused."""
    with path.open("rb") as file:
        other = wrong_kind(file.read(SAMPLE_BYTES), "an image")
    unknown = isinstance(error, PIL.UnidentifiedImageError)
    damage = "It is damaged, or in an unknown format." if unknown else f"It is damaged: {error}."
    problem, fix = other or (damage, "Export it again, as a PNG file.")
    return ImageFileError(path, f"It cannot be read as an image. {problem}", fix)


def to_rgba(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Returns a new picture in the mode RGBA, in which a colour key is transparent.

    Only a PNG that is not loaded yet tells the bit depth that its key is stated in.
    """
    key = picture.info.get("transparency")
    if picture.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white rather than scale it.
        samples = np.asarray(picture)
        rgba = PIL.Image.fromarray((samples >> 8).clip(0, 255).astype(np.uint8)).convert("RGBA")
        keyed = samples == (-1 if key is None else key)
    elif key is not None and picture.mode in ("1", "L", "RGB"):
        keyed = _has_key(picture, key)
        rgba = picture.convert("RGBA")
    else:
        return picture.convert("RGBA")
    rgba.putalpha(PIL.Image.fromarray(~keyed))
    return rgba


def _has_key(picture: PIL.Image.Image, key: Any) -> NDArray[np.bool_]:
    tiles = getattr(picture, "tile", None) if picture.format == "PNG" else None
    depth = _PNG_DEPTHS.get(tiles[0][3], 8) if tiles else 8
    if picture.mode == "1":
        return np.asarray(np.asarray(picture) == bool(key))
    if picture.mode == "L":
        top = (1 << depth) - 1
        return np.asarray(np.asarray(picture) == (key & top) * (255 // top))
    if depth == 16:
        low, high = _low_bytes(picture), np.asarray(picture)
        return np.asarray(((high.astype(np.uint16) << 8 | low) == key).all(axis=-1))
    key = np.array(key) & 255 if tiles else np.array(key) >> (8 if np.max(key) > 255 else 0)
    return np.asarray((np.asarray(picture) == key).all(axis=-1))


def _low_bytes(png: Any) -> NDArray[np.uint8]:
    """Decodes a 16-bit PNG again as little-endian, which gives the bytes that Pillow drops."""
    png.fp.seek(0)
    with PIL.Image.open(io.BytesIO(png.fp.read())) as again:
        tile: Any = again.tile[0]
        # A tile is a plain tuple before Pillow 11.
        make: Any = getattr(tile, "_make", tuple)
        again.tile = [make((*tile[:3], "RGB;16L"))]
        return np.asarray(again)
