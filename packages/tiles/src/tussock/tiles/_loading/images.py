"""The sizes of a map's pictures, from their headers. No pixel is decoded."""

import io
import warnings
from pathlib import Path

import PIL.Image

from tussock.data.backend import SAMPLE_BYTES, wrong_kind

from .._data.tilesets import ImageFile
from .cells import decode_base64
from .element import Element, short_repr
from .files import Files, why_unreadable

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM", "DDS", "QOI", "PCX", "TGA")


class UnreadableImageError(Exception):
    """An image cannot be read, which stops the load only if something visible uses it."""


def read_image(element: Element, files: Files) -> ImageFile | None:
    """Reads an image's header. Returns None if the element names no image."""
    key = element.color("trans")
    if reference := element.string("source"):
        path = files.find(element, reference)
        if problem := why_unreadable(path):
            raise UnreadableImageError(
                f"its image {short_repr(reference)} cannot be read: {path} {problem}"
            )
        return ImageFile(path, *_size(path, f"its image {path}"), key)
    if (embedded := element.child("data")) is not None:
        data = decode_base64(embedded, "The embedded image")
        size = _size(io.BytesIO(data), "its embedded image")
        return ImageFile(element.source.path, *size, key, data)
    return None


def _size(file: Path | io.BytesIO, what: str) -> tuple[int, int]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.simplefilter("error", PIL.Image.DecompressionBombWarning)
            with PIL.Image.open(file, formats=_FORMATS) as picture:
                return picture.width, picture.height
    except (PIL.Image.DecompressionBombWarning, PIL.Image.DecompressionBombError):
        problem = f"has more than the limit of {PIL.Image.MAX_IMAGE_PIXELS:,} pixels"
    except PermissionError as error:
        problem = f"cannot be opened ({error.strerror})"
    # Pillow's readers report damage with many types of exception.
    except Exception:
        problem = f"is damaged, or is none of {', '.join(_FORMATS)}"
        with file.open("rb") if isinstance(file, Path) else file as content:
            content.seek(0)
            if other := wrong_kind(content.read(SAMPLE_BYTES), "an image"):
                problem = f"cannot be read. {' '.join(other).removesuffix('.')}"
    raise UnreadableImageError(f"{what} {problem}")
